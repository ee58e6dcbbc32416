import { refuse } from '../../core/input/check.ts';
import { dot3, fromVec3, length3, minus, plus, ZERO3 } from '../../core/math/vec3.ts';
import { readMover, readPoint } from '../../core/placed.ts';
import type { CharacterMove, CharacterOptions } from '../../core/types/characters.ts';
import type { BodyIn, Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { FrameIn } from '../../core/types/frames.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { WorldFrame } from '../../world/frame.ts';
import { shortestExit } from '../../world/mover/depenetration.ts';
import { hitsOf } from '../../world/mover/move-and-slide.ts';
import { MoverContext } from '../../world/mover/mover-context.ts';
import { obstaclesOf } from '../../world/mover/obstacles.ts';
import { moverFilter, WorldView } from '../../world/view.ts';
import { crushedEnd, isAtRest } from './crush.ts';
import { UNDERFOOT } from './ground.ts';
import { displacementOf } from './platforms.ts';
import { CharacterSettings } from './settings.ts';
import { Walker } from './walk.ts';

/** Gathers what a move is likely to meet: all that it can slide to, with room to climb, to step and to snap. */
function gatherFor(
  context: MoverContext,
  start: Vec3,
  move: Vec3,
  { up, stepHeight, snapDistance }: CharacterSettings,
): void {
  const rise = dot3(move, up);
  const run = length3(plus(move, up, -rise));
  const height = Math.max(stepHeight, snapDistance) + run;
  // A slide may turn the move in any direction.
  const half = (run + Math.abs(rise)) / 2 + 16 * UNDERFOOT * context.tolerances.slop;
  const z = context.space.dimension === 3 ? half + Math.abs(up.z) * height : 0;
  context.gather(plus(start, move, 0.5), { x: half + Math.abs(up.x) * height, y: half + Math.abs(up.y) * height, z });
}

/**
 * Moves a character toward the position `to`, over slopes and steps, after the frame's moving platforms have carried and
 * pushed it. It changes nothing and keeps no state: send the position as an update, and pass the ground's id as the next
 * `standingOn`.
 *
 * @example
 * ```ts
 * import { createWorld, moveCharacter } from 'rx-spatial';
 *
 * const floor = { id: 'floor', shape: { type: 'box', width: 20, height: 2 }, position: { x: 0, y: -1 } } as const;
 * const { frame } = createWorld({ initial: [floor] });
 * const hero = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 3 } } as const;
 * const { position, ground } = moveCharacter(frame, hero, { x: 2, y: -5 }, { up: { x: 0, y: 1 } });
 * console.log(position.y.toFixed(2), ground?.entity.id); // 1.00 floor
 * ```
 */
export function moveCharacter<D, N extends Dimension = 2>(
  frame: FrameIn<D, N>,
  body: BodyIn<NoInfer<N>>,
  to: VecIn<NoInfer<N>>,
  options: CharacterOptions<NoInfer<D>, NoInfer<N>>,
): CharacterMove<D, N> {
  if (!(frame instanceof WorldFrame)) refuse('frame', 'a frame of a world', frame);
  const world = WorldView.worldOf(frame, 'frame');
  const { space } = world;
  const mover = readMover(space, body, 'body');
  const goal = readPoint(space, to, 'to');
  const settings = new CharacterSettings(space, options);
  const filter = moverFilter(space, body, options);
  const context = new MoverContext(space, mover, obstaclesOf(world, filter), settings);
  const move = minus(goal, context.origin);

  const displaced = displacementOf(world, context, filter, settings);
  let start = displaced?.end ?? ZERO3;
  let crushed = displaced?.crushed ?? false;
  gatherFor(context, start, move, settings);
  if (!crushed && context.deepestOverlap(start)) {
    // A moving obstacle that holds the body may reach into a wall, and is no way through that wall.
    const burial = isAtRest(context, start, settings.standingOn) ? 'stay' : displaced ? 'own' : 'union';
    const exit = shortestExit(context, start, move, burial);
    crushed = !exit;
    start = exit ?? start;
  }

  const walker = new Walker(context, settings, start, displaced?.hover ?? 0);
  const walked = walker.move(move);
  const end = crushed ? crushedEnd(context, start, walked) : walked;
  const position = fromVec3(
    space.dimension,
    walker.arrived && start === ZERO3 && !crushed ? goal : plus(context.origin, end),
  );
  const hits = hitsOf(world, displaced ? [...displaced.met, ...walker.met] : walker.met);
  if (!walker.ground) return { position, hits, crushed } as CharacterMove<D, N>;
  const { impact, normal } = walker.ground;
  const ground = { entity: world.entity(impact.pair.obstacle.slot), normal: fromVec3(space.dimension, normal) };
  return { position, ground, hits, crushed } as CharacterMove<D, N>;
}

// Separates overlapping entities by Jacobi iteration on their contacts, as in position-based dynamics (Macklin and others,
// "Unified Particle Physics for Real-Time Applications", 2014). All move at once, so no entity is favoured, and each
// push is a collide and slide, so walls hold.

import { readBits, readObject } from '../core/input/check.ts';
import { sinCos } from '../core/math/trig.ts';
import { fromVec3, length3, loadVec3, minus, plus, scaled, storeVec3, toVec3, ZERO3 } from '../core/math/vec3.ts';
import { emptyAabb, isSurfaceShape, magnitudeOf, placedAt } from '../core/placed.ts';
import type { Placed, Space } from '../core/space.ts';
import type { PushApartOptions } from '../core/types/characters.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { SetUpdate } from '../core/types/entities.ts';
import type { ViewIn } from '../core/types/frames.ts';
import type { Vec3 } from '../core/types/geometry3.ts';
import { collideAndSlide } from '../world/mover/collide-and-slide.ts';
import { shortestExit } from '../world/mover/depenetration.ts';
import { MoverContext } from '../world/mover/mover-context.ts';
import { type Obstacle, obstaclesAmong, obstaclesOf } from '../world/mover/obstacles.ts';
import { tolerancesFor } from '../world/mover/piece-pair.ts';
import { allSlots } from '../world/queries/area-queries.ts';
import type { WorldAtTime } from '../world/queries/world-at-time.ts';
import { moverFilter, WorldView } from '../world/view.ts';

const MAX_PASSES = 48;

/**
 * The first pass moves each of a pair by half their overlap. What is left then belongs to a crowd or to a body against a
 * wall, where exact steps would never finish. So later passes overshoot, and keep some of the last pass's motion.
 */
const OVERRELAXED = 1.5;
const MOMENTUM = 0.9;

/** After this many passes, a pair is also given room to spare: so many times its overlap, up to a fraction of its size. */
const PLAIN_PASSES = 16;
const SPARE_DEPTHS = 8;
const MAX_SPARE = 0.02;

/** Pairs are listed again when a body has moved this fraction of its bounding radius. */
const FAT = 0.5;

/** Successive multiples of this angle are spread evenly round a circle. */
const GOLDEN_ANGLE = 2.399963229728653;

class Unit {
  readonly entity: Obstacle;
  readonly origin: Vec3;
  readonly body: Placed;
  offset = ZERO3;
  /** Where it was when the pairs were listed. */
  listedAt = ZERO3;
  /** Its motion in the last pass, and what this one has asked of it. */
  velocity = ZERO3;
  push = ZERO3;
  contacts = 0;
  isAwake = true;
  context: MoverContext | undefined;

  constructor(space: Space, entity: Obstacle) {
    this.entity = entity;
    this.origin = loadVec3(space.dimension, entity.poses, entity.at);
    this.body = placedAt(space, entity, this.origin);
  }
}

interface Overlap {
  readonly a: Unit;
  readonly b: Unit;
  /** The move of b that would separate them. */
  readonly separation: Vec3;
}

/** The units whose fat AABBs overlap, as pairs of indices in a fixed order. */
function listPairs(space: Space, units: readonly Unit[]): number[] {
  const box = emptyAabb(space);
  const boxes = new Float64Array(units.length * box.length);
  for (const [index, unit] of units.entries()) {
    unit.listedAt = unit.offset;
    space.bounds(unit.body, box);
    const margin = FAT * unit.body.prepared.boundingRadius;
    for (let at = 0; at < box.length; at++)
      boxes[index * box.length + at] = box[at] + (at < space.dimension ? -margin : margin);
  }
  const tree = space.tree();
  tree.load(
    [...units.keys()],
    boxes.slice(),
    units.map(() => 1),
  );
  const pairs: number[] = [];
  for (let index = 0; index < units.length; index++) {
    const later = tree
      .search(boxes.subarray(index * box.length, (index + 1) * box.length), 1)
      .filter((other) => other > index);
    for (const other of later.sort((a, b) => a - b)) pairs.push(index, other);
  }
  return pairs;
}

function overlapsAmong(space: Space, units: readonly Unit[], pairs: readonly number[], spares: boolean): Overlap[] {
  const overlaps: Overlap[] = [];
  for (let at = 0; at < pairs.length; at += 2) {
    const [a, b] = [units[pairs[at]], units[pairs[at + 1]]];
    const contact = (a.isAwake || b.isAwake) && space.gap(a.body, b.body) <= 0 && space.contact(a.body, b.body);
    if (!contact) continue;
    const { skin, slop } = tolerancesFor(magnitudeOf(space, a.body) + magnitudeOf(space, b.body));
    if (contact.depth <= slop) continue;
    let normal = toVec3(contact.normal);
    // Every pair on one spot has the same normal, which would spread a heap along a line. In 3D it spreads across y.
    if (a.offset === ZERO3 && b.offset === ZERO3 && length3(minus(a.origin, b.origin)) === 0) {
      const { cos, sin } = sinCos(GOLDEN_ANGLE * at);
      normal = space.dimension === 3 ? { x: cos, y: 0, z: sin } : { x: cos, y: sin, z: 0 };
    }
    const size = Math.min(a.body.prepared.boundingRadius, b.body.prepared.boundingRadius);
    const spare = spares ? Math.min(SPARE_DEPTHS * contact.depth, MAX_SPARE * size) : 0;
    overlaps.push({ a, b, separation: scaled(normal, contact.depth + spare + 2 * skin) });
  }
  return overlaps;
}

/** Moves a unit as far as the obstacles let it. Its first move also frees it from those that it is in. */
function slide(world: WorldAtTime, unit: Unit, move: Vec3, obstacles: number): Vec3 {
  if (obstacles === 0) return plus(unit.offset, move);
  if (unit.context) return collideAndSlide(unit.context, unit.offset, move).end;
  const { space } = world;
  const { entity } = unit;
  unit.context = new MoverContext(
    space,
    entity,
    obstaclesOf(world, moverFilter(space, entity.attributes, { mask: obstacles })),
  );
  unit.context.gatherAround(ZERO3, entity.prepared.boundingRadius + length3(move));
  return collideAndSlide(unit.context, shortestExit(unit.context, ZERO3, move) ?? ZERO3, move).end;
}

function separate(world: WorldAtTime, units: readonly Unit[], obstacles: number): void {
  const { space } = world;
  let pairs = listPairs(space, units);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const overlaps = overlapsAmong(space, units, pairs, pass > PLAIN_PASSES);
    if (overlaps.length === 0) return;
    for (const { a, b } of overlaps) {
      a.contacts++;
      b.contacts++;
    }
    for (const { a, b, separation } of overlaps) {
      const weight = (pass === 0 ? 1 : OVERRELAXED) / Math.max(2, a.contacts, b.contacts);
      a.push = plus(a.push, separation, -weight);
      b.push = plus(b.push, separation, weight);
    }
    let isStale = false;
    for (const unit of units) {
      unit.isAwake = unit.contacts > 0;
      const before = unit.offset;
      if (unit.isAwake) {
        unit.offset = slide(world, unit, plus(unit.push, unit.velocity, unit.contacts > 1 ? MOMENTUM : 0), obstacles);
        storeVec3(space.dimension, plus(unit.origin, unit.offset), unit.body.poses);
        isStale ||= length3(minus(unit.offset, unit.listedAt)) > FAT * unit.body.prepared.boundingRadius;
      }
      unit.velocity = unit.isAwake && pass > 0 ? minus(unit.offset, before) : ZERO3;
      unit.push = ZERO3;
      unit.contacts = 0;
    }
    if (isStale) pairs = listPairs(space, units);
  }
}

/**
 * The updates that move overlapping entities apart, evenly, and never into or through an obstacle. It changes nothing
 * itself. A large, dense crowd takes several ticks to come apart.
 *
 * @example
 * ```ts
 * import { createWorld, pushApart } from 'rx-spatial';
 *
 * const shape = { type: 'circle', radius: 1 } as const;
 * const world = createWorld({ initial: [0, 1].map((x) => ({ id: x, shape, position: { x, y: 0 } })) });
 * const frame = world.step(pushApart(world.frame, { mask: 1 }));
 * console.log(frame.entities().map(({ position }) => position.x.toFixed(1))); // [ '-0.5', '1.5' ]
 * ```
 */
export function pushApart<D, N extends Dimension = 2>(
  frame: ViewIn<D, N>,
  options: PushApartOptions<NoInfer<D>, NoInfer<N>>,
): SetUpdate<D, N>[] {
  const world = WorldView.worldOf(frame, 'frame');
  const { space } = world;
  const fields = readObject(options, 'options');
  readBits(fields.mask, 'mask');
  const obstacles = readBits(fields.obstacles ?? 0, 'obstacles');
  const filter = moverFilter(space, {}, options);
  const units = obstaclesAmong(
    world,
    allSlots(world, filter),
    filter,
    ({ prepared }) => !isSurfaceShape(prepared.shape),
  )
    .filter(({ attributes }) => (attributes.layer & obstacles) === 0 && !attributes.attachment)
    .map((entity) => new Unit(space, entity));
  separate(world, units, obstacles);
  return units
    .filter(({ offset }) => length3(offset) > 0)
    .map(
      ({ entity, origin, offset }) =>
        ({
          op: 'set',
          id: entity.attributes.id,
          position: fromVec3(space.dimension, plus(origin, offset)),
        }) as SetUpdate<D, N>,
    );
}

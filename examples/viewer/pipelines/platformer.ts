import {
  type Frame,
  type Id,
  moveCharacter,
  op,
  type Update,
  type World,
} from 'rx-spatial';
import {
  type Observable,
  scan,
  withLatestFrom,
} from 'rxjs';

export const SOLID = 1;
export const LEDGE = 2;
export const HERO = 4;
export const SCENERY = 8;

/** In tiles and ticks. */
const RUN = 0.14;
const JUMP = 0.4;
const GRAVITY = 0.018;
const FASTEST_FALL = 0.5;

export interface Pad {
  /** -1 is left, and 1 is right. */
  readonly run: number;
  readonly jump: boolean;
  readonly drop: boolean;
}

export interface Hero {
  /** Its speed downward. */
  readonly fall: number;
  readonly standingOn?: Id;
  readonly crushed?: boolean;
  readonly update?: Update;
}

export function platformerPipeline(
  world: World,
  pad$: Observable<Pad>,
) {
  // moveCharacter keeps no state; scan does.
  return world.frames$.pipe(
    withLatestFrom(pad$),
    scan(move, { fall: 0 }),
  );
}

function move(
  was: Hero,
  [frame, pad]: [Frame, Pad],
): Hero {
  const hero = frame.get('hero');
  if (!hero) return { fall: 0 };
  const { tile } = hero.data as { tile: number };
  const { standingOn } = was;
  const fall =
    pad.jump && standingOn !== undefined
      ? -JUMP
      : Math.min(was.fall + GRAVITY, FASTEST_FALL);
  const to = {
    x: hero.position.x + pad.run * RUN * tile,
    y: hero.position.y + fall * tile,
  };

  const { position, ground, hits, crushed } =
    moveCharacter(frame, hero, to, {
      up: { x: 0, y: -1 },
      mask: pad.drop ? SOLID : SOLID | LEDGE,
      oneWay: LEDGE,
      stepHeight: 0.55 * tile,
      snapDistance: 0.55 * tile,
      standingOn,
    });

  const bumps = hits.some((h) => h.normal.y > 0.7);
  return {
    fall: ground || bumps ? 0 : fall,
    standingOn: ground?.entity.id,
    crushed,
    update: op.set('hero', { position }),
  };
}

// Frees a body that starts inside something. A push is a move like any other, so it never goes through a wall.

import { aabb2sOverlap } from '../../core/aabb.ts';
import { dot, lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Separation } from '../contact/sat.ts';
import { type Convex, convexOf, extentAlong, verticesOf } from '../shapes/convex.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { stopsOf } from './cast.ts';
import { collideAndSlide } from './collide-and-slide.ts';
import { type Encounter, facesOf, type MoverContext } from './mover-context.ts';

const MAX_PUSHES = 16;

/** The most ways out of one piece that are tried. */
const MAX_WAYS = 8;

interface Overlap<T> {
  readonly encounter: Encounter<T>;
  readonly axis: Separation;
}

function deepestOverlap<T extends Placed2>(context: MoverContext<T>, { x, y }: Vec): Overlap<T> | undefined {
  const here = { minX: x, minY: y, maxX: x, maxY: y };
  let deepest: Overlap<T> | undefined;
  for (const encounter of context.encounters) {
    if (!aabb2sOverlap(here, encounter.area)) continue;
    const axis = context.measure(encounter, x, y);
    if (axis.gap < (deepest?.axis.gap ?? -context.tolerances.give / 2)) deepest = { encounter, axis };
  }
  return deepest;
}

function middleOf(convex: Convex): Convex {
  const corners = verticesOf(convex);
  const mean = (axis: 'x' | 'y'): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return convexOf([{ x: mean('x'), y: mean('y') }]);
}

/**
 * The shortest ways out, those toward the goal first. They may lead through a seam into the next tile, so the other
 * faces follow: all but those that would take the body's middle from one side of the wall to the other.
 */
function waysOut<T extends Placed2>(
  context: MoverContext<T>,
  overlap: Overlap<T>,
  from: Vec,
  wanted: Vec,
): Separation[] {
  const { encounter, axis } = overlap;
  const { moving } = encounter;
  const { slack } = context.tolerances;
  const faces = facesOf(encounter, from);
  const isShortest = ({ gap }: Separation): boolean => gap >= axis.gap - 2 * slack;
  const sunk = context.measure({ ...encounter, moving: middleOf(moving) }, from.x, from.y).gap <= slack;
  const staysOnItsSide = ({ gap, x, y }: Separation): boolean =>
    -gap <= (extentAlong(moving, x, y) + extentAlong(moving, -x, -y)) / 2 + moving.radius;
  const shortest = [axis, ...faces.filter(isShortest)].sort((a, b) => dot(b, wanted) - dot(a, wanted));
  const others = faces.filter((face) => !isShortest(face) && (sunk || staysOnItsSide(face)));
  return [...shortest, ...others.sort((a, b) => b.gap - a.gap)].slice(0, MAX_WAYS);
}

function pushedOnce<T extends Placed2>(context: MoverContext<T>, overlap: Overlap<T>, from: Vec, wanted: Vec): Vec {
  const { skin } = context.tolerances;
  const pushes = waysOut(context, overlap, from, wanted).map(({ gap, x, y }) => ({
    x: (skin - gap) * x,
    y: (skin - gap) * y,
  }));
  for (const push of pushes) {
    context.gather(from, push);
    if (stopsOf(context, from, push).length === 0) return { x: from.x + push.x, y: from.y + push.y };
  }
  context.gather(from, pushes[0]);
  return collideAndSlide(context, from, pushes[0]).end;
}

/** The offset at which the body is out of its obstacles, as far as there is room; undefined if it is in none. */
export function pushOut<T extends Placed2>(context: MoverContext<T>, wanted: Vec): Vec | undefined {
  let position: Vec | undefined;
  for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
    const from: Vec = position ?? { x: 0, y: 0 };
    const overlap = deepestOverlap(context, from);
    if (!overlap) break;
    position = pushedOnce(context, overlap, from, wanted);
    if (lengthOf(position.x - from.x, position.y - from.y) <= context.tolerances.skin) break;
  }
  return position;
}

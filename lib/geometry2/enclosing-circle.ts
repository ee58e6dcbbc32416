// Welzl's randomised incremental method (de Berg and others, Computational Geometry, section 4.7), as three loops.
import { readArray } from '../core/input/check.ts';
import { lengthOf, readVec } from '../core/math/vec.ts';
import type { Circle, Vec } from '../core/types/geometry2.ts';

/** A point must be outside by this fraction of the radius to count. Without it, near repeats make wild circles. */
const OUTSIDE = 1e-14;

function shuffle(points: Vec[]): void {
  let state = 0x2545f491;
  for (let last = points.length - 1; last > 0; last--) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const pick = Math.floor((state / 0x100000000) * (last + 1));
    [points[last], points[pick]] = [points[pick], points[last]];
  }
}

function isOutside({ center, radius }: Circle, { x, y }: Vec): boolean {
  return lengthOf(x - center.x, y - center.y) > radius * (1 + OUTSIDE);
}

/** The smallest circle through a and b that holds the first `count` points. Its centre slides along their bisector. */
function throughTwo(points: readonly Vec[], count: number, a: Vec, b: Vec): Circle {
  const acrossX = a.y - b.y;
  const acrossY = b.x - a.x;
  const circleAt = (slide: number): Circle => {
    const center = { x: (a.x + b.x) / 2 + slide * acrossX, y: (a.y + b.y) / 2 + slide * acrossY };
    return {
      center,
      radius: Math.max(lengthOf(a.x - center.x, a.y - center.y), lengthOf(b.x - center.x, b.y - center.y)),
    };
  };
  let circle = circleAt(0);
  for (let index = 0; index < count; index++) {
    if (!isOutside(circle, points[index])) continue;
    const { x, y } = points[index];
    const side = (x - a.x) * acrossX + (y - a.y) * acrossY;
    if (side !== 0) circle = circleAt(((x - a.x) * (x - b.x) + (y - a.y) * (y - b.y)) / (2 * side));
  }
  return circle;
}

function throughOne(points: readonly Vec[], count: number, a: Vec): Circle {
  let circle: Circle = { center: a, radius: 0 };
  for (let index = 0; index < count; index++) {
    if (isOutside(circle, points[index])) circle = throughTwo(points, index, a, points[index]);
  }
  return circle;
}

/** The smallest circle that holds all the points, of which there must be at least one. It takes linear time. */
export function enclosingCircle(points: readonly Vec[]): Circle {
  const given = Array.from(readArray(points, 'points'), (point, index) => readVec(point, `points[${index}]`));
  if (given.length === 0) throw new RangeError('points must hold at least one point');
  // Coordinates relative to one of the points keep a small group accurate far from the origin.
  const [base] = given;
  const relative = given.map(({ x, y }) => ({ x: x - base.x, y: y - base.y }));
  shuffle(relative);
  let circle: Circle = { center: relative[0], radius: 0 };
  for (let index = 1; index < relative.length; index++) {
    if (isOutside(circle, relative[index])) circle = throughOne(relative, index, relative[index]);
  }
  const center = { x: base.x + circle.center.x, y: base.y + circle.center.y };
  return { center, radius: given.reduce((most, { x, y }) => Math.max(most, lengthOf(x - center.x, y - center.y)), 0) };
}

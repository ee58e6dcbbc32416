// Arbitrary bodies, and a slow, plain oracle that shares no code with the library.
import fc from 'fast-check';
import { runs } from './runs.ts';

export const vec = (x, y) => ({ x, y });
export const body = (shape, x = 0, y = 0, angle = 0) => ({ shape, position: vec(x, y), angle });
export const circle = (radius) => ({ type: 'circle', radius });
export const box = (width, height) => ({ type: 'box', width, height });
export const capsule = (length, radius) => ({ type: 'capsule', length, radius });
export const segment = (x, y, toX, toY) => ({ type: 'segment', from: vec(x, y), to: vec(toX, toY) });
export const polygon = (...pairs) => ({ type: 'polygon', points: pairs.map(([x, y]) => vec(x, y)) });
export const POINT = { type: 'point' };
export const shifted = (moved, { x, y }, by = 1) => ({
  ...moved,
  position: vec(moved.position.x + x * by, moved.position.y + y * by),
});

/** Checks a property on `count` cases. */
export const forAll = (count, arbitraries, check) =>
  fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    runs(count),
  );

export const lengthBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const toward = (from, angle, length) =>
  vec(from.x + length * Math.cos(angle), from.y + length * Math.sin(angle));

/** A body with every length multiplied by `scale`, and then moved `offset` along both axes. */
export function rescaled({ shape, position, ...rest }, scale, offset = 0) {
  const times = (value) => {
    if (typeof value !== 'object') return typeof value === 'number' ? value * scale : value;
    if (Array.isArray(value)) return value.map(times);
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, times(field)]));
  };
  return { ...rest, shape: times(shape), position: vec(position.x * scale + offset, position.y * scale + offset) };
}

const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export const side = (a, b, c) => Math.sign(cross(a, b, c));
export const edgesCross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

export function hullOf(points) {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y);
  const chain = (list) => {
    const kept = [];
    for (const point of list) {
      while (kept.length > 1 && cross(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept;
  };
  return [...chain(sorted), ...chain(sorted.toReversed())];
}

/** Evenly spread floats. fast-check's own doubles crowd round zero, and shrinking these takes minutes. */
export const float = (min, max) =>
  fc.noShrink(fc.noBias(fc.integer({ min: 0, max: 2 ** 30 }))).map((n) => min + ((max - min) * n) / 2 ** 30);

/** A square frame whose position lies in its hole. */
export const HOLED = {
  ...polygon([-3, -3], [3, -3], [3, 3], [-3, 3]),
  holes: [polygon([-2, -2], [2, -2], [2, 2], [-2, 2]).points],
};

const CONCAVE = [
  polygon([0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]),
  polygon([-2, 2], [-1, 2], [-1, -1], [1, -1], [1, 2], [2, 2], [2, -2], [-2, -2]),
  polygon([0, 3], [-1, 1], [-3, 0], [-1, -1], [0, -3], [1, -1], [3, 0], [1, 1]),
];

function arbitraries(number, angle) {
  // A record of arbitraries named x and y would make V8 box those fields in every vector, in benchmarks too.
  const point = (range) => fc.tuple(number(-range, range), number(-range, range)).map(([x, y]) => vec(x, y));
  const convex = fc.oneof(
    fc.constant(POINT),
    number(0, 3).map(circle),
    fc.tuple(number(0, 4), number(0, 4)).map(([width, height]) => box(width, height)),
    fc.tuple(number(0, 4), number(0, 2)).map(([length, radius]) => capsule(length, radius)),
    fc.tuple(point(3), point(3)).map(([from, to]) => ({ type: 'segment', from, to })),
    fc.array(point(3), { minLength: 1, maxLength: 9 }).map((points) => ({ type: 'polygon', points: hullOf(points) })),
  );
  const shape = fc.oneof({ arbitrary: convex, weight: 5 }, { arbitrary: fc.constantFrom(...CONCAVE), weight: 1 });
  const placed = (shapes, range) =>
    fc.record({ shape: shapes, position: point(range), angle }, { noNullPrototype: true });
  const direction = point(4).filter(({ x, y }) => x !== 0 || y !== 0);
  const opening = angle.map((turn) => Math.min(Math.abs(turn), 2 * Math.PI));
  const sector = fc
    .tuple(
      point(3),
      number(0, 4),
      fc.oneof(fc.constant(0), number(0, 3)),
      fc.oneof(fc.record({ direction, angle: opening }), fc.record({ from: direction, to: direction })),
    )
    .map(([origin, depth, innerRadius, edges]) => ({ origin, radius: innerRadius + depth, innerRadius, ...edges }));
  return {
    number,
    angle,
    point,
    shape,
    sector,
    convexBody: placed(convex, 3),
    concaveBody: placed(fc.constantFrom(...CONCAVE), 3),
    body: (range = 3) => placed(shape, range),
  };
}

export const FLOATS = arbitraries(float, float(-6.5, 6.5));

/** Small whole numbers with quarter turns, which touch and line up all the time; and floats, which never do. */
export const KINDS = Object.entries({
  integers: arbitraries(
    (min, max) => fc.integer({ min, max }),
    fc.integer({ min: -4, max: 4 }).map((quarters) => (quarters * Math.PI) / 2),
  ),
  floats: FLOATS,
});

/** The corners of a body's core in the world, and its radius. */
export function coreOf({ shape, position, angle = 0 }) {
  const { width, height, length } = shape;
  const local = {
    point: () => [vec(0, 0)],
    circle: () => [vec(0, 0)],
    box: () => [-1, 1, 1, -1].map((side, index) => vec((side * width) / 2, ((index < 2 ? -1 : 1) * height) / 2)),
    capsule: () => [vec(-length / 2, 0), vec(length / 2, 0)],
    segment: () => [shape.from, shape.to],
    polygon: () => shape.points,
  }[shape.type]();
  const tidy = (value) => (Math.abs(value) < 1e-15 ? 0 : value);
  const [cos, sin] = [tidy(Math.cos(angle)), tidy(Math.sin(angle))];
  const corners = local.map(({ x, y }) => vec(position.x + cos * x - sin * y, position.y + sin * x + cos * y));
  return { corners, radius: shape.radius ?? 0 };
}

export const edgesOf = (corners) => corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);

function distanceToEdge(point, [from, to]) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const share = Math.max(0, Math.min(1, ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0));
  return Math.hypot(from.x + share * x - point.x, from.y + share * y - point.y);
}

/** How many times a ring goes anticlockwise round a point. */
export function windingRound(corners, point) {
  let winding = 0;
  for (const [from, to] of edgesOf(corners)) {
    if (from.y <= point.y && to.y > point.y && cross(from, to, point) > 0) winding++;
    if (from.y > point.y && to.y <= point.y && cross(from, to, point) < 0) winding--;
  }
  return winding;
}

const windsRound = (corners, point) => windingRound(corners, point) !== 0;

export function slowDistance(a, b) {
  const [first, second] = [coreOf(a), coreOf(b)];
  if (windsRound(first.corners, second.corners[0]) || windsRound(second.corners, first.corners[0])) return 0;
  let least = Infinity;
  for (const [p, q] of edgesOf(first.corners)) {
    for (const [r, s] of edgesOf(second.corners)) {
      if (cross(p, q, r) * cross(p, q, s) < -1e-20 && cross(r, s, p) * cross(r, s, q) < -1e-20) return 0;
      least = Math.min(least, distanceToEdge(p, [r, s]), distanceToEdge(r, [p, q]));
    }
  }
  return Math.max(0, least - first.radius - second.radius);
}

/** How far a point is outside a core with its radius; negative inside. */
export function signedDistance({ corners, radius }, point) {
  const distance = edgesOf(corners).reduce((least, edge) => Math.min(least, distanceToEdge(point, edge)), Infinity);
  return (windsRound(corners, point) ? -distance : distance) - radius;
}

/** The angle at which a sector starts, and its opening. */
export function anglesOf({ direction, angle, from, to }) {
  if (direction) return { start: Math.atan2(direction.y, direction.x) - angle / 2, opening: angle };
  const turn = Math.atan2(from.x * to.y - from.y * to.x + 0, from.x * to.x + from.y * to.y);
  return { start: Math.atan2(from.y, from.x), opening: turn < 0 ? turn + 2 * Math.PI : turn };
}

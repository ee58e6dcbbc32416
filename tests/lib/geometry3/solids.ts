// Arbitrary solids, and a slow, plain oracle that shares no code with the library.
import fc from 'fast-check';
import { float } from '../../support/geometry.ts';

export const vec = (x, y, z) => ({ x, y, z });
export const ORIGIN = vec(0, 0, 0);
export const [X, Y, Z] = [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)];
export const add = (a, b, by = 1) => vec(a.x + b.x * by, a.y + b.y * by, a.z + b.z * by);
export const minus = (a, b) => add(a, b, -1);
export const times = (a, by) => add(ORIGIN, a, by);
export const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a, b) => vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const norm = ({ x, y, z }) => Math.hypot(x, y, z);
export const unit = (a) => times(a, 1 / norm(a));

export const sphere = (radius) => ({ type: 'sphere', radius });
export const box = (width, height = width, depth = width) => ({ type: 'box', width, height, depth });
export const capsule = (length, radius) => ({ type: 'capsule', length, radius });
export const hull = (points) => ({ type: 'hull', points });
export const body = (shape, position = ORIGIN, rotation = undefined) => ({ shape, position, rotation });
export const pointAt = (position) => body(sphere(0), position);
export const shifted = (moved, way, by = 1) => ({ ...moved, position: add(moved.position, way, by) });
export const about = (axis, angle) => ({ ...times(unit(axis), Math.sin(angle / 2)), w: Math.cos(angle / 2) });

export function rotate(point, rotation = { ...ORIGIN, w: 1 }) {
  const twice = times(cross(rotation, point), 2 / (dot(rotation, rotation) + rotation.w ** 2));
  return add(add(point, twice, rotation.w), cross(rotation, twice));
}

/** Points spread evenly over a unit sphere. */
export const globe = (count) =>
  Array.from({ length: count }, (_, index) => {
    const z = (2 * index + 1) / count - 1;
    const across = Math.sqrt(1 - z * z);
    return vec(across * Math.cos(2.399963 * index), across * Math.sin(2.399963 * index), z);
  });

/** The corners of a body's core in the world. */
export function cornersOf({ shape, position, rotation }) {
  const signs = [-0.5, 0.5];
  const local = {
    sphere: () => [ORIGIN],
    capsule: () => signs.map((x) => vec(x * shape.length, 0, 0)),
    box: () =>
      signs.flatMap((x) =>
        signs.flatMap((y) => signs.map((z) => vec(x * shape.width, y * shape.height, z * shape.depth))),
      ),
    hull: () => shape.points,
  }[shape.type]();
  return local.map((point) => add(position, rotate(point, rotation)));
}

/** How far apart two bodies are along a unit vector from a to b. */
export function gapAlong(a, b) {
  const [first, second] = [cornersOf(a), cornersOf(b)];
  const radius = (a.shape.radius ?? 0) + (b.shape.radius ?? 0);
  return (axis) => {
    let [most, least] = [-Infinity, Infinity];
    for (const point of first) most = Math.max(most, dot(point, axis));
    for (const point of second) least = Math.min(least, dot(point, axis));
    return least - most - radius;
  };
}

/** The distance, or minus the depth: the best gap along every line that any corners could give. */
export function slowGap(a, b) {
  const [first, second] = [cornersOf(a), cornersOf(b)];
  const chords = [first, second].flatMap((points) =>
    points.flatMap((from, index) => points.slice(0, index).map((to) => minus(to, from))),
  );
  const ways = first.flatMap((from) => second.map((to) => minus(to, from)));
  const gapOf = gapAlong(a, b);
  let best = -Infinity;
  const consider = (axis) => {
    if (dot(axis, axis) > 1e-24) best = Math.max(best, gapOf(unit(axis)), gapOf(times(unit(axis), -1)));
  };
  [X, ...ways].forEach(consider);
  for (const [index, chord] of chords.entries()) {
    for (const other of [X, Y, ...chords.slice(0, index)]) consider(cross(chord, other));
    for (const way of ways) consider(cross(chord, cross(chord, way)));
  }
  return best;
}

function arbitraries(number, part, angle) {
  const record = (fields) => fc.record(fields, { noNullPrototype: true });
  const point = (range) => record({ x: number(-range, range), y: number(-range, range), z: number(-range, range) });
  const rotation = record({ x: part, y: part, z: part, w: part }).filter((turn) => norm(turn) > 0 || turn.w !== 0);
  const points = fc.array(point(2), { minLength: 1, maxLength: 7 });
  const shape = fc.oneof(
    number(0, 2).map(sphere),
    fc.tuple(number(0, 4), number(0, 4), number(0, 4)).map((sizes) => box(...sizes)),
    fc.tuple(number(0, 4), number(0, 2)).map((sizes) => capsule(...sizes)),
    points.map(hull),
    fc.tuple(points, rotation).map(([all, turn]) => hull(all.map(({ x, y }) => rotate(vec(x, y, 0), turn)))),
  );
  const direction = point(3).filter((way) => norm(way) > 0);
  const ranged = fc
    .tuple(point(2), number(0, 4), fc.oneof(fc.constant(0), number(0, 3)))
    .map(([origin, depth, innerRadius]) => ({ origin, radius: innerRadius + depth, innerRadius }));
  const joined = (...parts) => fc.tuple(...parts).map((values) => Object.assign({}, ...values));
  const opening = record({ direction, angle });
  const cone = joined(ranged, opening);
  const fan = joined(
    ranged,
    fc.oneof(opening, record({ from: direction, to: direction })),
    record({ height: number(0, 4), up: fc.oneof(fc.constantFrom(Y, Z), direction) }),
  ).filter(({ up, ...edges }) =>
    ['direction', 'from', 'to'].every((key) => norm(cross(up, edges[key] ?? cross(up, vec(7, 11, 13)))) > 0.1),
  );
  return {
    point,
    rotation,
    shape,
    cone,
    fan,
    sector: fc.oneof(cone, fan),
    body: (range = 2) => record({ shape, position: point(range), rotation }),
  };
}

/** Small whole numbers with tidy turns, which touch and line up all the time; and floats, which never do. */
export const KINDS = Object.entries({
  integers: arbitraries(
    (min, max) => fc.integer({ min, max }),
    fc.constantFrom(0, 0, 1, -1),
    fc.integer({ min: 0, max: 4 }).map((quarters) => (quarters * Math.PI) / 2),
  ),
  floats: arbitraries(float, float(-1, 1), float(0, 2 * Math.PI)),
});

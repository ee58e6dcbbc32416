// What the 2D races share: the product as a contender, and the brute force that checks it.
import { contacts, createWorld, overlaps } from 'rx-spatial';
import { coreOf } from '../support/geometry.ts';

export const pairKey = (a, b) => (a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`);
export const entityOf = ({ id, shape, x, y, angle }) => ({ id, shape, position: { x, y }, angle });
export const movesOf = (bodies) => bodies.map(({ id, x, y, angle }) => ({ op: 'set', id, position: { x, y }, angle }));

/** As `movesOf`, but one `move` update, in arrays that are filled anew each tick. */
export function inColumns() {
  let [ids, xs, ys, angles] = [[], [], [], []];
  return (bodies) => {
    const { length } = bodies;
    if (ids.length !== length) {
      ids = new Int32Array(length);
      [xs, ys, angles] = Array.from({ length: 3 }, () => new Float64Array(length));
    }
    for (let row = 0; row < length; row++) {
      const body = bodies[row];
      ids[row] = body.id;
      xs[row] = body.x;
      ys[row] = body.y;
      angles[row] = body.angle;
    }
    return { op: 'move', ids, xs, ys, angles };
  };
}

export const differences = (a, b) =>
  [...a].filter((key) => !b.has(key)).length + [...b].filter((key) => !a.has(key)).length;

/** The peers have no sectors, so they get the apex and 8 chords, about the origin. */
export function chordsOf({ direction, radius, angle }) {
  const first = Math.atan2(direction.y, direction.x) - angle / 2;
  const rim = Array.from({ length: 9 }, (_, index) => first + (angle * index) / 8);
  return [{ x: 0, y: 0 }, ...rim.map((turn) => ({ x: radius * Math.cos(turn), y: radius * Math.sin(turn) }))];
}

/** A tick builds the updates, steps, and delivers the contact events to each subscriber. */
export function rxSpatial(scene, { subscribers = 1, history = 1, updatesOf = movesOf } = {}) {
  scene.step();
  const world = createWorld({ initial: scene.bodies.map(entityOf), history });
  const log = [];
  const counts = { events: 0 };
  for (let index = 0; index < subscribers; index++) {
    world.frames$.pipe(contacts()).subscribe(({ type, a, b }) => {
      counts.events++;
      if (index === 0) log.push(a.id, b.id, type === 'begin');
    });
  }
  return {
    world,
    counts,
    tick() {
      const { added = [], removed = [] } = scene.churn?.() ?? {};
      for (const { id } of removed) world.enqueue({ op: 'remove', id });
      for (const body of added) world.enqueue({ op: 'add', ...entityOf(body) });
      return world.step(updatesOf(scene.step(), world));
    },
    /** The pairs that have begun and not ended. */
    pairs() {
      const pairs = new Set();
      for (let at = 0; at < log.length; at += 3) pairs[log[at + 2] ? 'add' : 'delete'](`${log[at]} ${log[at + 1]}`);
      return pairs;
    },
  };
}

/** Every pair whose bounds meet, found by sorting along x, is given to `overlaps`. */
export function pairsByScan(bodies) {
  const spans = bodies
    .map(entityOf)
    .map((entity) => {
      const { corners, radius } = coreOf(entity);
      const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
      const pad = radius + 1e-6;
      const [left, right] = [Math.min(...xs) - pad, Math.max(...xs) + pad];
      return { entity, left, right, low: Math.min(...ys) - pad, high: Math.max(...ys) + pad };
    })
    .sort((a, b) => a.left - b.left);
  const pairs = new Set();
  for (const [index, a] of spans.entries()) {
    for (let next = index + 1; next < spans.length && spans[next].left <= a.right; next++) {
      const b = spans[next];
      if (b.low <= a.high && a.low <= b.high && overlaps(a.entity, b.entity)) pairs.add(pairKey(a.entity, b.entity));
    }
  }
  return pairs;
}

// Long histories against a scan, with bodies for the grid and for the tree, in quiet ticks and in busy ones.
import { deepStrictEqual as same } from 'node:assert';
import fc from 'fast-check';
import * as plane from 'rx-spatial';
import * as space from 'rx-spatial/3d';
import { expect, test } from 'vitest';
import { vec } from '../../support/geometry.ts';
import { random } from '../../support/scenes.ts';
import { collect, idsOf } from '../../support/world.ts';

const [UNIT, OBSERVER, WALL] = [1, 2, 4];
const HISTORY = 6;

const PLANE = {
  ...plane,
  side: 40,
  point: { type: 'point' },
  segment: (from, to) => ({ type: 'segment', from, to }),
  ball: (radius) => ({ type: 'circle', radius }),
  box: (width, height) => ({ type: 'box', width, height }),
  vec: ([x, y]) => ({ x, y }),
  turned: (angle) => ({ angle }),
};

const SPACE = {
  ...space,
  side: 20,
  point: { type: 'hull', points: [{ x: 0, y: 0, z: 0 }] },
  segment: (...points) => ({ type: 'hull', points }),
  ball: (radius) => ({ type: 'sphere', radius }),
  box: (width, height) => ({ type: 'box', width, height, depth: height }),
  vec: ([x, y, z]) => ({ x, y, z }),
  turned: (angle) => ({ rotation: { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) } }),
};

const settings = fc.record({
  seed: fc.nat(),
  whole: fc.boolean(),
  unit: fc.constantFrom(1, 1, 32, 1e-3),
  // The grid ends 2^29 cells out, which for a leaving radius of 8 is in the midst of the third of these worlds.
  offset: fc.constantFrom(0, -1e7, 2 ** 30 - 20, 1e12),
  radii: fc.constantFrom([8, 8], [6, 8], [6, 8], [1, 2], [0, 0], [0, 8], [1e9, 1e9]),
  moving: fc.constantFrom(0.04, 1),
  // How often an entity jumps, changes shape or layer, comes or goes.
  upsets: fc.constantFrom(0, 0.002, 0.2),
});

/** Gives the updates of tick after tick. */
function director(kit, { seed, whole, unit, offset, moving, upsets }) {
  const next = random(seed);
  const between = (least, most) => (whole ? Math.round : Number)(least + (most - least) * next());
  const size = (most) => between(1, most) * unit;
  const shapes = [
    () => kit.point,
    () => kit.ball(size(2)),
    () => kit.box(size(2), size(2)),
    () => kit.box(size(7), unit / 8),
    () => kit.box(size(30), unit / 8),
    () => kit.ball(size(15)),
    // These lie away from their positions.
    () => kit.segment(kit.vec([2 * unit, 0, 0]), kit.vec([3 * unit, unit, 0])),
    () => kit.segment(kit.vec([size(30), 0, 0]), kit.vec([31 * unit, unit, 0])),
  ];
  const anyShape = () => shapes[Math.floor(next() * shapes.length)]();
  const anyLayer = () =>
    [UNIT | OBSERVER, UNIT | OBSERVER, OBSERVER, WALL, UNIT | WALL][Math.floor(20 * next())] ?? UNIT;
  const anywhere = () => [0, 1, 2].map(() => between(0, kit.side));
  const actors = Array.from({ length: 60 }, (_, index) => ({
    id: index % 4 === 0 ? `unit ${index}` : (index * 37) % 60,
    place: anywhere(),
    velocity: [0, 1, 2].map(() => between(-1, 1) / 8),
    angle: 0,
    spin: whole ? 0 : (next() - 0.5) * [0.02, 1][index % 2],
  }));
  const poseOf = ({ place, angle }) => ({
    position: kit.vec(place.map((along) => (along + offset) * unit)),
    ...kit.turned(angle),
  });
  const added = (actor) => ({ op: 'add', id: actor.id, shape: anyShape(), layer: anyLayer(), ...poseOf(actor) });
  const removed = ({ id }) => ({ op: 'remove', id });
  const upsetsOf = [
    (actor) => ({ op: 'set', id: actor.id, ...poseOf(Object.assign(actor, { place: anywhere() })) }),
    ({ id }) => ({ op: 'set', id, shape: anyShape() }),
    ({ id }) => ({ op: 'set', id, layer: anyLayer() }),
    (actor) => [removed(actor), added(actor)],
    removed,
  ];
  return (frame) =>
    actors.flatMap((actor) => {
      if (!frame.get(actor.id)) return frame.tick === 0 || next() < 0.1 ? added(actor) : [];
      if (next() < upsets) return upsetsOf[Math.floor(next() * upsetsOf.length)](actor);
      if (next() >= moving) return [];
      actor.place = actor.place.map((along, axis) => along + actor.velocity[axis]);
      actor.angle += actor.spin;
      return { op: 'set', id: actor.id, ...poseOf(actor) };
    });
}

const lifeOf = ({ id, addedAt }) => `${id} ${addedAt}`;

/** Plays a history with rollbacks. `sees(frame, observer, radiusFor)` gives the targets within their radii, by id. */
function check(kit, given, options, sees) {
  const [radius, leaveRadius] = given.radii.map((length) => length * given.unit);
  const world = kit.createWorld({ history: HISTORY, onRejected: ({ message }) => expect.fail(message) });
  const updates = collect(
    world.frames$.pipe(kit.interest({ observers: OBSERVER, mask: UNIT, radius, leaveRadius, ...options })),
  );
  const direct = director(kit, given);
  const views = [new Map()];
  let turnovers = 0;
  for (let step = 1; step <= 50; step++) {
    if (step % 20 === 0) world.rollback(world.frame.tick - 1 - (given.seed % HISTORY));
    const frame = world.step(direct(world.frame));
    const moved = new Set(frame.changes().changed);
    const [before, now] = [views[frame.tick - 1], new Map()];
    for (const observer of frame.entities({ mask: OBSERVER })) {
      const had = before.get(lifeOf(observer)) ?? [];
      const hadLives = new Set(had.map(lifeOf));
      const has = sees(frame, observer, (each) => (hadLives.has(lifeOf(each)) ? leaveRadius : radius));
      const hasLives = new Set(has.map(lifeOf));
      const { entered = [], changed = [], left = [] } = updates.find((update) => update.observer === observer) ?? {};
      same(
        [entered, changed, left].map(idsOf),
        [
          has.filter((each) => !hadLives.has(lifeOf(each))),
          has.filter((each) => hadLives.has(lifeOf(each)) && moved.has(each)),
          had.filter((each) => !hasLives.has(lifeOf(each))),
        ].map(idsOf),
      );
      now.set(lifeOf(observer), has);
      turnovers += left.length;
    }
    views[frame.tick] = now;
    updates.length = 0;
  }
  return turnovers;
}

const KITS = [
  ['2D', PLANE],
  ['3D', SPACE],
];

test.each(KITS)('interest equals a scan in %s, at any size and distance', (_name, kit) => {
  const ballOf = (radius) => (radius === 0 ? kit.point : kit.ball(radius));
  const sees = (frame, { id, position }, radiusFor) =>
    frame
      .entities({ mask: UNIT })
      .filter((each) => each.id !== id && kit.overlaps({ shape: ballOf(radiusFor(each)), position }, each));
  let turnovers = 0;
  const property = fc.property(settings, (given) => {
    turnovers += check(kit, given, {}, sees);
  });
  fc.assert(property, { numRuns: 40, endOnFailure: true });
  expect(turnovers).toBeGreaterThan(1000);
});

test.each([
  ['2D', 'any', PLANE],
  ['2D', 'center', PLANE],
  ['3D', 'center', SPACE],
])('interest equals a query with cover in %s, by %s', (_name, cover, kit) => {
  const sight = { blockedBy: WALL, cover };
  const sees = (frame, { id, position }, radiusFor) => {
    const targets = frame.entities({ mask: UNIT, exclude: id });
    const within = (radius) => frame.overlapping({ shape: kit.ball(radius), position }, { mask: UNIT, ...sight });
    const byRadius = new Map([...new Set(targets.map(radiusFor))].map((radius) => [radius, within(radius)]));
    return targets.filter((each) => byRadius.get(radiusFor(each)).includes(each));
  };
  const usual = settings.filter(({ radii, offset }) => radii[0] > 0 && offset < 1e12);
  let turnovers = 0;
  const property = fc.property(usual, (given) => {
    turnovers += check(kit, given, sight, sees);
  });
  fc.assert(property, { numRuns: 8, endOnFailure: true });
  expect(turnovers).toBeGreaterThan(50);
});

/** The ticks at which an observer at the origin sees a target enter, that starts far away and then takes some poses. */
function ticksOfEntering(shape, poses) {
  const eye = { id: 'eye', shape: PLANE.point, position: vec(0, 0), layer: OBSERVER };
  // With more observers than changes, only the lists near a change are touched.
  const others = [1, 2].map((id) => ({ ...eye, id, position: vec(0, 500) }));
  const world = plane.createWorld({ initial: [eye, ...others, { id: 'npc', shape, position: vec(99, 0) }] });
  const updates = collect(world.frames$.pipe(plane.interest({ observers: OBSERVER, mask: UNIT, radius: 10 })));
  world.step({ op: 'set', id: 1, data: 'first' });
  for (const pose of poses) world.step({ op: 'set', id: 'npc', ...pose });
  return updates.filter(({ entered }) => entered.length > 0).map(({ tick }) => tick);
}

test('a target that jumps to just beyond the range is noticed when it creeps in', () => {
  const poses = [10.5, 10.25, 10].map((x) => ({ position: vec(x, 0) }));
  expect(ticksOfEntering(PLANE.point, poses)).toEqual([4]);
});

test.each([8, 80])('a pole of length %d that jumps near is noticed when it turns into range', (length) => {
  const poses = [{ position: vec(9.5 + length / 2, 0), angle: Math.PI / 2 }, { angle: 0 }];
  expect(ticksOfEntering(PLANE.box(length, 0.1), poses)).toEqual([3]);
});

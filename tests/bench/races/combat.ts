import { deepStrictEqual, strictEqual } from 'node:assert';
import RBush from 'rbush';
import { createWorld, distance, interest, sectorHits, sectorOverlaps } from 'rx-spatial';
import { skills, swarm } from '../../support/scenes.ts';
import { check2d } from '../peers/check2d.ts';
import { rapier } from '../peers/rapier.ts';
import { differences, entityOf, movesOf, rxSpatial } from '../planar.ts';
import { figure, median, memoryInUse, offTheClock, race, timeOf } from '../race.ts';

const crowd = () => offTheClock(swarm({ count: 10_000 }));
const SIDE = 300;
const near = (entities, { x, y }, range) =>
  entities.filter(({ position }) => Math.abs(position.x - x) <= range && Math.abs(position.y - y) <= range);
const hitsByScan = (entities, sector) =>
  new Set(near(entities, sector.origin, 12).flatMap((entity) => (sectorOverlaps(sector, entity) ? entity.id : [])));

function casts() {
  const sectors = skills({ count: 1000, side: SIDE });
  const { world } = rxSpatial(crowd(), { subscribers: 0 });
  const peers = { check2d: check2d(crowd()), Rapier: rapier(crowd()) };
  const answers = [];
  world.frames$.pipe(sectorHits()).subscribe(({ cast, hits }) => {
    answers[cast.id] = hits;
  });
  const times = race(
    {
      ours: () => world.step(sectors.map((sector, id) => ({ op: 'cast', id, sector }))),
      check2d: () => sectors.map(peers.check2d.cast),
      Rapier: () => sectors.map(peers.Rapier.cast),
    },
    { calls: 10 },
  );
  const entities = world.frame.entities();
  const truth = sectors.map((sector) => hitsByScan(entities, sector));
  const errors = (hitsOf) =>
    sectors.reduce((sum, sector, id) => sum + differences(new Set(hitsOf(sector, id)), truth[id]), 0);
  strictEqual(
    errors((_sector, id) => answers[id].map(({ entity }) => entity.id)),
    0,
    'the hits differ from a scan',
  );
  const work = '1,000 casts among 10,000 bodies';
  const total = truth.reduce((sum, { size }) => sum + size, 0).toLocaleString('en-US');
  return {
    rows: [
      { work, ours: times.ours, peer: 'check2d', theirs: times.check2d },
      { work, ours: times.ours, peer: 'Rapier', theirs: times.Rapier, target: 10 },
    ],
    notes: [
      `all ${total} hits equal a scan; on 8 chords, check2d differs in ${errors(peers.check2d.cast)}, Rapier in ${errors(peers.Rapier.cast)}.`,
    ],
  };
}

function ways(name, work, length, shape, ask) {
  const all = skills({ count: 1000, side: SIDE, seed: 6 }).map(({ origin: from, direction }) => ({
    from,
    to: { x: from.x + length * direction.x, y: from.y + length * direction.y },
  }));
  const { frame } = rxSpatial(crowd(), { subscribers: 0 }).world;
  const peer = rapier(crowd());
  const ours = ({ from, to }) => ask(frame, from, to)?.fraction;
  const times = race({ ours: () => all.map(ours), theirs: () => all.map(peer[name]) }, { calls: 20 });
  const entities = frame.entities();
  let strays = 0;
  for (const way of all) {
    // Nothing touches the swept shape just short of the hit, and something does at it.
    const { from, to } = way;
    const fraction = ours(way);
    const pointAt = (share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    const gapTo = (share) => {
      const path = { shape: { type: 'segment', from, to: pointAt(share) }, position: { x: 0, y: 0 } };
      return (
        Math.min(...near(entities, from, length + 2).map((entity) => distance(path, entity))) - (shape.radius ?? 0)
      );
    };
    if (fraction !== 0) strictEqual(gapTo(fraction ? fraction - 1e-7 : 1) > 0, true, 'a hit was missed');
    if (fraction !== undefined) strictEqual(gapTo(fraction) < 1e-9, true, 'a hit touches nothing');
    if (Math.abs((peer[name](way) ?? 2) - (fraction ?? 2)) * length > 0.01) strays++;
  }
  return {
    rows: [{ work, ours: times.ours, peer: 'Rapier', theirs: times.theirs, target: 2 }],
    notes: [`every first hit equals a scan; Rapier's is more than 0.01 off in ${strays}.`],
  };
}

const BALL = { type: 'circle', radius: 0.5 };
const [RADIUS, LEAVE_RADIUS] = [15, 18];

/** What a server writes without this library. It measures to centres, which is less work than to shapes. */
function plainInterest(scene, observers) {
  const tree = new RBush();
  const seen = observers.map(() => new Set());
  return () => {
    tree.clear().load(scene.step().map((body) => ({ minX: body.x, minY: body.y, maxX: body.x, maxY: body.y, body })));
    return observers.map(({ x, y }, index) => {
      const [before, now] = [seen[index], new Set()];
      const update = { entered: [], changed: [], left: [] };
      const area = { minX: x - LEAVE_RADIUS, minY: y - LEAVE_RADIUS, maxX: x + LEAVE_RADIUS, maxY: y + LEAVE_RADIUS };
      for (const { body } of tree.search(area)) {
        const squared = (body.x - x) ** 2 + (body.y - y) ** 2;
        if (squared > LEAVE_RADIUS ** 2) continue;
        if (before.has(body)) update.changed.push(body);
        else if (squared <= RADIUS ** 2) update.entered.push(body);
        else continue;
        now.add(body);
      }
      for (const body of before) if (!now.has(body)) update.left.push(body);
      seen[index] = now;
      return update;
    });
  };
}

function interests() {
  const [scene, copy] = [crowd(), crowd()];
  const world = createWorld({
    initial: scene.bodies.map((body) => ({ ...entityOf(body), layer: body.id < 1000 ? 3 : 1 })),
  });
  const latest = [];
  world.frames$.pipe(interest({ observers: 2, radius: RADIUS, leaveRadius: LEAVE_RADIUS })).subscribe((update) => {
    latest[update.observer.id] = update;
  });
  const tick = () => world.step(movesOf(scene.step()));
  const times = race({ ours: tick, theirs: plainInterest(copy, copy.bodies.slice(0, 1000)) }, { calls: 20 });
  const seenBy = ({ entered, changed }) => new Set([...entered, ...changed].map(({ id }) => id));
  const before = latest.map(seenBy);
  const entities = tick().entities();
  for (const [id, update] of latest.entries()) {
    const eye = { shape: { type: 'point' }, position: update.observer.position };
    const inRange = (entity) =>
      entity.id !== id && distance(eye, entity) <= (before[id].has(entity.id) ? LEAVE_RADIUS : RADIUS);
    deepStrictEqual(
      seenBy(update),
      new Set(near(entities, eye.position, 20).flatMap((each) => (inRange(each) ? each.id : []))),
    );
  }
  const work = 'Interest, 1,000 observers among 10,000 moving';
  return {
    rows: [{ work, ours: times.ours, peer: 'rbush and sets', theirs: times.theirs, target: 4 }],
    notes: [`each observer sees about ${median(before.map(({ size }) => size))} entities, the same as by a scan.`],
  };
}

function rewind() {
  const HISTORY = 30;
  const sectors = skills({ count: 100, side: SIDE });
  function contender(ago) {
    const { world, tick } = rxSpatial(crowd(), { subscribers: 0, history: HISTORY });
    const contest = { times: [], world, answers: [] };
    // Timed from inside the tick, so that moving the 10,000 bodies is left out; so is bringing the index up to date.
    world.frames$.subscribe((frame) => {
      frame.inCircle({ x: 0, y: 0 }, 0);
      contest.times.push(
        timeOf(() => Object.assign(contest, { answers: frame.casts.map((cast) => frame.hits(cast)) })),
      );
    });
    contest.tick = () => {
      world.enqueue(sectors.map((sector, id) => ({ op: 'cast', id, sector, at: world.frame.tick + 1 - ago(id) })));
      tick();
    };
    return contest;
  }
  const [past, present] = [contender((id) => HISTORY * ((id + 1) / 100)), contender(() => 0)];
  race({ past: past.tick, present: present.tick }, { calls: 30 });
  for (const { at, sector, hits } of past.answers) {
    deepStrictEqual(
      new Set(hits.map(({ entity }) => entity.id)),
      hitsByScan(past.world.frame.at(at).entities(), sector),
    );
  }
  const [ours, theirs] = [past, present].map(({ times }) => median(times.slice(2 * HISTORY)));
  const work = '100 casts rewound by up to 30 ticks, among 10,000 moving';
  return { rows: [{ work, ours, peer: 'itself in the present', theirs, target: 1 / 3 }] };
}

function history() {
  const worlds = [1, 30].map((ticks) => {
    const before = memoryInUse();
    const { tick } = rxSpatial(crowd(), { subscribers: 0, history: ticks });
    for (let step = 0; step < 70; step++) tick();
    return { tick, bytes: memoryInUse() - before };
  });
  const times = race({ short: worlds[0].tick, long: worlds[1].tick }, { calls: 60 });
  const bytes = (worlds[1].bytes - worlds[0].bytes) / 29 / 10_000;
  return {
    notes: [
      `with 10,000 moving, a bare step takes ${figure(times.short)} ms with a history of 1 and ${figure(times.long)} ms with 30. ` +
        `Each tick of history holds ${figure(bytes)} bytes a mover.`,
    ],
  };
}

export const scenes = [
  { name: 'casts', run: casts },
  {
    name: 'rays',
    run: () =>
      ways('ray', '1,000 rays of length 30 among 10,000', 30, {}, (frame, from, to) => frame.raycast(from, to)),
  },
  {
    name: 'sweeps',
    run: () =>
      ways(
        'sweep',
        '1,000 balls swept 5 among 10,000',
        5,
        BALL,
        (frame, position, to) => frame.sweep({ shape: BALL, position }, to)[0],
      ),
  },
  { name: 'interest', run: interests },
  { name: 'rewind', run: rewind },
  { name: 'history', run: history },
];

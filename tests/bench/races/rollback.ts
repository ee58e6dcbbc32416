import { ok, strictEqual } from 'node:assert';
import { contacts, createWorld, record, replay } from 'rx-spatial';
import { swarm } from '../../support/scenes.ts';
import { rapierWithSnapshots } from '../peers/rapier.ts';
import { differences, entityOf, pairsByScan } from '../planar.ts';
import { figure, race, timeOf } from '../race.ts';

const UNDONE = 8;

function moveOf(bodies, shift = 0) {
  const column = (read) => Float64Array.from(bodies, read);
  const [xs, ys, angles] = [column(({ x }) => x + shift), column(({ y }) => y), column(({ angle }) => angle)];
  return { op: 'move', ids: Int32Array.from(bodies, ({ id }) => id), xs, ys, angles };
}

/** For each round, the ticks as they were guessed, veering off a little more each tick, and as they really went. */
function roundsOf(scene, count) {
  return Array.from({ length: count }, () => {
    const round = { guessed: [], actual: [] };
    for (let tick = 1; tick <= UNDONE; tick++) {
      const movers = scene.step();
      round.guessed.push(moveOf(movers, 0.02 * tick));
      round.actual.push(moveOf(movers));
    }
    return round;
  });
}

function rxSpatial(bodies) {
  const world = createWorld({ initial: bodies.map(entityOf), history: UNDONE });
  // Four numbers an event.
  const log = [];
  world.frames$.pipe(contacts()).subscribe(({ a, b, type, tick }) => log.push(a.id, b.id, type === 'begin', tick));
  world.step();
  return {
    tick: (move) => world.step(move),
    undo(ticks) {
      const { tick } = world.rollback(world.frame.tick - ticks);
      while (log.at(-1) > tick) log.length -= 4;
    },
    pairs() {
      const pairs = new Set();
      for (let at = 0; at < log.length; at += 4) pairs[log[at + 2] ? 'add' : 'delete'](`${log[at]} ${log[at + 1]}`);
      return pairs;
    },
  };
}

/** Each call plays the next round. */
function playing(contender, rounds) {
  const remaining = rounds.values();
  return () => {
    const { guessed, actual } = remaining.next().value;
    for (const move of guessed) contender.tick(move);
    contender.undo(UNDONE);
    for (const move of actual) contender.tick(move);
  };
}

function checkEvents(contender, scene) {
  const truth = pairsByScan(scene.bodies);
  strictEqual(differences(contender.pairs(), truth), 0, 'the events of the surviving timeline differ from a scan');
  return `the surviving events give the ${figure(truth.size)} contacts that a scan finds.`;
}

function againstRapier() {
  const pace = { rounds: 15, warmUp: 6 };
  const scene = swarm({ count: 7000, moving: 2000 });
  const [ours, peer] = [rxSpatial(scene.bodies), rapierWithSnapshots(scene.bodies, 2000)];
  const rounds = roundsOf(scene, pace.rounds + pace.warmUp);
  const times = race({ ours: playing(ours, rounds), peer: playing(peer, rounds) }, pace);
  ok(peer.counts.events > 0);
  peer.free();
  const work = '8 ticks, a rollback and 8 more; 2,000 moving among 5,000 at rest';
  return {
    rows: [{ work, ours: times.ours, peer: 'Rapier, a snapshot a tick', theirs: times.peer, target: 10 }],
    notes: [checkEvents(ours, scene)],
  };
}

/** The same 200 movers and their neighbours, without and with far more bodies at rest beside them. */
function amongResting() {
  const pace = { rounds: 9, warmUp: 3, calls: 5 };
  const scene = swarm({ count: 2000, moving: 200 });
  const beside = swarm({ count: 100_000 }).bodies.map((body) => ({ ...body, id: 2000 + body.id, x: -5 - body.x }));
  const [small, large] = [rxSpatial(scene.bodies), rxSpatial([...scene.bodies, ...beside])];
  const rounds = roundsOf(scene, (pace.rounds + pace.warmUp) * pace.calls);
  const times = race({ small: playing(small, rounds), large: playing(large, rounds) }, pace);
  const work = '8 ticks, a rollback and 8 more; 200 moving, and 100,000 more at rest';
  return {
    rows: [{ work, ours: times.large, peer: 'itself without those', theirs: times.small, target: 0.7 }],
    notes: [checkEvents(large, { bodies: [...scene.bodies, ...beside] })],
  };
}

function recording() {
  const pace = { rounds: 15, warmUp: 3, calls: 5 };
  const scene = swarm({ count: 10_000 });
  const initial = scene.bodies.map(entityOf);
  const moves = Array.from({ length: 6 }, () => moveOf(scene.step()));
  const plain = moves.map(({ ids, xs, ys, angles }) => [ids, xs, ys, angles].map((column) => Array.from(column)));
  const [bare, recorded] = [createWorld({ initial }), createWorld({ initial })];
  const lines = [];
  recorded.frames$.pipe(record()).subscribe((line) => lines.length < 4 && lines.push(line));
  let calls = 0;
  const times = race(
    {
      bare: () => bare.step(moves[bare.frame.tick % moves.length]),
      recorded: () => recorded.step(moves[recorded.frame.tick % moves.length]),
      stringify: () => JSON.stringify(plain[calls++ % moves.length]),
    },
    pace,
  );
  let last;
  replay(lines).subscribe((frame) => (last = frame));
  strictEqual(last.get(9999).position.x, moves[3].xs[9999]);

  let save;
  const saving = timeOf(() => (save = bare.save()));
  const opening = timeOf(() => createWorld({ from: save }));
  const work = 'What `record()` adds to a tick of 10,000 movers sent by `move`';
  return {
    rows: [
      {
        work,
        ours: times.recorded - times.bare,
        peer: '`JSON.stringify` of the arrays',
        theirs: times.stringify,
        target: 1 / 1.5,
      },
    ],
    notes: [`a first save of that world takes ${figure(saving)} ms, and opening it ${figure(opening)} ms.`],
  };
}

export const scenes = [
  { name: 'rollback', run: againstRapier },
  { name: 'rollback-resting', run: amongResting },
  { name: 'record-moves', run: recording },
];

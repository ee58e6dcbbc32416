import { strictEqual } from 'node:assert';
import { swarm } from '../../support/scenes.ts';
import { CLIFFS } from '../cliffs.ts';
import { check2d } from '../peers/check2d.ts';
import { rapier } from '../peers/rapier.ts';
import { differences, inColumns, pairsByScan, rxSpatial } from '../planar.ts';
import { figure, offTheClock, race } from '../race.ts';

const PEERS = { check2d, Rapier: rapier };
const ticksOf = (contenders) => Object.fromEntries(Object.entries(contenders).map(([name, { tick }]) => [name, tick]));

/** Each contender gets its own copy of the scene, and all take the same number of steps. */
function contest(work, makeScene, targets, pace, { others = {}, updatesOf } = {}) {
  const scene = offTheClock(makeScene());
  const ours = rxSpatial(scene, { updatesOf });
  const peers = Object.entries(targets).map(([name, target]) => ({
    name,
    target,
    peer: PEERS[name](offTheClock(makeScene())),
  }));
  const times = race(
    ticksOf({ ours, ...Object.fromEntries(peers.map(({ name, peer }) => [name, peer])), ...others }),
    pace,
  );
  const truth = pairsByScan(scene.bodies);
  strictEqual(differences(ours.pairs(), truth), 0, 'the contact events differ from a scan');
  const errors = peers.map(({ name, peer }) => `${name} differs in ${figure(differences(peer.pairs(), truth))}`);
  for (const { peer } of peers) peer.free?.();
  return {
    times,
    rows: peers.map(({ name, target }) => ({ work, ours: times.ours, peer: name, theirs: times[name], target })),
    notes: [`all ${truth.size.toLocaleString('en-US')} contacts of the last tick equal a scan; ${errors.join(', ')}.`],
  };
}

function fewMovers() {
  const among = (count) => () => swarm({ count, moving: 1000 });
  const small = rxSpatial(offTheClock(among(10_000)()));
  const result = contest(
    'Contacts, 1,000 moving among 100,000',
    among(100_000),
    { check2d: 8 },
    { calls: 40 },
    { others: { small } },
  );
  const { ours, small: theirs } = result.times;
  result.rows.push({ work: 'The same', ours, peer: 'itself among 10,000', theirs, target: 0.5 });
  return result;
}

const byMove = (work, makeScene, targets, pace) => () =>
  contest(`${work}, by one move`, makeScene, targets, pace, { updatesOf: inColumns() });

const tenThousand = () => swarm({ count: 10_000 });

export const scenes = [
  {
    name: 'contacts',
    run: byMove('Contacts, 10,000 moving bodies', tenThousand, { check2d: 10, Rapier: 10 }, { calls: 20, warmUp: 4 }),
  },
  {
    name: 'contacts-set',
    run: () => contest('Contacts, 10,000 moving bodies, a set each', tenThousand, { Rapier: 6 }, { calls: 20 }),
  },
  {
    name: 'contacts-small',
    run: byMove('Contacts, 1,000 moving bodies', () => swarm({ count: 1000 }), { Rapier: 6 }, { calls: 200 }),
  },
  {
    name: 'contacts-fast',
    run: byMove('Contacts, 10,000 fast bodies', () => swarm({ count: 10_000, speed: 1 }), { Rapier: 5 }, { calls: 14 }),
  },
  { name: 'contacts-sparse', run: fewMovers },
  ...Object.entries(CLIFFS).map(([name, [work, makeScene]]) => ({
    name: `cliff-${name}`,
    run: () => contest(work, makeScene, { check2d: 1 }, { calls: 7, rounds: 5, warmUp: 1 }),
  })),
];

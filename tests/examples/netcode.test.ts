import { expect, test } from 'vitest';
import { playMatch } from '../../examples/netcode/match.ts';

const TICKS = 5000;

const outcomeOf = ({ world, hits }) => [world.frame.tick, world.save().hash, world.frame.entities(), hits];

test('two peers and a late joiner, 100 ms apart, end as a match without lag does', () => {
  const [reference] = playMatch(TICKS, { lagMs: 0, jitterMs: 0 });
  expect([reference.rollbacks, reference.world.frame.tick]).toEqual([0, TICKS]);
  for (const weapon of ['sword', 'bow']) {
    expect(reference.hits.filter(({ attack }) => attack.startsWith(weapon)).length).toBeGreaterThan(20);
  }

  const sounds = [[], [], []];
  const peers = playMatch(TICKS, { lagMs: 100, jitterMs: 40 }, (peer, { attack }) => sounds[peer].push(attack));
  expect(peers.map(outcomeOf)).toEqual(Array(3).fill(outcomeOf(reference)));
  for (const { rollbacks } of peers) expect(rollbacks).toBeGreaterThan(200);
  for (const heard of sounds) expect(new Set(heard).size).toBe(heard.length);
  expect(sounds[1]).toEqual(expect.arrayContaining(reference.hits.map(({ attack }) => attack)));
}, 120_000);

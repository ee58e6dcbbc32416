// The fixtures were saved by the release that introduced their version. They are never regenerated.
import { readFileSync } from 'node:fs';
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, test } from 'vitest';
import { collect } from '../support/world.ts';

const read = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

test.each([
  ['2d', flat, { hp: 141, nextHash: 'd327bf67e5203' }],
  ['3d', solid, { hp: 148, nextHash: 'edfee85d41797' }],
])('save-v1-%s.json opens whole', (dimension, { createWorld, replay }, expected) => {
  const world = createWorld({ from: JSON.parse(read(`save-v1-${dimension}.json`)) });
  // The session is of the same match, and went on for one tick that was undone before the save.
  const last = collect(replay(read(`session-v2-${dimension}.jsonl`))).at(-2);
  const outline = (frame) => [
    frame.tick,
    frame.contactChanges(),
    [0, 1.5, 3].map((ago) => frame.at(frame.tick - ago).entities()),
  ];
  expect(outline(world.frame)).toEqual(outline(last));
  expect({ hp: world.step().get(0).data.hp, nextHash: world.save().hash }).toEqual(expected);
  expect(world.rollback(18).tick).toBe(18);
});

// The fixtures were recorded by the release that introduced their version. They are never regenerated.
import { readFileSync } from 'node:fs';
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { parseLines } from '../support/shared.ts';
import { collect } from '../support/world.ts';

test.each([
  ['session-v1-2d.jsonl', flat, { begins: 131, hits: 343 }],
  ['session-v1-3d.jsonl', solid, { begins: 85, hits: 184 }],
])('%s opens whole', (name, { replay, contacts, sectorHits }, counts) => {
  const text = readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
  const [header, ...ticks] = parseLines(text);
  const frames$ = replay(text);
  const replayed = collect(frames$.pipe(map((frame) => ({ entities: frame.entities(), updates: frame.updates() }))));
  // To complete, it must have matched every hash.
  expect(replayed.completed).toBe(true);
  expect(replayed[0].entities).toEqual(header.entities);
  expect(replayed.slice(1).map(({ updates }) => updates)).toEqual(ticks.map(({ updates }) => updates));
  expect({
    begins: collect(frames$.pipe(contacts())).filter(({ type }) => type === 'begin').length,
    hits: collect(frames$.pipe(sectorHits())).flatMap(({ hits }) => hits).length,
  }).toEqual(counts);
});

test.each([
  ['session-v2-2d.jsonl', flat, { begins: 50, hits: 30 }],
  ['session-v2-3d.jsonl', solid, { begins: 31, hits: 27 }],
])('%s opens whole, with its history and its rollbacks', (name, { replay, contacts, sectorHits }, counts) => {
  const text = readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
  const frames$ = replay(text);
  const ticks = collect(frames$.pipe(map((frame) => `${frame.at(frame.tick - 3).tick + 3}${frame.redone ? '*' : ''}`)));
  // To complete, it must have matched every hash and check.
  expect([ticks.join(' '), ticks.completed]).toEqual([
    '9* 8* 9* 10* 11 12 13 14 15 13* 14* 15* 16 17 18 19 20 21',
    true,
  ]);
  expect({
    begins: collect(frames$.pipe(contacts())).filter(({ type }) => type === 'begin').length,
    hits: collect(frames$.pipe(sectorHits())).flatMap(({ hits }) => hits).length,
  }).toEqual(counts);
});

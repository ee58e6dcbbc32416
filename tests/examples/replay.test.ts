import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { npmRun, outcomeOf, root, run, scratchFolder, start } from '../support/commands.ts';
import { chatter, session } from './sessions.ts';

const MAIN = 'examples/replay/main.ts';
const { folder, path, write } = scratchFolder();
const arena = readFileSync(join(root, 'examples/sessions/arena.jsonl'), 'utf8').split('\n');

const ball = (id, x) => ({ id, shape: { type: 'circle', radius: 1 }, position: { x, y: 0 } });

test('npm start replays the arena: hits, contacts, the field before and after the gate, a picture, a summary', async () => {
  const { status, stdout, stderr } = await npmRun(folder, 'start');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^Arena\n/);
  expect(stdout).toMatch(/cast +caster-\d:flame hits monster-\d+/);
  expect(stdout).toMatch(/begin +monster-\d+ and /);
  expect(stdout.match(/\d+(?= {2}field)/g)).toEqual(['1', '120']);
  expect(stdout).toContain(`\n${'#'.repeat(72)}\n# wall   c caster   m monster   s shrine\n`);
  expect(stdout).toContain('Ticks     360 (1 to 360)');
  expect(stdout).toContain(`Contacts  ${stdout.match(/ {2}begin /g).length} began`);
});

test('a relative file is found from where the command was typed', async () => {
  write('two balls.jsonl', `\ufeff\r\n${session({ entities: [ball(1, 0), ball('1', 1.5)] })}\r\n\r\n`);
  const { status, stdout } = await npmRun(folder, 'start', ['two balls.jsonl']);
  expect(status).toBe(0);
  expect(stdout).toContain('0  begin  1 and "1" (depth 0.500)');
});

test('a 3D session is replayed, and drawn from above', async () => {
  const sphere = (id, y, z) => ({ id, shape: { type: 'sphere', radius: 1 }, position: { x: 0, y, z } });
  const header = { dimension: 3, entities: [sphere('a', 0, 0), sphere('b', 50, 16)] };
  const file = write('3d.jsonl', session(header, [[{ op: 'set', id: 'b', position: { x: 0, y: 1, z: 0 } }]]));
  const { status, stdout } = await run(MAIN, [file]);
  expect(status).toBe(0);
  expect(stdout).toContain('1  begin  a and b (depth 1.000)');
  expect(stdout).toMatch(/z down:\n(oooo\n){2}(\.{4}\n){14}(oooo\n){2}/);
});

test.each([
  ['a number', 7],
  ['fields of the wrong kinds', { title: {}, grid: 'big', goals: 3, layers: { a: 'b' }, obstacles: 'all' }],
])('a meta that is %s does not stop the replay', async (name, meta) => {
  const { status, stdout } = await run(MAIN, [write(name, session({ meta, entities: [ball('a', 0)] }))]);
  expect(status).toBe(0);
  expect(stdout).toContain('Entities  at most 1');
});

test('the field takes its costs and clearance from the meta', async () => {
  const swamp = { id: 's', shape: { type: 'box', width: 9, height: 9 }, position: { x: 0, y: 0 }, layer: 2 };
  const post = { id: 'p', shape: { type: 'point' }, position: { x: 4.5, y: 0.5 }, layer: 1 };
  const ground = { grid: { width: 5, height: 1 }, goals: [{ x: 0.5, y: 0.5 }], obstacles: 1 };
  const meta = { ...ground, costs: [{ mask: 2, cost: 4 }], clearance: 1 };
  const { stdout } = await run(MAIN, [write('swamp.jsonl', session({ meta, entities: [swamp, post] }))]);
  expect(stdout).toContain('a way from 3 cells, the longest 8.0');
});

test('no control character from a file reaches the terminal', async () => {
  const odd = 'x\u001b[2J\u009b\u0007\r\u202ey';
  const meta = { title: odd, layers: { [odd]: 1 } };
  const text = session({ meta, entities: [ball(odd, 0), ball('b', 1)] }, [[{ op: odd }]]);
  const { stdout, stderr } = await run(MAIN, [write('odd.jsonl', text)]);
  expect(stdout.match(/x\\u001b\[2J/g)).toHaveLength(3);
  expect(stderr).toContain('line 2');
  expect((stdout + stderr).replaceAll('\n', '')).toMatch(/^[ -~]*$/);
});

test.each([
  ['a broken line', ['', ...arena.slice(0, 9), 'oops', ...arena.slice(9)], /line 11: .*JSON object/, 9],
  ['an edited line', arena.with(19, arena[19].replace('"xs":[', '"xs":[1')), /line 20: tick 20 differs/, 19],
  ['a torn end', [...arena.slice(0, 30), arena[30].slice(0, 25)], /line 31: the session is torn/, 30],
])('%s is told by its number, after the summary of what came before', async (name, lines, message, ticks) => {
  const { status, stdout, stderr } = await run(MAIN, [write(name, lines.join('\n'))]);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
  expect(stdout).toContain(`Ticks     ${ticks} (1 to ${ticks})`);
});

test.each([
  ['a missing file', path('nothing.jsonl'), /no such file/],
  ['a folder', folder, /directory/],
])('%s gets one line that says so', async (_, file, message) => {
  const { status, stderr } = await run(MAIN, [file]);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
});

test('a reader that closes the pipe ends it quietly', async () => {
  const child = start(MAIN, [write('chatter.jsonl', chatter(2000, 1000))]);
  await once(child.stdout, 'readable');
  child.stdout.destroy();
  expect(await outcomeOf(child)).toMatchObject({ status: 0, stderr: '' });
});

test('a session and an output that are larger than the heap go through, even to a slow reader', async () => {
  const child = start(MAIN, [write('long.jsonl', chatter(15_000, 4000))], ['--max-old-space-size=40']);
  await once(child.stdout, 'readable');
  await setTimeout(1000);
  const { status, stdout } = await outcomeOf(child);
  expect(status).toBe(0);
  expect(stdout.slice(-200)).toContain('Casts     15000');
});

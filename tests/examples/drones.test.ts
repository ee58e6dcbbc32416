import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/commands.ts';

const { path } = scratchFolder();
const linesOf = (text) => text.trimEnd().split(/\r?\n/);

test('each drone meets what is at its own height, and the bundled session is this flight', async () => {
  const { status, stdout, stderr } = await run('examples/drones.ts', [path('drones.jsonl')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(linesOf(stdout)).toEqual([
    'tick 4: the radar sees high',
    'tick 8: the radar sees middle',
    'tick 10: the pulse hits nothing',
    'tick 14: the radar loses middle',
    'tick 17: the radar loses high',
    'tick 20: the pulse hits low',
    'tick 30: the pulse hits nothing',
    'tick 32: middle clips the mast at height 5.2',
    'tick 40: the pulse hits nothing',
  ]);
  const bundled = new URL('../../examples/sessions/drones.jsonl', import.meta.url);
  expect(linesOf(readFileSync(bundled, 'utf8'))).toEqual(linesOf(readFileSync(path('drones.jsonl'), 'utf8')));
});

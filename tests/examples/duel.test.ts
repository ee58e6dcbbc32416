import { expect, test } from 'vitest';
import { root, run, scratchFolder } from '../support/commands.ts';

const { path } = scratchFolder();

test('a rollback takes back the hits on a turned shield, and the bundled session is this duel', async () => {
  const { status, stdout, stderr } = await run('examples/duel.ts', [path('duel.jsonl')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain('tick 40: the slam hits ogre\ntick 40 again: the slam hits nothing\n');

  const fresh = await run('examples/replay/main.ts', [path('duel.jsonl')]);
  expect(fresh.stdout).toContain('38  redo   ticks 38 to 40 are undone');
  expect(fresh.stdout).toContain('Ticks     120 (1 to 120)\nRollbacks 3');
  expect(await run('examples/replay/main.ts', [`${root}/examples/sessions/duel.jsonl`])).toEqual(fresh);
});

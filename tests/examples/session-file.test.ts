import { readFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { run, scratchFolder } from '../support/commands.ts';
import { chatter } from './sessions.ts';

const MAIN = 'examples/session-file.ts';
const { path, write } = scratchFolder();

test('a recording that is cut in mid-line replays every whole tick, and reports the torn end', async () => {
  expect(await run(MAIN, ['record', path('whole.jsonl'), '40'])).toMatchObject({ status: 0, stderr: '' });
  const lines = readFileSync(path('whole.jsonl'), 'utf8').split('\n');
  const cut = write('cut.jsonl', [...lines.slice(0, 25), lines[25].slice(0, 700)].join('\n'));
  expect(await run(MAIN, ['replay', cut])).toEqual({
    status: 0,
    stdout: 'line 26 is torn\nreplayed 25 ticks\n',
    stderr: '',
  });
});

test('the recorder waits for a slow disk, rather than pile up lines', async () => {
  const seen = { lines: 0, backlog: 0 };
  const disk = new Writable({
    highWaterMark: 16_000,
    write(_line, _encoding, done) {
      seen.lines++;
      seen.backlog = Math.max(seen.backlog, disk.writableLength);
      setTimeout(done, 1);
    },
  });
  vi.doMock('node:fs', () => ({ createWriteStream: () => disk }));
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', MAIN, 'record', 'slow.jsonl', '300']);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/session-file.ts');
  vi.restoreAllMocks();
  expect(seen.lines).toBe(300);
  expect(seen.backlog).toBeLessThan(32_000);
});

test('a session that is larger than the heap is replayed', async () => {
  const file = write('long.jsonl', chatter(15_000, 4000));
  const replayed = await run(MAIN, ['replay', file], ['--max-old-space-size=40']);
  expect(replayed).toMatchObject({ status: 0, stdout: 'replayed 15001 ticks\n' });
});

test('a file that cannot be written is reported', async () => {
  const { status, stdout, stderr } = await run(MAIN, ['record', path('no/such/folder.jsonl')]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^ENOENT.*\n$/);
});

import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { contentsOf } from '../../../examples/viewer/replay/sources.ts';
import { loadTape } from '../../../examples/viewer/replay/tape.ts';
import { longSession } from './sessions.ts';

const session = longSession(300, 8).join('\n');
const read = (bytes) => contentsOf(new Blob([bytes]));
const binary = (text) => Buffer.from(text, 'latin1');

it.each([
  ['as it is', session],
  ['with a byte order mark', `\uFEFF${session}`],
  ['in UTF-16', Buffer.from(`\uFEFF${session}`, 'utf16le')],
  ['in big-endian UTF-16', Buffer.from(`\uFEFF${session}`, 'utf16le').swap16()],
  ['gzipped', gzipSync(session)],
])('reads a session %s', async (_, bytes) => {
  expect(await read(bytes)).toEqual({ text: session });
});

it('keeps the ticks of a gzip file that is cut off', async () => {
  const { text, fault } = await read(gzipSync(session).subarray(0, -200));
  expect(fault).toMatch(/gzip file is cut off/);
  expect((await loadTape(text)).last).toBeGreaterThan(200);
  await expect(read(gzipSync(session).subarray(0, 12))).rejects.toThrow(/gzip file is cut off/);
});

it.each([
  ['{\\rtf1\\ansi hello}', /an RTF document/],
  ['%PDF-1.7\n1 0 obj', /a PDF document/],
  [binary('PK\x03\x04\x14\0\0\0'), /a ZIP archive/],
  [binary('\x89PNG\r\n\x1a\n\0\0\0\r'), /type PNG/],
  [binary('\x01\x02\x03\0'), /a binary file/],
  ['\n<?xml version="1.0"?><map/>', /XML or HTML/],
  ['{\n  "width": 3\n}', /one JSON document/],
  ['[{"tick":1}]', /one JSON document/],
  ['Game,id,x,y\r\n1,2,3.5,4\r\n', /a table.*npm run convert/],
  ['frame;id;x;y\n"1";"a";"3,5";"4,5"', /a table/],
  [gzipSync('1\t1\t0.5\t-2\n'), /a table/],
])('names a file that is no session (%#)', async (bytes, kind) => {
  await expect(read(bytes)).rejects.toThrow(kind);
});

it.each(['', '{"format":"rx-spa', `> rx-spatial@0.1.0 convert\n> tsx main.ts\n\n${session}`])(
  'leaves to the replay what may be a broken session (%#)',
  async (text) => {
    expect((await read(text)).text).toBe(text);
  },
);

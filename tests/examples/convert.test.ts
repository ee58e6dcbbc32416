import { readFileSync } from 'node:fs';
import { replay } from 'rx-spatial';
import { firstValueFrom, map, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { readSamples } from '../../examples/convert/samples.ts';
import { sessionLines, ticksOf } from '../../examples/convert/session.ts';
import { readTable } from '../../examples/convert/table.ts';
import { npmRun, run, scratchFolder } from '../support/commands.ts';

const MAIN = 'examples/convert/main.ts';
const { folder, path, write } = scratchFolder();

const placesIn = (lines) =>
  firstValueFrom(
    replay(lines).pipe(
      map((frame) => frame.entities().map(({ id, position }) => [id, position.x, position.y])),
      toArray(),
    ),
  );
const samplesIn = async (table, options = {}) => readSamples(await readTable(write('table', table), options), options);
const convert = async (table, options = {}) =>
  placesIn(sessionLines(ticksOf((await samplesIn(table, options)).samples, options.step), 1, 'title'));

const PLAIN = 'time,id,x,y\n0,7,1.5,-2\n0,José,1234.5,0\n1,7,2.5,-3\n';
const PLACES = [
  [
    [7, 1.5, -2],
    ['José', 1234.5, 0],
  ],
  [[7, 2.5, -3]],
];

describe('the same table', () => {
  const bare = PLAIN.slice(PLAIN.indexOf('\n') + 1);
  test.each([
    ['with commas', PLAIN],
    ['without a header', bare],
    ['with tabs', PLAIN.replaceAll(',', '\t')],
    ['with runs of spaces', PLAIN.replaceAll(',', '  \t ').replace(/^|$/gm, '  ')],
    ['with spaces after its commas', PLAIN.replaceAll(',', ', ').replace('José', '"José"')],
    ['with semicolons and decimal commas', `sep=;\n${PLAIN.replaceAll(',', ';').replaceAll('.', ',')}`],
    ['with spaces and decimal commas', bare.replaceAll(',', ' ').replaceAll('.', ',')],
    ['with grouped digits', PLAIN.replace('1234.5', '"1,234.5"')],
    ['with a byte order mark and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le').swap16()],
    ['in Windows-1252', Buffer.from(PLAIN, 'latin1'), { encoding: 'windows-1252' }],
    ['with titles, units and notes', `Trial 3, hall 2,,,\n\n${PLAIN.replace('\n', '\ns,,m,m\n')},,,\nEnd of export\n`],
    ['with spaces under a title', `Trial 3 of 5\n${PLAIN.replaceAll(',', ' ')}`],
    ['with a header in a comment', '# at 25 fps\n# id frame y/m x/m\n7\t0\t-2\t1.5\nJosé\t0\t0\t1234.5\n7\t1\t-3\t2.5'],
    [
      'out of order, among other columns',
      'Y (m),note,Player ID,X (m),Frame\n-3,"a, b",7,2.5,1\n0,,José,1234.5,0\n-2,,7,1.5,0',
    ],
    ['with floats for everything', '0.0e+00 7.0e+00 1.5e+00 -2e0\n0.0 José 1.2345e+03 0\n10.0 7.0 2.5 -3'],
    ['with clock times', PLAIN.replace(/^0/gm, '9:59:59.5').replace(/^1/gm, '10:00:00')],
    ['with timestamps', PLAIN.replace(/^0/gm, '2024-05-01T12:00:00+02:00').replace(/^1/gm, '2024/05/01 10:00:00.04')],
    ['with a repeated row and a lost track', `${PLAIN}1,7,2.5,-3\n1,José,NaN,NaN\n2,7,,\n`],
    ['with columns by name', PLAIN.replace('time,id,x,y', 'a,b,c,d'), { time: 'a', id: 'B', x: 'c', y: '4' }],
    ['with columns by number', bare.replace(/^(?=.)/gm, '9,'), { time: '2', id: '3', x: '4', y: '5' }],
  ])('%s gives the same session', async (_, table, options) => {
    expect(await convert(table, options)).toEqual(PLACES);
  });
});

test.each([
  ['a word for a number', PLAIN.replace('2.5', 'far'), /line 4: x must be a number.*"far"/],
  ['a bad first row', '0,a,oops,2\n1,a,1,2', /line 1: x must be a number/],
  ["a spreadsheet's error", PLAIN.replace('\n0', '\n#REF!'), /line 2: time must be/],
  ['a date that reads two ways', PLAIN.replace('\n1', '\n01/02/2024'), /line 4: time must be.*ISO 8601/],
  ['a number that reads two ways', 't;id;x;y\n0;1;1,234;5', /line 2: "1,234" could be 1234 or 1.234; give --decimal/],
  ['two decimal marks', 't;id;x;y\n0;1;1,5;2.5', /line 2: y must be.*decimal mark is ","/],
  ['decimal commas between commas', 'time,id,x,y\n0,1,2,5,3,5', /line 2: it has 6 cells, not 4/],
  ['a missing cell between spaces', 't id x y z\n0 1 2 3 4\n1 1 3 4', /line 3: it has only 4 of 5 cells/],
  ['five columns without names', '0 1 2 0 3', /give --time/],
  ['unknown names', 'a,b,c,d\n0,1,2,3', /no column is named "time" \(the header has a, b, c, d\)/],
  ['a name twice', 't,id,x,y,x\n0,1,2,3,4', /columns 3 and 5 could each be "x"/],
  ['an id in two places', `${PLAIN}1,7,9,9`, /lines 4 and 5 put 7 in two places/],
  ['a coordinate past the limit', PLAIN.replace('2.5', '1e16'), /line 4: x must be a number within/],
  ['another encoding', Buffer.from(PLAIN, 'latin1'), /line 3: .*--encoding/],
  ['no rows', 'time,id,x,y\n', /no rows/],
])('a table with %s is refused, with the cause', async (_, table, message) => {
  await expect(convert(table)).rejects.toThrow(message);
});

test('ids that only look like the same number stay apart', async () => {
  const ids = ['7', '007', '#7', '1.1', '1.10', '9007199254740993'];
  const { samples } = await samplesIn(`id,t,x,y\n${ids.map((id) => `${id},0,0,0`).join('\n')}`);
  expect(samples.map(({ id }) => id)).toEqual([7, ...ids.slice(1)]);
});

test('an id with grouped digits is not taken for a fraction', async () => {
  const { samples } = await samplesIn('t,id,x,y\n0,1,0.5,0\n0,"1,000",2.5,0');
  expect(samples.map(({ id }) => id)).toEqual([1, 1000]);
});

test('a step keeps the pauses, and an entity waits where it was last seen', async () => {
  const xs = (await convert('0 a 0 0\n0.04 a 1 0\n0.31 a 2 0', { step: 0.1 })).map(([[, x]]) => x);
  expect(xs).toEqual([1, 1, 1, 2]);
  await expect(convert('0 a 0 0\n1e9 a 1 0', { step: 1 })).rejects.toThrow(/more than 10000000 ticks/);
});

test('npm run convert takes relative paths, and tells what it skipped', async () => {
  write('walk.csv', `${PLAIN}2,7,,\n`);
  expect(await npmRun(folder, 'convert', ['walk.csv', 'walk.jsonl'])).toEqual({
    status: 0,
    stdout: 'Wrote 2 ticks of 2 ids to walk.jsonl\n',
    stderr: 'walk.csv: skipped 1 row without a position, the first on line 5\n',
  });
  expect(await placesIn(readFileSync(path('walk.jsonl'), 'utf8'))).toEqual(PLACES);
});

test('without a second file, the session goes to standard output', async () => {
  const { stdout } = await run(MAIN, [write('out.csv', PLAIN), '--radius', '2']);
  expect(stdout).toContain('"radius":2');
  expect(await placesIn(stdout)).toEqual(PLACES);
});

test('neither the table nor, after a fault, an earlier session is overwritten', async () => {
  const table = write('kept.csv', PLAIN);
  expect(await run(MAIN, [table, table])).toMatchObject({ status: 1, stderr: expect.stringContaining('overwrite') });
  expect(await run(MAIN, [write('bad.csv', 'nothing'), table])).toMatchObject({ status: 1 });
  expect(readFileSync(table, 'utf8')).toBe(PLAIN);
});

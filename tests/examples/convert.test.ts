import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { readSessionHeader, replay } from 'rx-spatial';
import { firstValueFrom, map, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { doubtsAbout } from '../../examples/convert/doubts.ts';
import { speedOf } from '../../examples/convert/rate.ts';
import { readSamples } from '../../examples/convert/samples.ts';
import { sessionLines, ticksOf } from '../../examples/convert/session.ts';
import { readTable } from '../../examples/convert/table.ts';
import { npmRun, root, run, scratchFolder } from '../support/commands.ts';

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
  placesIn(sessionLines(ticksOf((await samplesIn(table, options)).samples, options.step), 1, {}));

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
    ['with id before time, and no header', bare.replace(/^(\d),([^,]+)/gm, '$2,$1'), { id: '1' }],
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
  ['dates on some times only', PLAIN.replace('\n1', '\n2024-05-01 10:00:00'), /line 4: some times have a date/],
  ['names where times were expected', 'a,0,1,2', /time must be.*Took time from column 1, id from column 2/],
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
    stdout: `Took time from column 1 (time), id from column 2 (id), x from column 3 (x), y from column 4 (y)
1 tick a second, taking it that times are seconds
Wrote 2 ticks of 2 ids to walk.jsonl
`,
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

/** A table of one id, whose x is the number of its row. */
const timed = (times, header = 'time') =>
  `${header},id,x,y\n${times
    .split(' ')
    .map((time, row) => `${time},a,${row},0`)
    .join('\n')}`;

test.each([
  ['23:59:58 23:59:59 00:00:00 00:00:01', [0, 1, 2, 3]],
  ['00:00:00 00:00:01 23:59:58 23:59:59', [2, 3, 0, 1]],
  ['00:00:01 23:59:59.5 0:00:00', [1, 2, 0]],
  ['21:00:00 03:00:00', [0, 1]],
  ['08:00:00 16:00:00 23:00:00 07:00:00 15:00:00 22:00:00 06:00:00', [0, 1, 2, 3, 4, 5, 6]],
  ['59:59.5 00:00.0', [0, 1]],
  ['23:59 00:00', [0, 1]],
  ['08:00:00 21:00:00', [0, 1]],
  ['20:00:00 06:00:00 19:00:00 12:00:00', [1, 3, 2, 0]],
  ['25:00:00 0:00:00', [1, 0]],
  ['23:59:59 00:00:00', [1, 0], { start: '0:00' }],
  ['00:10:00 12:00:00 23:50:00 06:00:00 05:00:00', [1, 2, 0, 4, 3], { start: '12:00' }],
])('the clock times %s are played in the order %j', async (times, order, options) => {
  expect((await convert(timed(times), options)).map(([[, x]]) => x)).toEqual(order);
});

test('a midnight is told, and one that the rows leave open is asked about', async () => {
  expect(doubtsAbout(await samplesIn(timed('23:59:59 00:00:00')))).toEqual([
    expect.stringMatching(/midnight, so line 3/),
  ]);
  await expect(convert(timed('00:10:00 12:00:00 23:50:00 06:00:00 05:00:00'))).rejects.toThrow(/line 5: .*--start/);
});

test.each([
  ['seconds', timed('0 0.04 0.08'), 25],
  ['rounded seconds, with a pause', timed('0 0.033 0.067 0.1 60 60.033 60.067 60.1'), 30],
  ['ids that report in turn', 't,id,x,y\n0,a,0,0\n0.001,b,0,0\n1,a,0,0\n1.001,b,0,0\n2,a,0,0', 2],
  ['clock times over midnight', timed('23:59:59.5 00:00:00 00:00:00.5'), 2],
  ['timestamps', timed('2024-05-01T10:00:00.1 2024-05-01T10:00:00.2'), 10],
  ['Unix milliseconds', timed('1714557600000 1714557600050', 'timestamp'), 20],
  ...['Time (ms)', 'time_ms', 'timeMs', 't/ms'].map((name) => [name, timed('0 100', name), 10]),
  ['a row of units', timed('0 100').replace('\n', '\nms,,m,m\n'), 10],
  ['every tenth frame', `# framerate: 25 fps\n${timed('0 10 20', 'frame')}`, 2.5],
  ['frames and --rate', timed('0 1', 'frame'), 50, undefined, 50],
  ['seconds and --step', timed('0 0.04'), 10, 0.1],
  ['frames alone', timed('0 1', 'frame'), undefined],
  ['whole numbers without a header', '0,a,0,0\n1,a,0,0', undefined],
  ['one moment', timed('0.5'), undefined],
])('the rate of a table with %s', async (_, table, ticksPerSecond, step, rate) => {
  expect(speedOf(await samplesIn(table), step, rate).ticksPerSecond).toBe(ticksPerSecond);
});

test.each([
  ['Bob', 'bob', true],
  ['Bob', 'Bob.', true],
  ['7', '7.', true],
  ['7', '007', true],
  ['José M', 'jose  m', true],
  ['Bob', 'Bob\u200b', true],
  ['1.1', '11', false],
  ['7', '-7', false],
  ['Bob', 'Rob', false],
])('whether the ids %s and %s get a warning: %s', async (first, second, alike) => {
  const doubts = doubtsAbout(await samplesIn(`t,id,x,y\n0,${first},0,0\n1,${second},0,0`));
  expect(doubts).toEqual(alike ? [expect.stringMatching(/\(line 2\) and .* \(line 3\) look alike/)] : []);
});

test('a table without a header gets a warning if it seems to have id before time', async () => {
  const rows = [1, 2, 3].flatMap((id) => [0, 1, 2].map((frame) => ({ id, frame, place: `${frame / 10} ${id * 5}` })));
  const doubtsOf = async (rowOf, options) => doubtsAbout(await samplesIn(rows.map(rowOf).join('\n'), options));
  const idFirst = ({ id, frame, place }) => `${id} ${frame} ${place}`;
  expect(await doubtsOf(idFirst)).toEqual([expect.stringContaining('--id 1 --time 2')]);
  expect(await doubtsOf(idFirst, { id: '1', time: '2' })).toEqual([]);
  expect(await doubtsOf(({ id, frame, place }) => `${frame} ${id} ${place}`)).toEqual([]);
});

describe('when npm writes its banner to standard output', () => {
  const convertTo = (out) => {
    const args = ['--prefix', root, 'run', '--loglevel', 'notice', 'convert', '--', write('a é.csv', timed('0 0.5'))];
    return spawnSync('npm', args, { stdio: ['ignore', out, 'pipe'], encoding: 'utf8' });
  };
  const convertInto = (file, flags) => {
    const out = openSync(file, flags);
    const { stderr } = convertTo(out);
    closeSync(out);
    return { stderr, text: readFileSync(file, 'utf8') };
  };

  test('a new file holds the session alone', async () => {
    const { stderr, text } = convertInto(path('new.jsonl'), 'w');
    expect(await placesIn(text)).toHaveLength(2);
    expect(readSessionHeader(text.split('\n')[0]).meta).toEqual({ title: 'a é.csv', ticksPerSecond: 2 });
    expect(stderr).toMatch(/^Took time from column 1/m);
  });

  test('a file that is appended to loses nothing, and gets a warning, as a pipe does', () => {
    const warned = { stderr: expect.stringContaining('--silent') };
    expect(convertInto(write('old.txt', 'kept\n'), 'a')).toEqual({ ...warned, text: expect.stringMatching(/^kept\n/) });
    expect(convertTo('pipe')).toMatchObject(warned);
  });
});

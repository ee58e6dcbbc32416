import { Readable } from 'node:stream';
import fc from 'fast-check';
import { createWorld, op, readSessionHeader, record, replay, SessionError } from 'rx-spatial';
import { filter, from, lastValueFrom, map, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { polygon } from '../support/geometry.ts';
import { add, ball, collect, entity, fan, moveTo } from '../support/world.ts';

function recorded(options = {}) {
  const world = createWorld({ initial: [ball('a', 0, 0, { data: { name: 'é\n\u2028' } })], history: 3, tick: 4 });
  const lines = collect(world.frames$.pipe(record(options)));
  world.step(op.cast('first', fan(0, 0, 2)));
  world.step(add(entity(1, polygon([0, 0], [1, 0], [0, 1]), 5, 5)));
  world.step([moveTo('a', 1.25), op.move([1], { xs: [2], ys: [3] })]);
  world.step([op.remove(1), op.cast('late', fan(0, 0, 9), { at: 6.5, exclude: ['a'] })]);
  return lines;
}

const lines = recorded();
const outline = (frame) => [frame.tick, frame.history, frame.entities(), frame.casts.map((cast) => frame.hits(cast))];
const play = (source) => collect(replay(source).pipe(map(outline)));
const whole = play(lines);
const HEADER = '{"format":"rx-spatial-session","version":1}';

test('a replay starts with the first recorded frame, its casts and its ages, and records to the same lines', () => {
  expect(whole.map(([tick]) => tick)).toEqual([5, 6, 7, 8]);
  expect(whole[0]).toMatchObject([5, 3, [{ addedAt: 4 }], [{ hits: [{ entity: { id: 'a' } }] }]]);
  expect(collect(replay(lines).pipe(record()))).toEqual([...lines]);
  expect(collect(replay(lines).pipe(map((frame) => frame.at(3)))).error.message).toMatch(/from 4 to 5/);
});

test('data that is written again unchanged is no change in a replay either', () => {
  const a = ball('a', 0, 0, { data: { hp: 100 } });
  const heal = op.edit('a', (data) => (data.hp = Math.min(data.hp + 5, 100)));
  const world = createWorld({ initial: [a] });
  const changes = map((frame) => frame.changes());
  const [live, session] = [changes, record()].map((operator) => collect(world.frames$.pipe(operator)));
  const there = op.set('a', { data: { hp: 90 } });
  for (const batch of [[], heal, op.put('a', a), [there, op.put('a', a)], there, heal]) world.step(batch);
  expect(live.map(({ changed }) => changed.length)).toEqual([0, 0, 0, 0, 1, 1]);
  expect(collect(replay(session).pipe(changes)).slice(1)).toEqual(live.slice(1));
});

test('lines may be an iterable, a stream, or the whole text', async () => {
  for (const source of [
    lines.values(),
    from(lines),
    Readable.from(lines),
    lines.join('\n'),
    [`${lines[0]}\n`, lines.slice(1).join('\n')],
  ]) {
    expect(await lastValueFrom(replay(source).pipe(map(outline), toArray()))).toEqual([...whole]);
  }
});

test('no line holds anything that a reader could take for a line break', () => {
  const world = createWorld({ initial: [ball(1), ball('\u2029')] });
  const moved = collect(world.frames$.pipe(record()));
  const moves = [1, '\u2029', 1].map((id) => op.move([id], { xs: [1], ys: [2] }));
  for (const batch of [[], [moveTo('\u2029', 3), ...moves, op.remove('\u2029'), op.remove(1)]]) world.step(batch);
  expect([...lines, ...moved].join('')).not.toMatch(/[\n\r\u2028\u2029]/);
  expect(JSON.parse(moved[1]).updates).toEqual(world.frame.updates());
});

test('CRLF, a byte order mark and blank lines change nothing', () => {
  const text = `\ufeff${lines.join('\r\n\r\n  \r\n')}\r\n\r\n`;
  for (const source of [text, text.split('\n'), `\ufeff\n${lines.join('\r')}`]) expect(play(source)).toEqual(whole);
});

test('a typed session needs no hashes or defaults', () => {
  const typed = [HEADER, JSON.stringify({ tick: 1, updates: [{ op: 'put', ...ball(7) }] })];
  expect(collect(replay(typed)).map(({ tick, size }) => [tick, size])).toEqual([
    [0, 0],
    [1, 1],
  ]);
});

test('the header keeps meta, with a typed grid as plain arrays', () => {
  const [header] = recorded({ meta: { grid: { costs: Float32Array.of(1, Infinity) } } });
  const meta = { grid: { costs: [1, null] } };
  expect(readSessionHeader(`\ufeff${header}\r`)).toEqual({ version: 2, dimension: 2, tick: 5, history: 3, meta });
  expect(() => readSessionHeader('my match')).toThrow(SessionError);
  const [bare] = recorded({ meta: { grid: Object.assign(Object.create(null), { costs: [1, Infinity] }) } });
  expect(readSessionHeader(bare).meta).toEqual(meta);
  expect(() => record({ meta: { started: new Map() } })).toThrow(/meta.*Map/);
});

test('cut at any character, every whole tick replays and a torn end is reported', () => {
  const text = lines.join('\n');
  for (let length = 1; length < text.length; length++) {
    const cut = text.slice(0, length).split('\n');
    const torn = !['', lines[cut.length - 1]].includes(cut.at(-1));
    const frames = play(cut);
    expect([...frames]).toEqual(whole.slice(0, cut.filter((line) => lines.includes(line)).length));
    expect([frames.error?.code, frames.error?.line]).toEqual(torn ? ['torn', cut.length] : [undefined, undefined]);
  }
});

test.each(
  [
    ['an edited position', lines.with(2, lines[2].replace('1.25', '1.26')), 'diverged', 3, /tick 7 differs/],
    ['an edited shape', lines.with(0, lines[0].replace('"radius":1', '"radius":2')), 'diverged', 1, /tick 5 differs/],
    ['an edited cast', lines.with(3, lines[3].replace('6.5', '6')), 'diverged', 4, /tick 8.*check/],
    ['an edited cast in the header', lines.with(0, lines[0].replace('first', 'last')), 'diverged', 1, /check/],
    ['edited data', lines.with(0, lines[0].replace('é', 'e')), 'diverged', 1, /tick 5.*check/],
    ['a rollback too far', [...lines, '{"tick":5,"rollback":4,"updates":[]}'], 'invalid', 5, /from 5 to 8/],
    [
      'the shape of nobody',
      [HEADER, '{"tick":1,"updates":[{"op":"set","id":1,"shapeOf":2}]}'],
      'invalid',
      2,
      /shapeOf names 2/,
    ],
    ['a lost line', lines.toSpliced(1, 1), 'invalid', 2, /tick must be 6.*not 7/],
    ['a broken line in the middle', lines.with(1, '{"tick":6,'), 'invalid', 2, /not valid JSON/],
    ['a bad update', lines.with(2, lines[2].replace('"a"', '"b"')), 'invalid', 3, /tick 7.*"b"/],
    ['a title above the header', ['My match', ...lines], 'invalid', 1, /JSON object, not "My match"/],
    ['no header', lines.slice(1), 'invalid', 1, /must start with its header/],
    ['two sessions', [...lines, '', ...lines], 'invalid', 6, /second session/],
    ['a newer version', [HEADER.replace('1', '3')], 'version', 1, /version 3.*upgrade/],
    ['another dimension', [HEADER.replace('}', ',"dimension":3}')], 'dimension', 1, /3D.*rx-spatial\/3d/],
    ['nothing', ['', ' '], 'invalid', 1, /empty/],
    ['numbers', [3], 'invalid', 1, /must be a string/],
    ['a document', ['{\\rtf1\\ansi'], 'invalid', 1, /not valid JSON/],
    ['a line past the limit', [HEADER, ' '.repeat(2 ** 28 + 1)], 'invalid', 2, /at most 268435456 characters/],
  ].map(([name, ...rest]) => [name, () => rest]),
)('%s gets a clear error', (_name, given) => {
  const [source, code, line, message] = given();
  const { error } = play(source);
  expect(error).toBeInstanceOf(SessionError);
  expect([error.code, error.line, error.message]).toEqual([code, line, expect.stringMatching(message)]);
});

describe('record fails', () => {
  const cycle = { friends: [] };
  cycle.friends.push(cycle);

  test.each([
    [{ hp: Number.NaN }, /data\.hp of "a" is NaN/],
    [{ bag: [1, undefined] }, /data\.bag\[1\] of "a" is undefined/],
    [{ seen: new Set() }, /data\.seen of "a" is an instance of Set/],
    [{ born: new Date(0) }, /instance of Date/],
    [{ act() {} }, /data\.act of "a" is a function/],
    [1n, /data of "a" is 1n/],
    [cycle, /cycle/],
  ])('on data that JSON cannot hold: %#', (data, message) => {
    const world = createWorld();
    const early = collect(world.frames$.pipe(record()));
    world.step();
    const late = collect(world.frames$.pipe(record()));
    expect(world.step(add(ball('a', 0, 0, { data }))).size).toBe(1);
    for (const { error } of [early, late]) expect(error.message).toMatch(message);
  });

  test('on a gap', () => {
    const frames$ = replay(lines).pipe(filter(({ tick }) => tick !== 6));
    expect(collect(frames$.pipe(record())).error.message).toMatch(/tick 7 came after 5/);
  });
});

describe('whatever is done to a session, it gives frames or a clear error', () => {
  const check = (source) => {
    const { error, completed } = play(source);
    if (completed) return;
    expect(error).toBeInstanceOf(SessionError);
    expect(error.message).toMatch(/^line \d+: /);
    expect(error.message).not.toMatch(/Cannot (read|destructure|convert)|is not (a function|iterable)|call stack/);
  };

  test('edits to its text', () => {
    const edit = fc.tuple(fc.nat(lines.join('\n').length), fc.nat(8), fc.stringMatching(/^[-{}[\]",:.e0-9\n]{0,3}$/));
    const apply = (text, [at, length, patch]) => text.slice(0, at) + patch + text.slice(at + length);
    const property = fc.property(fc.array(fc.noBias(edit), { maxLength: 3 }), (edits) =>
      check(edits.reduce(apply, lines.join('\n'))),
    );
    fc.assert(property, { numRuns: 1500 });
  });

  test('any value in place of any other', () => {
    const odd = fc.constantFrom(1e15, 1e308, -1, 2 ** 31, { length: 1e9 }, { toString: null }, '__proto__');
    const unhashed = lines.map((line) => JSON.stringify({ ...JSON.parse(line), hash: undefined }));
    let values = 0;
    for (const line of unhashed) JSON.parse(line, () => values++);
    const property = fc.property(fc.noBias(fc.nat(values - 1)), fc.oneof(fc.jsonValue(), odd), (place, value) => {
      let count = 0;
      check(
        unhashed.map((line) => JSON.stringify(JSON.parse(line, (_key, given) => (count++ === place ? value : given)))),
      );
    });
    fc.assert(property, { numRuns: 2500 });
  });
});

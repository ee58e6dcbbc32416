// Real recordings of people and football, through the converter and `npm start`.
import { readFileSync } from 'node:fs';
import { contacts, op, record, replay, sectorHits, spatialWorld } from 'rx-spatial';
import { connect, firstValueFrom, from, merge, toArray } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { npmRun, run, scratchFolder } from '../support/commands.ts';
import { hasShared, readShared, sharedPath } from '../support/shared.ts';

const { folder, path } = scratchFolder();
const all = (stream$) => firstValueFrom(stream$.pipe(toArray()));
const convert = (name, session, flags = []) =>
  run('examples/convert/main.ts', [sharedPath(`data/tracks/${name}`), path(session), ...flags]);

describe.skipIf(!hasShared)('real recordings', () => {
  test.each([
    ['students003.txt', [], 541, 434, 52, [1, 9.0499997139, 6.03809293275]],
    ['zara02/obsmat.txt', '--time 1 --id 2 --x 3 --y 5'.split(' '), 1052, 204, 18, [1, -2.647565, 5.08018]],
    ['040_c_56_h-.txt', [], 1657, 75, 75, [1, 2.1569, 2.659]],
    ['Real_vs_Barcelona_Calma.csv', [], 289, 22, 22, [0, 38.21762651123334, 15.961068441408756]],
  ])('%s is converted and replayed', async (name, flags, ticks, ids, most, [id, x, y]) => {
    const converted = await convert(name, 'real.jsonl', flags);
    expect(converted).toMatchObject({ status: 0, stderr: '' });
    expect(converted.stdout).toContain(`${ticks} ticks of ${ids} ids`);
    const [header] = readFileSync(path('real.jsonl'), 'utf8').split('\n');
    expect(JSON.parse(header).entities[0]).toMatchObject({ id, position: { x, y } });
    const { status, stdout } = await npmRun(folder, 'start', ['real.jsonl']);
    expect(status).toBe(0);
    expect(stdout).toContain(`Ticks     ${ticks} (0 to ${ticks - 1})\nEntities  at most ${most}\n`);
  });

  test('students003: contacts and hits equal a scan of the table, and the replay equals the live run', async () => {
    const RADIUS = 0.25;
    const rows = readShared('data/tracks/students003.txt')
      .trim()
      .split('\n')
      .map((line) => line.split('\t').map(Number));
    const crowds = [...new Set(rows.map(([time]) => time))].map((time) =>
      rows
        .filter((row) => row[0] === time)
        .map(([, id, x, y]) => ({ id, x, y }))
        .sort((a, b) => a.id - b.id),
    );
    const fanAt = (tick) => ({
      origin: { x: 7.5, y: 7 },
      direction: { x: Math.cos(tick / 7), y: Math.sin(tick / 7) },
      angle: 0.5 + (tick % 10) / 2,
      radius: 5,
    });
    const distanceToFan = ({ origin, direction, angle, radius }, { x, y }) => {
      const range = Math.hypot(x - origin.x, y - origin.y);
      const bearing = Math.acos(((x - origin.x) * direction.x + (y - origin.y) * direction.y) / range);
      const aside = Math.max(0, bearing - angle / 2);
      const along = range * Math.cos(aside);
      return Math.hypot(along - Math.min(Math.max(along, 0), radius), range * Math.sin(aside));
    };

    await convert('students003.txt', 'students.jsonl');
    const [header, ...later] = readFileSync(path('students.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const batches = [
      header.entities.map(({ id, shape, position }) => op.add(id, { shape, position })),
      ...later.map(({ updates }) => updates),
    ];
    const live$ = from(batches.map((batch, tick) => [...batch, op.cast('fan', fanAt(tick))])).pipe(spatialWorld());
    const eventsOf = (frames$) =>
      all(frames$.pipe(connect((shared$) => merge(shared$.pipe(sectorHits()), shared$.pipe(contacts())))));
    const events = await eventsOf(live$);

    let before = [];
    for (const [index, crowd] of crowds.entries()) {
      const own = events.filter(({ tick }) => tick === index + 1);
      const pairs = (type) => own.filter((event) => event.type === type).map(({ a, b }) => `${a.id} ${b.id}`);
      const touching = crowd.flatMap((a) =>
        crowd
          .filter((b) => a.id < b.id && Math.hypot(a.x - b.x, a.y - b.y) <= 2 * RADIUS)
          .map((b) => `${a.id} ${b.id}`),
      );
      expect(pairs('begin')).toEqual(touching.filter((pair) => !before.includes(pair)));
      expect(pairs('end')).toEqual(before.filter((pair) => !touching.includes(pair)));
      before = touching;

      const fan = fanAt(index);
      const range = ({ x, y }) => Math.hypot(x - fan.origin.x, y - fan.origin.y);
      const struck = crowd.filter((person) => distanceToFan(fan, person) <= RADIUS).sort((a, b) => range(a) - range(b));
      expect(own[0].hits.map(({ entity }) => entity.id)).toEqual(struck.map(({ id }) => id));
    }
    expect(events.filter(({ type }) => type === 'begin').length).toBeGreaterThan(300);
    expect(events.flatMap(({ hits = [] }) => hits).length).toBeGreaterThan(3000);
    expect(await eventsOf(replay(await all(live$.pipe(record()))))).toEqual(events);
  });
});

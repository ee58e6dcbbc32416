// The 3D world, with its index, pair cache and history, against plain functions run over every entity.
import fc from 'fast-check';
import {
  collide,
  contacts,
  createWorld,
  distance,
  op,
  overlaps,
  record,
  replay,
  sectorOverlaps,
  watch,
} from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { shapeCast3 } from '../../lib/geometry3/dispatch.ts';
import { readBody3 } from '../../lib/geometry3/shapes/placed.ts';
import { add, body, box, KINDS, minus, pointAt, sphere, vec } from '../lib/geometry3/solids.ts';
import { boxTriangles, meshOf, terrain } from '../lib/geometry3/surface/meshes.ts';
import { runs } from '../support/runs.ts';
import { swarm3 } from '../support/scenes.ts';
import { idsOf } from '../support/world.ts';

const SURFACES = [meshOf(boxTriangles(vec(4, 2, 6), vec(1, 0, 0))), terrain(4, 2, (x, z) => (x * z) % 3)];

const pairsOf = (entities) =>
  entities.flatMap((a) => entities.filter((b) => a.id < b.id && overlaps(a, b)).map((b) => `${a.id} ${b.id}`));

/** The pairs that a stream's events say are touching. */
function openPairs(frames$) {
  const open = new Set();
  frames$.pipe(contacts()).subscribe(({ type, a, b }) => {
    const key = `${a.id} ${b.id}`;
    expect(open.has(key)).toBe(type === 'end');
    if (!open.delete(key)) open.add(key);
  });
  return open;
}

function checkQueries(view, { probe, sector, to }) {
  const all = view.entities();
  const point = pointAt(probe.position);
  expect(idsOf(view.overlapping(probe))).toEqual(idsOf(all.filter((entity) => overlaps(probe, entity))));
  expect(idsOf(view.inSector(sector))).toEqual(idsOf(all.filter((entity) => sectorOverlaps(sector, entity))));
  const ball = body(sphere(sector.radius), to);
  expect(idsOf(view.inCircle(to, sector.radius))).toEqual(idsOf(all.filter((entity) => overlaps(ball, entity))));
  const neighbors = all.map((entity) => ({ entity, distance: distance(point, entity) }));
  expect(view.nearest(probe.position, 3)).toEqual(neighbors.sort((a, b) => a.distance - b.distance).slice(0, 3));

  const { x, y, z } = minus(to, probe.position);
  const scan = (mover) =>
    all
      .map((entity) => [entity.id, shapeCast3(readBody3(mover, 'a'), [x, y, z], readBody3(entity, 'b'))?.fraction])
      .filter(([, fraction]) => fraction !== undefined)
      .sort((a, b) => a[1] - b[1]);
  const found = (hits) => hits.map(({ entity, fraction }) => [entity.id, fraction]);
  expect(found(view.sweep(probe, to))).toEqual(scan(probe));
  expect(found(view.raycastAll(probe.position, to))).toEqual(scan(point));
  expect(view.raycast(probe.position, to)?.entity.id).toBe(scan(point)[0]?.[0]);
}

describe.each(KINDS)('on %s', (_, any) => {
  const id = fc.integer({ min: 0, max: 14 });
  const slender = any.body(5).map((placed) => ({ ...placed, shape: box(14, 1, 0.5) }));
  const surface = fc.tuple(any.body(5), fc.constantFrom(...SURFACES)).map(([placed, shape]) => ({ ...placed, shape }));
  /** Each makes an update from the entity as it stands, if it does. */
  const change = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.oneof(any.body(5), any.body(5), slender, surface).map((placed) => () => ({ op: 'put', ...placed })),
    },
    {
      weight: 4,
      arbitrary: any.point(1).map((way) => (now) => now && { op: 'set', position: add(now.position, way, 0.25) }),
    },
    { weight: 2, arbitrary: any.rotation.map((rotation) => (now) => now && { op: 'set', rotation }) },
    { weight: 1, arbitrary: any.shape.map((shape) => (now) => now && { op: 'set', shape }) },
    { weight: 1, arbitrary: fc.constant(() => ({ op: 'remove' })) },
  );
  const tick = fc.record({
    changes: fc.uniqueArray(fc.tuple(id, change), { selector: ([key]) => key, maxLength: 15, size: 'max' }),
    probe: any.body(5),
    sector: any.sector,
    to: any.point(6),
  });

  it('every query, contact and zone equals a linear scan, now, in the past and in a replay', () => {
    const property = fc.property(fc.array(tick, { minLength: 10, maxLength: 14 }), any.sector, (ticks, zone) => {
      const world = createWorld({ history: 3 });
      const model = new Map();
      const open = openPairs(world.frames$);
      const inside = new Set();
      const [lines, touching] = [[], []];
      world.frames$.pipe(watch(zone)).subscribe(({ entity }) => inside.delete(entity.id) || inside.add(entity.id));
      world.frames$.pipe(record()).subscribe((line) => lines.push(line));
      for (const asked of ticks) {
        const updates = asked.changes
          .map(([id, make]) => ({ id, ...make(model.get(id)) }))
          .filter((update) => update.op);
        for (const { op: kind, ...fields } of updates) {
          if (kind === 'remove') model.delete(fields.id);
          else model.set(fields.id, { ...model.get(fields.id), ...fields });
        }
        const frame = world.step([...updates, op.cast('skill', asked.sector)]);
        const all = [...model.values()].sort((a, b) => a.id - b.id);
        expect(frame.rejected).toEqual([]);
        expect(frame.entities()).toMatchObject(JSON.parse(JSON.stringify(all)));
        expect(open).toEqual(new Set(pairsOf(all)));
        for (const { a, b, ...contact } of frame.contacts()) expect(contact).toEqual(collide(a, b));
        expect(inside).toEqual(new Set(idsOf(all.filter((entity) => sectorOverlaps(zone, entity)))));
        const hit = frame.hits(frame.casts[0]).hits.map(({ entity }) => entity.id);
        expect(new Set(hit)).toEqual(new Set(idsOf(frame.inSector(asked.sector))));
        checkQueries(frame, asked);
        if (frame.tick > 3) for (const ago of [2, 1.25]) checkQueries(frame.at(frame.tick - ago), asked);
        touching.push(frame.contacts());
      }
      const replayed = [];
      replay(lines).subscribe({
        next: (frame) => replayed.push(frame.contacts()),
        error: (error) => replayed.push(error),
      });
      expect(replayed).toEqual(touching);
    });
    fc.assert(property, runs(25));
  });
});

it('skipping pairs by their gap misses no contact in a tumbling swarm', () => {
  const scene = swarm3({ count: 60 });
  const world = createWorld({ initial: scene.bodies });
  const open = openPairs(world.frames$);
  const ever = new Set();
  for (let tick = 0; tick < 120; tick++) {
    const bodies = scene.step();
    world.step(bodies.map(({ id, position, rotation }) => op.set(id, { position, rotation })));
    expect(open).toEqual(new Set(pairsOf(bodies)));
    for (const pair of open) ever.add(pair);
  }
  expect(ever.size).toBeGreaterThan(40);
});

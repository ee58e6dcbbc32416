import fc from 'fast-check';
import { computeFlowField, createWorld, flowFields, spatialWorld } from 'rx-spatial';
import { filter, from, take } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import {
  centersOf,
  disagreements,
  grids,
  LAYOUTS,
  reachedBy,
  slowDistances,
  withClearance,
} from '../lib/navigation/flow/oracle.ts';
import { body, box, circle, FLOATS, float, POINT, vec } from '../support/geometry.ts';
import { runs, SEED } from '../support/runs.ts';
import { random } from '../support/scenes.ts';

const [WALL, SWAMP, BASE, UNIT] = [1, 2, 4, 8];
const at = (column, row) => vec(column + 0.5, row + 0.5);
const block = (id, column, row, layer = WALL) => ({
  op: 'put',
  id,
  shape: box(1, 1),
  position: at(column, row),
  layer,
});
const bits = (numbers) => Buffer.from(numbers.buffer).toString('base64');

function follow(options, keep = () => true) {
  // Random scripts also set ids that are absent.
  const world = createWorld({ onRejected: () => {} });
  const events = [];
  world.frames$.pipe(filter(keep), flowFields(options)).subscribe((event) => events.push(event));
  return { world, events, latest: () => events.at(-1).field };
}

const corridor = { grid: { width: 5, height: 3, diagonals: false }, goals: [at(4, 0)], obstacles: WALL };

test('a new field arrives when walls come and go, and earlier ones stay as they were', () => {
  const { world, events } = follow(corridor);
  world.step();
  world.step([block('a', 2, 0), block('b', 2, 1)]);
  world.step();
  world.step(['a', 'b'].map((id) => ({ op: 'remove', id })));
  expect(events.map(({ tick, field }) => `${tick}: ${field.distanceAt(at(0, 0))}`)).toEqual(['1: 4', '2: 8', '4: 4']);
});

test('nothing arrives unless a cell changes', () => {
  const { world, events } = follow(corridor);
  world.step([{ ...block('rock', 2, 0), shape: circle(0.2) }]);
  world.step([{ op: 'set', id: 'rock', position: vec(2.6, 0.4) }]);
  world.step([{ op: 'set', id: 'rock', data: { hp: 3 } }, block('unit', 1, 1, UNIT), block('far', 50, 50)]);
  world.step([block('twin', 2, 0)]);
  world.step([{ op: 'remove', id: 'rock' }]);
  world.step([{ op: 'remove', id: 'twin' }, block('twin', 2, 0)]);
  expect(events).toHaveLength(1);
  world.step([{ op: 'set', id: 'twin', layer: UNIT }]);
  expect(events.map(({ field }) => field.costAt(at(2, 0)))).toEqual([Infinity, 1]);
});

test('a tower may cover the goal, and go again', () => {
  const { world, latest } = follow(corridor);
  world.step([block('tower', 4, 0)]);
  expect(latest().distances().some(Number.isFinite)).toBe(false);
  world.step([{ op: 'remove', id: 'tower' }]);
  expect(latest().distanceAt(at(0, 0))).toBe(4);
});

test('entities raise costs while they are there, and the highest counts', () => {
  const costs = [
    { mask: SWAMP, cost: ({ data }) => data.depth },
    { mask: WALL, cost: 5, range: 0.5 },
  ];
  const { world, latest } = follow({
    grid: { width: 6, height: 1, costs: [1, 1, 1, 1, 1, 7] },
    goals: [],
    obstacles: WALL,
    costs,
  });
  const row = () => [...latest().costs()];
  world.step([
    { op: 'add', id: 'bog', shape: box(4, 1), position: vec(4, 0.5), layer: SWAMP, data: { depth: 3 } },
    block('tower', 1, 0),
  ]);
  expect(row()).toEqual([5, Infinity, 5, 3, 3, 7]);
  world.step([{ op: 'set', id: 'bog', data: { depth: 6 } }]);
  expect(row()).toEqual([5, Infinity, 6, 6, 6, 7]);
  world.step(['bog', 'tower'].map((id) => ({ op: 'remove', id })));
  expect(row()).toEqual([1, 1, 1, 1, 1, 7]);
});

test('a goal follows its entity in any layer, and waits while that is absent', () => {
  const { world, events } = follow({ grid: { width: 5, height: 1 }, goals: [{ entity: 0 }] });
  world.step();
  world.step([{ op: 'add', id: 0, shape: POINT, position: at(4, 0), layer: 0 }]);
  world.step([{ op: 'set', id: 0, position: vec(4.7, 0.2) }]);
  world.step([{ op: 'set', id: 0, position: at(2, 0) }]);
  world.step([{ op: 'remove', id: 0 }]);
  expect(events.map(({ field }) => field.distanceAt(at(0, 0)))).toEqual([Infinity, 4, 2, Infinity]);
});

test('a range lets units gather round a goal that is an obstacle too', () => {
  const { world, latest } = follow({
    grid: { width: 5, height: 1 },
    goals: [{ mask: BASE, range: 1 }],
    obstacles: BASE,
  });
  world.step([block('keep', 3, 0, BASE)]);
  expect([...latest().distances()]).toEqual([2, 1, 0, Infinity, 0]);
});

test('an entity given as a goal is a region that stays put', () => {
  const hero = createWorld()
    .step([block('hero', 1, 0)])
    .get('hero');
  const { world, latest } = follow({ grid: { width: 3, height: 1 }, goals: [hero] });
  world.step([block('hero', 2, 0)]);
  expect([...latest().distances()]).toEqual([1, 0, 1]);
});

test('each subscription has its own state, and the options are copied at once', () => {
  const options = { ...corridor, grid: { width: 5, height: 1, costs: [1, 1, 1, 1, 1] }, goals: [at(4, 0)] };
  const fields$ = from([[], [block('a', 2, 0)]]).pipe(spatialWorld(), flowFields(options));
  options.grid.costs.fill(9);
  options.goals[0].x = 0;
  const seen = [];
  for (const count of [2, 1, 2])
    fields$.pipe(take(count)).subscribe(({ field }) => seen.push(field.distanceAt(at(0, 0))));
  expect(seen).toEqual([4, Infinity, 4, 4, Infinity]);
});

test('bad options are refused at once, and a bad cost ends the stream with the entity named', () => {
  expect(() => flowFields({ ...corridor, obstacles: [] })).toThrow('obstacles must be a set of 32 bits');
  expect(() => flowFields({ ...corridor, goals: [{ entity: undefined }] })).toThrow('goals[0].entity is missing');
  expect(() => flowFields({ ...corridor, goals: [{ entity: 1, mask: 1 }] })).toThrow('not both');
  expect(() => flowFields({ ...corridor, costs: [{ mask: 2, cost: 0 }] })).toThrow('costs[0].cost must be a positive');
  const error = vi.fn();
  const operator = flowFields({ ...corridor, costs: [{ mask: SWAMP, cost: () => NaN }] });
  from([[block('bog', 0, 0, SWAMP)]])
    .pipe(spatialWorld(), operator)
    .subscribe({ error });
  expect(error.mock.calls[0][0].message).toContain('costs[0].cost of entity "bog"');
});

/** The field that a frame should have, computed afresh. */
function freshField({ grid, goals: [fixed], clearance }, frame) {
  const goals = [fixed, ...frame.entities({ mask: BASE }), ...frame.entities({ where: ({ id }) => id === 0 })];
  const costs = frame.entities({ mask: SWAMP }).map((entity) => ({ ...entity, cost: entity.data }));
  const obstacles = frame.entities({ mask: WALL });
  return { goals, costs, obstacles, field: computeFlowField(grid, goals, { obstacles, costs, clearance }) };
}

const optionsFor = (grid, goal, clearance) => ({
  grid,
  clearance,
  goals: [goal, { mask: BASE }, { entity: 0 }],
  obstacles: WALL,
  costs: [{ mask: SWAMP, cost: ({ data }) => data }],
});

describe.each(LAYOUTS)('on a grid of %o', (layout) => {
  const id = fc.integer({ min: 0, max: 5 });
  const position = fc.record({ x: float(0.01, 9), y: float(0.01, 9) });
  const shape = fc.oneof(float(0.1, 1).map(circle), fc.constant(box(1, 2)), FLOATS.shape);
  const layer = fc.constantFrom(WALL, WALL, WALL, SWAMP, SWAMP, BASE, UNIT, WALL | BASE, SWAMP | BASE);
  const data = fc.constantFrom(0.5, 2.3, 3, 1e6, Infinity);
  const update = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.record({ op: fc.constant('put'), id, shape, position, angle: FLOATS.angle, layer, data }),
    },
    fc.record({ op: fc.constant('remove'), id }),
    fc.record({ op: fc.constant('set'), id, position, layer, data }, { requiredKeys: ['op', 'id'] }),
  );
  const ticks = fc.array(fc.record({ updates: fc.array(fc.noBias(update), { maxLength: 3 }), skip: fc.nat(4) }), {
    minLength: 3,
    maxLength: 9,
  });
  const anyGrid = fc.oneof(
    grids(layout),
    grids(layout, fc.constant(1)),
    grids(layout, fc.constantFrom(1e-3, 0.7, 1e6)),
  );

  test('after any changes and gaps, a field equals a fresh one and a plain Dijkstra', () => {
    const property = fc.property(anyGrid, fc.constantFrom(0, 0, 0.6, 1.3), ticks, (grid, clearance, script) => {
      const options = optionsFor(grid, centersOf(grid)[0], clearance);
      const kept = ({ tick }) => script[tick - 1].skip > 0;
      const { world, events, latest } = follow(options, kept);
      const expectations = [];
      for (const { updates } of script) {
        const frame = world.step(updates);
        if (!kept(frame)) continue;
        const { field, goals, costs, obstacles } = freshField(options, frame);
        expectations.push([latest(), field]);

        const raised = [...grid.costs];
        for (const zone of [...costs, ...obstacles.map((obstacle) => ({ ...obstacle, cost: Infinity }))]) {
          for (const [cell, reached] of reachedBy(grid, zone).entries()) {
            if (reached) raised[cell] = Math.max(raised[cell], zone.cost);
          }
        }
        const goalCells = goals
          .slice(1)
          .flatMap((goal) => reachedBy(grid, goal).flatMap((yes, cell) => (yes ? [cell] : [])));
        const open = withClearance({ ...grid, costs: raised }, clearance);
        expect(disagreements(latest().distances(), slowDistances({ ...grid, costs: open }, [0, ...goalCells]))).toEqual(
          [],
        );
      }
      // Last, so that a later repair that wrote to an earlier field would show.
      const tables = (field) => [field.distances(), field.directions(), field.costs()].map(bits);
      for (const [repaired, fresh] of expectations) expect(tables(repaired)).toEqual(tables(fresh));
      expect(events.length).toBeLessThanOrEqual(expectations.length);
    });
    fc.assert(property, runs(40));
  });

  test.each([
    ['one cost', [1], 0],
    ['clearance', [1, 1, 3], 0.9],
    ['fractional costs', [0.1, 0.3, 1.7], 0],
    ['costs at both limits', [1e-15, 1e-15, 1e15], 0],
  ])('a long run of repairs on a larger grid stays equal bit for bit, with %s', (_, choices, clearance) => {
    const next = random(SEED);
    const pick = (list) => list[Math.floor(next() * list.length)];
    const costs = Array.from({ length: 90 * 70 }, () => (next() < 0.01 ? Infinity : pick(choices)));
    const options = optionsFor({ ...layout, width: 90, height: 70, costs }, vec(30, 30), clearance);
    const { world, latest } = follow(options);
    const pairs = Array.from({ length: 120 }, () => {
      const id = Math.floor(next() * 25);
      const placed = body(pick([box(3, 3), box(30, 1), circle(1)]), 80 * next(), 70 * next(), pick([0, 1]));
      const layer = pick([WALL, WALL, WALL, WALL, SWAMP, SWAMP, BASE]);
      const frame = world.step([next() < 0.3 ? { op: 'remove', id } : { op: 'put', id, ...placed, layer, data: 2.5 }]);
      return [latest(), freshField(options, frame).field];
    });
    const same = (a, b) => bits(a.distances()) === bits(b.distances()) && bits(a.costs()) === bits(b.costs());
    expect(pairs.findIndex(([repaired, fresh]) => !same(repaired, fresh))).toBe(-1);
  });
});

test('fields share what a repair did not change', () => {
  const { world, events } = follow({ grid: { width: 500, height: 500 }, goals: [at(0, 0)], obstacles: WALL });
  world.step();
  const used = () => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  const before = used();
  for (let tower = 0; tower < 200; tower++) world.step([block('tower', 300 + tower, 100)]);
  const wholeCopies = 200 * 500 * 500 * 8;
  expect(events).toHaveLength(201);
  expect(used() - before).toBeLessThan(wholeCopies / 10);
});

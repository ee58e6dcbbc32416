// The checkers of `flowFields` and `steer`. Both start from a field that is computed afresh for each frame.
import { ok, deepStrictEqual as same } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { computeFlowField, findPath } from 'rx-spatial';
import { emptyState } from '../../lib/navigation/steering/memory.ts';
import { readSteeringOptions } from '../../lib/navigation/steering/options.ts';
import { restoreCrowd } from '../../lib/navigation/steering/save.ts';
import { Steering } from '../../lib/navigation/steering/steering.ts';
import { body, coreOf, lengthBetween, POINT, slowDistance } from '../support/geometry.ts';

const ROUNDING = 1e-8;

const measure = (option, entity) => (typeof option === 'function' ? option(entity) : option);
const lengthOf = ({ x, y }) => Math.sqrt(x * x + y * y);

function boundingRadius({ shape }) {
  const { corners, radius } = coreOf(body(shape));
  return Math.max(...corners.map(lengthOf)) + radius;
}

/** Returns a check of an operator's field at a tick, which in turn returns the fresh field. */
function fieldChecker(model, { grid, goals, obstacles, costs = [], clearance, smooth }) {
  let before;
  return (field, tick, mayBeNew = false) => {
    const scan = model.at(tick);
    const targets = goals.flatMap((goal) => {
      if ('entity' in goal) return scan.get(goal.entity) ?? [];
      return 'mask' in goal ? scan.entities(goal) : goal;
    });
    const zones = costs.flatMap(({ mask, cost, range }) =>
      scan.entities({ mask }).map((entity) => ({ ...entity, cost: measure(cost, entity), range })),
    );
    const options = { obstacles: scan.entities({ mask: obstacles }), costs: zones, clearance, smooth };
    const fresh = computeFlowField(grid, targets, options);
    same([field.distances(), field.costs()], [fresh.distances(), fresh.costs()]);

    const corners = [0, 1].map((far) =>
      fresh.centerOf({ column: far * (grid.width - 1), row: far * (grid.height - 1) }),
    );
    same(findPath(field, ...corners, { nearest: true }), findPath(fresh, ...corners, { nearest: true }));

    // On a bare grid no goal is hidden under an obstacle.
    const goalCells = computeFlowField({ ...grid, costs: undefined }, targets)
      .distances()
      .map((distance) => distance === 0);
    const cells = [fresh.costs(), goalCells];
    const unchanged = isDeepStrictEqual(cells, before?.cells);
    if (!mayBeNew) same(field === before?.field, unchanged, 'a field is new exactly when a cost or a goal has changed');
    before = { field, cells };
    return fresh;
  };
}

export function checkFields(model, options) {
  const checkField = fieldChecker(model, options);
  let latest;
  return ([event, ...more], tick) => {
    same([event?.tick ?? tick, more], [tick, []]);
    ok(!event || event.field !== latest);
    latest = event?.field ?? latest;
    checkField(latest, tick);
  };
}

/** What the manual promises of a step, judged without the library's avoidance. */
function checkPromises(walkers, field, isInWall, { timeStep, avoidance }) {
  for (const { from, to, maxSpeed } of walkers) {
    ok(lengthBetween(from, to) <= maxSpeed * timeStep + ROUNDING, 'too fast');
  }
  const free = walkers.filter(({ from }) => field.costAt(from) < Infinity);
  for (const [index, one] of free.entries()) {
    ok(!isInWall(one.to) || isInWall(one.from), 'walked into a wall');
    for (const other of avoidance === 'push' ? [] : free.slice(0, index)) {
      const least = Math.min(lengthBetween(one.from, other.from), 0.995 * (one.radius + other.radius));
      ok(lengthBetween(one.to, other.to) >= least - ROUNDING, 'walked into another');
    }
  }
}

/**
 * Each step must equal that of a new operator that has only the last event's save and the model's entities, so neither a
 * cache nor an undone tick can have any effect.
 */
export function checkSteer(model, options) {
  const clearance = options.clearance === 'radius' ? 0 : options.clearance;
  const checkField = fieldChecker(model, { smooth: true, ...options, clearance });
  const checked = readSteeringOptions(options);
  let state = emptyState();
  return ([{ field, fieldOf, save, ...event }, ...more], tick, _last, _completed, afterRollback) => {
    // A crowd's fields are made on demand, each from the last one made, which may be that of an undone tick.
    const fresh = checkField(field, tick, afterRollback);
    const scan = model.at(tick);
    const { updates, arrived, settled, stranded } = new Steering(checked).step(state, scan, false, () => {});
    same([event, more], [{ tick, updates, arrived, settled, stranded }, []]);
    state = restoreCrowd(JSON.parse(JSON.stringify(save())), checked.field.lattice);

    const solids = scan.entities({ mask: options.obstacles });
    const isInShape = ({ x, y }) => solids.some((solid) => slowDistance(body(POINT, x, y), solid) === 0);
    const isInWall = (point) => (options.walls === 'shapes' ? isInShape(point) : fresh.costAt(point) === Infinity);
    const agents = scan.entities({ mask: options.agents }).filter(({ attach }) => !attach);
    const walkers = agents.map((entity) => ({
      from: entity.position,
      to: updates.find(({ id }) => id === entity.id)?.position ?? entity.position,
      radius: measure(options.radius ?? boundingRadius, entity),
      maxSpeed: options.orders?.(entity) === 'hold' ? 0 : measure(options.maxSpeed, entity),
    }));
    checkPromises(walkers, fresh, isInWall, options);
    for (const entity of agents.filter((agent) => options.orders?.(agent) === undefined)) {
      if (options.clearance !== 'radius') same(fieldOf(entity.id), field);
      if (fresh.distanceAt(entity.position) === 0) ok(arrived.includes(entity), 'on a goal, but not arrived');
      const fits = options.clearance !== 'radius' && fresh.distanceAt(entity.position) < Infinity;
      if (fits) ok(!stranded.includes(entity), 'stranded, though the field has a way');
    }
  };
}

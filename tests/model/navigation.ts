// The checkers of `flowFields` and `steer`. Both start from a field that is computed afresh for each frame.
import { ok, deepStrictEqual as same } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { computeFlowField, findPath } from 'rx-spatial';
import { readGrid } from '../../lib/geometry2/grid/read-grid.ts';
import { biasOf, Crowd } from '../../lib/navigation/crowd/crowd.ts';
import { FieldFollower } from '../../lib/navigation/crowd/field-follower.ts';
import { chooseVelocities } from '../../lib/navigation/crowd/orca.ts';
import { readSettings } from '../../lib/navigation/crowd/settings.ts';
import { settle } from '../../lib/navigation/crowd/settling.ts';
import { body, coreOf, lengthBetween, vec } from '../support/geometry.ts';
import { lifeOf } from './world.ts';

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
  return (field, tick) => {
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
    same(field === before?.field, unchanged, 'a field is new exactly when a cost or a goal has changed');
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

/**
 * One step of a crowd. It shares the geometry of a step with the library, but builds all of that anew, so nothing
 * carries over except what the walkers hold.
 */
function stepAfresh(walkers, field, options) {
  const { timeStep } = options;
  const guide = new FieldFollower(readGrid(options.grid), field);
  const crowd = new Crowd(walkers.length);
  crowd.deadZone = 0.01;
  for (const [row, walker] of walkers.entries()) {
    const { entity, radius, maxSpeed, serial } = walker;
    const velocity = maxSpeed > 0 ? walker.velocity : vec(0, 0);
    const footing = guide.walls.startOf(entity.position);
    const columns = { ...footing, radius, maxSpeed, velocityX: velocity.x, velocityY: velocity.y };
    for (const [name, value] of Object.entries(columns)) crowd[name][row] = value;
    walker.sample = guide.sampleAt(footing);
    crowd.bias[row] = biasOf(serial);
    crowd.ignoresOthers[row] = field.costAt(entity.position) === Infinity && lengthOf(walker.sample.direction) > 0;
  }
  settle(crowd, walkers, field.grid.cellSize, timeStep);
  for (const [row, { sample, drive, radius, maxSpeed }] of walkers.entries()) {
    const left = sample.distance / sample.cost;
    const braking = Math.max(radius, maxSpeed * timeStep);
    const speed = drive * maxSpeed * (left < braking ? left / braking : 1);
    crowd.prefer(row, sample.direction.x * speed, sample.direction.y * speed);
  }
  chooseVelocities(crowd, readSettings(options), guide.walls);
  return walkers.map((walker, row) => {
    const velocity = vec(crowd.newX[row], crowd.newY[row]);
    const to = vec(crowd.x[row] + velocity.x * timeStep, crowd.y[row] + velocity.y * timeStep);
    return { ...walker, velocity, from: walker.entity.position, to };
  });
}

/** What the manual promises of a step, judged without the library's avoidance. */
function checkPromises(walkers, field, { timeStep }) {
  for (const { from, to, maxSpeed } of walkers)
    ok(lengthBetween(from, to) <= maxSpeed * timeStep + ROUNDING, 'too fast');
  const free = walkers.filter(({ from }) => field.costAt(from) < Infinity);
  for (const [index, one] of free.entries()) {
    ok(field.costAt(one.to) < Infinity, 'walked into a wall');
    for (const other of free.slice(0, index)) {
      const least = Math.min(lengthBetween(one.from, other.from), 0.995 * (one.radius + other.radius));
      ok(lengthBetween(one.to, other.to) >= least - ROUNDING, 'walked into another');
    }
  }
}

/** A walker is remembered for as long as the same life is an agent in every frame that the operator sees. */
export function checkSteer(model, options) {
  const checkField = fieldChecker(model, { smooth: true, ...options });
  let walkers = [];
  let serial = 0;
  const walkerOf = (entity) => ({
    ...(walkers.find((walker) => lifeOf(walker.entity) === lifeOf(entity)) ?? {
      serial: serial++,
      velocity: vec(0, 0),
      drive: 1,
      anchored: false,
    }),
    entity,
    radius: measure(options.radius ?? boundingRadius, entity),
    maxSpeed: measure(options.maxSpeed, entity),
  });
  return ([{ field, ...event }, ...more], tick) => {
    const fresh = checkField(field, tick);
    const agents = model.at(tick).entities({ mask: options.agents });
    walkers = stepAfresh(agents.map(walkerOf), fresh, options);
    same(more, []);
    same(event, {
      tick,
      updates: walkers
        .filter(({ velocity }) => velocity.x !== 0 || velocity.y !== 0)
        .map(({ entity, to }) => ({ op: 'set', id: entity.id, position: to })),
      arrived: agents.filter(({ position }) => fresh.distanceAt(position) === 0),
      settled: walkers.filter(({ drive }) => drive === 0).map(({ entity }) => entity),
    });
    checkPromises(walkers, fresh, options);
  };
}

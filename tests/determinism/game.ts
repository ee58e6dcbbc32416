// One long game in each dimension that uses every feature. It runs in any engine, so its own input is made by
// arithmetic alone.
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { filter, startWith } from 'rxjs';
import { random } from '../support/scenes.ts';

const [UNIT, WALL, SHOT, EYE, CREEP] = [1, 2, 4, 8, 16];
const SIDE = 40;
const UNITS = 60;
const HISTORY = 4;

export function plane(next) {
  const point = (scale, shift = 0) => ({ x: (next() + shift) * scale, y: (next() + shift) * scale });
  const corners = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : { x, y: numbers[at + 1] }));
  const shapes = [
    { type: 'point' },
    { type: 'circle', radius: 0.7 },
    { type: 'box', width: 2, height: 1.1 },
    { type: 'capsule', length: 2, radius: 0.4 },
    { type: 'segment', from: { x: -1, y: 0.2 }, to: { x: 1.3, y: 0.4 } },
    { type: 'polygon', points: corners(0, 0, 2, 0, 2, 0.7, 0.7, 0.7, 0.7, 2, 0, 2) },
    { type: 'polygon', points: corners(-1, -0.6, 1, -0.8, 1.2, 0.5, -0.1, 1.1) },
  ];
  const sector = (origin) =>
    next() < 0.5
      ? { origin, direction: point(1, -0.5), angle: 6 * next(), radius: 9, innerRadius: next() }
      : { origin, from: point(1, -0.5), to: point(1, -0.5), radius: 7 };
  return {
    library: flat,
    point,
    shapes,
    sector,
    turn: () => ({ angle: 20 * next() - 10 }),
    sight: { blockedBy: WALL },
  };
}

export function volume(next) {
  const point = (scale, shift = 0) => ({
    x: (next() + shift) * scale,
    y: ((next() + shift) * scale) / 4,
    z: (next() + shift) * scale,
  });
  const shapes = [
    { type: 'sphere', radius: 1.2 },
    { type: 'box', width: 3, height: 2, depth: 1.5 },
    { type: 'capsule', length: 3, radius: 0.7 },
    { type: 'hull', points: Array.from({ length: 14 }, () => point(5, -0.5)) },
  ];
  const sector = (origin) => ({
    origin,
    direction: point(1, -0.5),
    angle: 6 * next(),
    radius: 9,
    ...(next() < 0.5 && { height: 3 }),
  });
  return {
    library: solid,
    point,
    shapes,
    sector,
    turn: () => ({ rotation: { ...point(2, -0.5), w: next() } }),
    sight: {},
  };
}

export const sum = (a, b) => Object.fromEntries(Object.keys(a).map((axis) => [axis, a[axis] + b[axis]]));

function updatesAfter(frame, { library: { op }, point, shapes, sector, turn, sight }, next) {
  const { tick } = frame;
  const someone = () => Math.floor(next() * UNITS);
  const walkers = frame.entities({ mask: UNIT, where: ({ id }) => id % 6 === tick % 6 });
  const rows = [someone(), someone()].map((id) => ({ id, ...sum(frame.get(id).position, point(1, -0.5)) }));
  const [ids, xs, ys, zs] = ['id', 'x', 'y', 'z'].map((key) => rows.map((row) => row[key]));
  const [shot, changeling] = [`shot ${tick % 4}`, someone()];
  return [
    ...walkers.map(({ id, position }) => op.set(id, { position: sum(position, point(2, -0.5)), ...turn() })),
    op.move(ids, { xs, ys, zs }),
    op.set(someone(), { position: point(SIDE), teleport: true }),
    op.set(changeling, { shape: shapes[tick % shapes.length], mask: tick % 5 ? ~0 : WALL }),
    op.edit(someone(), (data) => data.hp--),
    op.put(shot, { shape: shapes[0], position: point(SIDE), layer: SHOT, continuous: true }),
    ...(tick % 7 === 0 ? [op.remove(shot), op.set('gate', { position: point(SIDE), ...turn() })] : []),
    op.cast(tick, sector(point(1)), { anchor: someone(), at: tick + 1 - 6 * next(), ...sight, data: { damage: 3 } }),
    op.cast('far', sector(point(SIDE)), { mask: UNIT, exclude: [0, 1] }),
    op.set('nobody', { position: point(1) }),
  ];
}

function ask(frame, { library, point, shapes, sector, turn, sight }, emit) {
  const view = frame.at(Math.max(0, frame.tick - 1.3));
  const probe = (position) => ({ shape: shapes[frame.tick % shapes.length], position, ...turn() });
  const [from, to, fan] = [point(SIDE), point(SIDE), sector(point(SIDE))];
  emit([view.overlapping(probe(from)), view.inCircle(to, 3), view.inSector(fan, sight), view.nearest(from, 3)]);
  emit([view.raycast(from, to), view.raycastAll(to, from), view.sweep(probe(from), to)]);
  const [a, b] = [probe(point(2)), { ...frame.get(frame.tick % UNITS), position: point(2) }];
  emit([library.distance(a, b), ...['auto', 'gjk', 'sat'].map((method) => library.collide(a, b, { method }))]);
  if (library !== flat) return;
  emit([view.moveAndSlide(probe(from), to, { mask: WALL }), view.visibleRegion(fan, sight)]);
  emit(view.inSector(fan, { ...sight, cover: 'center' }));
  const positions = frame.entities().map(({ position }) => position);
  const [xs, ys] = ['x', 'y'].map((axis) => Float64Array.from(positions, (position) => position[axis]));
  emit([flat.enclosingCircle(positions), flat.pointsInSector(fan, xs, ys), flat.latticeInSector(fan, 20, 20)]);
  const agents = positions
    .slice(0, 20)
    .map((position) => ({ position, preferredVelocity: point(2, -0.5), radius: 2, maxSpeed: 1 }));
  emit(flat.avoid(agents, { timeStep: 0.2, obstacles: frame.entities({ mask: WALL }) }));
}

function addFields(world, { point }, emit) {
  const costs = Array.from({ length: SIDE * SIDE }, (_, cell) => (cell % 97 < 3 ? Infinity : 1 + (cell % 3) / 7));
  const grid = { width: SIDE, height: SIDE, costs };
  const shape = { type: 'circle', radius: 0.3 };
  world.enqueue(flat.wallsFromTiles(grid, { layer: WALL }).map((wall) => ({ ...wall, op: 'add' })));
  for (let id = 0; id < 20; id++)
    world.enqueue(flat.op.add(`creep ${id}`, { shape, position: point(SIDE), layer: CREEP }));
  const ground = { goals: [{ entity: 0, range: 1 }], obstacles: WALL, costs: [{ mask: EYE, cost: 4, range: 2 }] };
  for (const layout of ['square', 'hex-pointy', 'hex-flat']) {
    const fields$ = world.frames$.pipe(
      filter(({ tick }) => tick % 25 < 2),
      flat.flowFields({ ...ground, grid: { ...grid, layout }, clearance: 0.6 }),
    );
    fields$.subscribe(({ field }) =>
      emit([field.distances(), field.pathFrom(point(SIDE)), field.directionAt(point(SIDE))]),
    );
  }
}

/** Plays the game, gives `emit` every event and answer, and returns the lines of its recording. */
export function play(dimension, ticks, emit) {
  const next = random(dimension);
  const kit = (dimension === 2 ? plane : volume)(next);
  const { library, point, shapes, sector, turn, sight } = kit;
  const bodyOf = (index) => ({ shape: shapes[index % shapes.length], position: point(SIDE), ...turn() });
  const initial = [
    ...Array.from({ length: UNITS }, (_, id) => ({
      id,
      ...bodyOf(id),
      layer: id < 5 ? UNIT | EYE : UNIT,
      data: { hp: 99 },
    })),
    ...['gate', 'a', 'b', 'c', 'd', 'e', 'f'].map((id, index) => ({ id, ...bodyOf(index + 2), layer: WALL })),
  ];
  const world = library.createWorld({ initial, history: HISTORY, onRejected: ({ reason }) => emit(reason) });
  const operators = [
    library.contacts(),
    library.sectorHits(),
    library.watch(sector(point(1)), { anchor: 1, ...sight }),
    library.watch(bodyOf(2)),
    library.interest({ observers: EYE, radius: 5, leaveRadius: 6 }),
  ];
  for (const operator of operators) world.frames$.pipe(operator).subscribe(emit);
  const thinned$ = world.frames$.pipe(filter(({ tick }) => tick % 10 === 0));
  thinned$.pipe(library.contacts({ between: [WALL, UNIT], stay: true })).subscribe(emit);
  thinned$.pipe(library.snapshots()).subscribe(({ patches }) => emit(patches));
  const lines = [];
  world.frames$
    .pipe(startWith(world.frame), library.record({ meta: { title: `Every update in ${dimension}D` } }))
    .subscribe((line) => lines.push(line));
  if (dimension === 2) addFields(world, kit, emit);
  for (let tick = 0; tick < ticks; tick++) ask(world.step(updatesAfter(world.frame, kit, next)), kit, emit);
  emit(inFormat1(lines));
  library.replay(lines).pipe(library.contacts()).subscribe(emit);
  return lines;
}

/** The hash was pinned with the lines of format 1, which had no checks, wrote every shape out, and clamped `at`. */
function inFormat1(lines) {
  const shapes = new Map();
  const withShape = (given) => {
    const fields = Object.entries(given).map(([key, value]) =>
      key === 'shapeOf' ? ['shape', shapes.get(value)] : [key, value],
    );
    const written = Object.fromEntries(fields);
    if (written.shape) shapes.set(written.id, written.shape);
    return written;
  };
  return lines.map((line) => {
    const fields = JSON.parse(line);
    const [entities, updates] = [fields.entities?.map(withShape), fields.updates?.map(withShape)];
    for (const cast of updates ?? [])
      if ('at' in cast) cast.at = Math.min(Math.max(cast.at, fields.tick - HISTORY, 0), fields.tick);
    return JSON.stringify({ ...fields, version: fields.version && 1, entities, updates, check: undefined });
  });
}

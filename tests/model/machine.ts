// The state machine: random updates, subscriptions and questions, given to a real world and to the model.
import fc from 'fast-check';
import { createWorld } from 'rx-spatial';
import { withRandomFinders } from '../support/finders.ts';
import { body, box, HOLED } from '../support/geometry.ts';
import { ACTIONS, start } from './actions.ts';
import { ModelWorld } from './world.ts';

const IDS = [0, 1, 2, 3, 4, 5, 6, 7, -1.5, '1', '12', '2', 'a:b', '__proto__'];
const RANGE = 7;
const ROUGH_GROUND = Array.from({ length: 256 }, (_, cell) => (cell % 23 === 0 ? null : 1 + (cell % 3)));
const hurt = (data) => {
  data.hp -= 1;
};
const fail = () => {
  throw new Error('no');
};
const isHealthy = ({ data }) => data?.hp > 0;
const vigour = ({ data }) => Math.abs(data?.hp ?? 1);
const toll = (entity) => 2 + vigour(entity);

const fields = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const oneOf = (...weighted) => fc.oneof(...weighted.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const is = fc.constant;
const id = fc.constantFrom(...IDS);
const bits = fc.constantFrom(1, 1, 2, 3, 3, 0, 0x80000001);
const rarely = fc.constantFrom(false, false, true);
const filtering = { mask: bits, exclude: fc.oneof(id, fc.array(id, { maxLength: 2 })) };
const sight = { blockedBy: fc.constantFrom(0, 2), cover: fc.constantFrom('any', 'center') };
const filter = fields({}, { ...filtering, where: is(isHealthy) });

function entityOf(kind) {
  const traits = {
    layer: bits,
    mask: fc.constantFrom(0xffffffff, 3, 1),
    data: fields({ hp: fc.nat(2) }),
    continuous: rarely,
    sweepTurns: fc.boolean(),
  };
  const shapes = fc.oneof({ arbitrary: kind.shape, weight: 12 }, { arbitrary: fc.constant(HOLED), weight: 1 });
  const required = { id, shape: shapes, position: kind.point(RANGE) };
  return { required, optional: { angle: kind.angle, ...traits } };
}

function updatesOf(kind) {
  const { required, optional } = entityOf(kind);
  const { position, shape } = required;
  const rows = fc.array(fc.tuple(id, position, kind.angle), { maxLength: 3 });
  const move = fc.tuple(rows, fc.boolean(), rarely).map(([given, turning, teleport]) => ({
    op: 'move',
    ids: given.map(([each]) => each),
    xs: Float64Array.from(given, ([, { x }]) => x),
    ys: given.map(([, { y }]) => y),
    angles: turning ? given.map(([, , angle]) => angle) : undefined,
    teleport,
  }));
  const flaw = fc.constantFrom(
    { position: { x: Number.NaN, y: 0 } },
    { position: { x: 1 } },
    { angle: Infinity },
    { shape: { type: 'circle', radius: -1 } },
    { layer: 0.5 },
    { op: 'explode' },
    { op: 'move', ids: [0], xs: [], ys: [] },
    { op: 'cast' },
  );
  const one = (name) => fields({ op: is('set'), id, [name]: { ...required, ...optional }[name] });
  const cast = (area) =>
    fields(
      { op: is('cast'), id, ...area },
      { ...filtering, ...sight, anchor: id, oncePerRoot: fc.boolean(), ago: kind.number(-1, 5) },
    );
  const attach = fields({ to: id }, { position: kind.point(3), angle: kind.angle });
  const update = oneOf(
    [3, fields({ op: is('add'), ...required }, optional)],
    [1, fields({ op: is('add'), ...required, sweptFrom: position }, optional)],
    [2, fields({ op: fc.constantFrom('add', 'put'), id, shape, attach }, { layer: bits, continuous: fc.boolean() })],
    [3, fields({ op: is('set'), id, attach: fc.oneof(attach, attach, is(null)) }, { teleport: rarely })],
    [2, fields({ op: is('swing'), id, angle: kind.angle })],
    [2, fields({ op: is('put'), ...required }, { ...optional, teleport: rarely })],
    [3, fields({ op: is('set'), id, position }, { angle: kind.angle, teleport: rarely })],
    [6, fields({ op: is('nudge'), id, by: kind.point(1) })],
    [5, fc.oneof(...['shape', ...Object.keys(optional)].map(one))],
    [2, fields({ op: is('edit'), id, recipe: is(hurt) })],
    [2, fields({ op: is('remove'), id })],
    [1, move],
    [2, fc.oneof(cast({ sector: kind.sector }), cast({ body: kind.body(3) }))],
    [
      1,
      fc
        .tuple(fields({ op: is('put'), id, shape, position }), flaw)
        .map(([good, bad]) => ({ ...good, ...bad, bad: 'invalid' })),
    ],
    [1, fields({ op: is('edit'), id, recipe: is(fail), bad: is('recipe-failed') })],
  );
  return fc.array(update, { maxLength: 8, size: 'max' });
}

/** An order of each kind, which changes as the agent crosses the world. */
function orderOf({ id, position }) {
  const orders = [undefined, 'hold', [], { x: 3, y: -2 }, { entity: IDS[0], stopAt: 'edge' }, [{ mask: 2, range: 1 }]];
  return orders[(IDS.indexOf(id) + Number(position.x > 0)) % orders.length];
}

/** The options of `flowFields`, and those of `steer`. */
function navigationOf(kind) {
  const grid = fields(
    { width: is(16), height: is(16), origin: is({ x: -8, y: -8 }) },
    { costs: is(ROUGH_GROUND), layout: fc.constantFrom('square', 'hex-pointy', 'hex-flat'), diagonals: fc.boolean() },
  );
  // Many agents stand in this one, or just beside it.
  const stripe = is(body(box(4, 16)));
  const goal = fc.oneof(stripe, kind.point(RANGE), kind.body(RANGE), fields({ entity: id }), is({ mask: 0x80000000 }));
  const required = { grid, goals: fc.array(goal, { minLength: 1, maxLength: 2 }) };
  const optional = {
    costs: fc.tuple(fields({ mask: bits, cost: fc.constantFrom(3, toll) }, { range: kind.number(0, 1) })),
    clearance: fc.constantFrom(0, 0, 1),
    smooth: fc.boolean(),
  };
  const crowd = {
    agents: is(1),
    obstacles: fc.constantFrom(2, 0x80000000),
    maxSpeed: fc.constantFrom(1, 5, vigour),
    timeStep: fc.constantFrom(0.25, 1),
    maxNeighbors: is(IDS.length),
  };
  return {
    flowFields: fields({ ...required, obstacles: bits }, optional),
    steer: fields(
      { ...required, ...crowd },
      {
        ...optional,
        radius: fc.constantFrom(0.4, vigour),
        clearance: fc.constantFrom(0, 1, 'radius'),
        orders: is(orderOf),
        walls: is('shapes'),
        unreachable: is('approach'),
        avoidance: fc.constantFrom('orca', 'orca', 'push'),
        timeGap: is(1),
        maxAcceleration: is(2),
      },
    ),
  };
}

function commandsOf(kind) {
  const point = kind.point(RANGE);
  const zone = (more) => fc.tuple(filter, fields({}, { anchor: id, ...more })).map(([a, b]) => ({ ...a, ...b }));
  const question = fc.oneof(
    fc.tuple(is('get'), id),
    fc.tuple(is('entities'), filter),
    fc.tuple(is('overlapping'), kind.body(RANGE), zone(sight)),
    fc.tuple(is('inCircle'), point, kind.number(0, 4), filter),
    fc.tuple(is('inSector'), kind.sector, zone(sight)),
    fc.tuple(is('nearest'), point, fc.nat(4), filter),
    fc.tuple(fc.constantFrom('raycast', 'raycastAll'), point, point, filter),
    fc.tuple(is('sweep'), kind.body(RANGE), point, filter),
  );
  const ranges = fc
    .tuple(filter, fields({}, sight), bits, kind.number(0, 6), kind.number(0, 2))
    .map(([seen, cover, observers, radius, more]) => ({
      ...seen,
      ...cover,
      observers,
      radius,
      leaveRadius: radius + more,
    }));
  const habits = {
    skips: oneOf([2, is([false])], [1, fc.array(rarely, { minLength: 2, maxLength: 5 })]),
    delay: fc.constantFrom(0, 0, 0, 1, 3),
    // Whether the updates that it emits, if any, go back into the world.
    obeyed: rarely,
  };
  const navigation = navigationOf(kind);
  const subscription = oneOf(
    ...[
      [4, 'contacts', fields({}, { between: fc.tuple(bits, bits), stay: fc.boolean() })],
      [1, 'watch', fields({ zone: kind.body(RANGE), filter: zone(sight) })],
      [1, 'watch', fields({ zone: kind.sector, filter: zone(sight) })],
      [2, 'interest', ranges],
      [1, 'flowFields', navigation.flowFields],
      [2, 'steer', navigation.steer],
      ...['snapshots', 'sectorHits', 'record'].map((name) => [1, name, is({})]),
    ].map(([weight, name, options]) => [weight, fields({ name: is(name), options, ...habits })]),
  );
  const age = fc.constantFrom(0, 0, 0, 1, 2, 4);
  const ago = fc.constantFrom(0, 0, 0, 0.25, 0.5, 1, 1.75, 2, 3);
  const command = (action, argument) =>
    argument.map((value) => ({
      check: () => true,
      run: (model, real) => ACTIONS[action](model, real, value),
      toString: () => `${action}(${fc.stringify(value)})`,
    }));
  const times = (count, arbitrary) => Array(count).fill(arbitrary);
  return [
    ...times(8, command('step', updatesOf(kind))),
    ...times(6, command('ask', fields({ age, ago, question }))),
    ...times(3, command('subscribe', subscription)),
    ...times(
      2,
      command('blink', fields({ index: fc.nat(13), removed: fc.boolean(), atOnce: rarely, by: kind.point(1) })),
    ),
    command('enqueue', updatesOf(kind)),
    command('react', updatesOf(kind)),
    ...times(2, command('rollback', fc.constantFrom(0, 1, 1, 2, 2, 3))),
    command('restore', fc.constant()),
    command('unsubscribe', fc.nat(8)),
    command('review', fields({ age }, { mask: bits })),
  ];
}

/** The property that a world does as the model does, for one of the KINDS of numbers. */
export function agreesWithModel(kind) {
  const { required, optional } = entityOf(kind);
  const options = fields({
    tick: fc.constantFrom(0, 7, 2 ** 40),
    history: fc.nat(3),
    initial: fc.array(fields(required, optional), { maxLength: 20, size: 'max' }),
  });
  const script = fc.commands(commandsOf(kind), { maxCommands: 100, size: 'max' });
  return fc.property(options, fc.nat(), script, (given, seed, commands) => {
    const [model, real] = [new ModelWorld(given), { subscribers: [], reactions: [] }];
    start(model, real, createWorld({ ...given, onRejected: () => {} }));
    withRandomFinders(seed, () => fc.modelRun(() => ({ model, real }), commands));
  });
}

import { contacts, createWorld, op, sectorHits, spatialWorld, watch } from 'rx-spatial';
import { from, last, map, NEVER, of, pairwise, range, Subject, share, tap, throwError } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { body, circle, vec } from '../support/geometry.ts';
import { add, ball, collect, fan, idsOf, moveTo, unhandledErrors } from '../support/world.ts';

const ticksOf = (frames) => frames.map(({ tick }) => tick);
const boom = new Error('boom');
const explode = () => {
  throw boom;
};

describe('one tick, one frame', () => {
  test('an update enqueued by a subscriber waits for the next tick, for every subscriber', () => {
    const world = createWorld();
    const seen = [];
    world.frames$.subscribe((frame) => {
      if (frame.tick === 1) world.enqueue(add(ball('late')));
      expect(() => world.step()).toThrow(/enqueue/);
      seen.push(['first', frame.tick, frame.size]);
    });
    world.frames$.subscribe((frame) => seen.push(['second', frame.tick, frame.size]));
    world.step();
    world.step();
    expect(seen).toEqual([
      ['first', 1, 0],
      ['second', 1, 0],
      ['first', 2, 1],
      ['second', 2, 1],
    ]);
  });

  test('frames$ replays nothing, and state does not wait for a subscriber', () => {
    const world = createWorld({ tick: 40 });
    world.step(add(ball('a')));
    const frames = collect(world.frames$);
    expect(world.step().get('a').addedAt).toBe(41);
    expect(frames).toEqual([world.frame]);
  });

  test('casts see the result of the whole tick', () => {
    const world = createWorld({ initial: [ball('caster'), ball('near', 50), ball('far', 4)] });
    const events = collect(world.frames$.pipe(sectorHits()));
    world.step([
      op.cast('swing', fan(0, 0, 5), { anchor: 'caster' }),
      op.cast('miss', fan(0, 99, 1)),
      moveTo('near', 2),
    ]);
    expect(events.map(({ cast, hits }) => [cast.id, hits.map((hit) => [hit.entity.id, hit.distance])])).toEqual([
      [
        'swing',
        [
          ['near', 2],
          ['far', 4],
        ],
      ],
      ['miss', []],
    ]);
  });

  test('a recipe may ask the last frame and enqueue, and sees no half-done tick', () => {
    const world = createWorld({ initial: [ball('a', 0, 0, { data: {} }), ball('b', 1)], history: 0 });
    const recipe = (data) => {
      data.near = idsOf(world.frame.inCircle(vec(0, 0), 1));
      data.pairs = world.frame.contacts().length;
      world.enqueue(op.remove('a'));
    };
    const frame = world.step([moveTo('b', 50), add(ball('c')), op.edit('a', recipe)]);
    expect(frame.get('a').data).toEqual({ near: ['a', 'b'], pairs: 1 });
    expect(idsOf(frame.inCircle(vec(0, 0), 1))).toEqual(['a', 'c']);
    expect(world.step().get('a')).toBeUndefined();
  });
});

describe('a frame does not change', () => {
  test.each([0, 1, 5])('it answers for %i further ticks, then names the option', (history) => {
    const world = createWorld({ initial: [ball('a')], history });
    const frame = world.step([moveTo('a', 1), op.cast('c', fan(0, 0, 1))]);
    for (let later = 0; later < history; later++) world.step(moveTo('a', 100 + later));
    expect(frame.inCircle(vec(1, 0), 0)).toMatchObject([{ position: vec(1, 0) }]);
    world.step();
    for (const ask of ['entities', 'updates', 'changes', 'contacts']) expect(() => frame[ask]()).toThrow(/history/);
    expect([frame.tick, frame.casts.length, frame.rejected]).toEqual([1, 1, []]);
  });

  test('the default history is enough for pairwise', () => {
    const steps = from([add(ball('a')), moveTo('a', 2), moveTo('a', 7)]).pipe(
      spatialWorld(),
      pairwise(),
      map(([before, after]) => after.get('a').position.x - before.get('a').position.x),
    );
    expect(collect(steps)).toEqual([2, 5]);
  });

  test('an unchanged entity is the same object from frame to frame', () => {
    const world = createWorld({ initial: [ball('a'), ball('b')] });
    const before = world.frame.get('a');
    const frame = world.step([moveTo('b', 1), op.put('a', ball('a'))]);
    expect(frame.get('a')).toBe(before);
    expect(idsOf(frame.changes().changed)).toEqual(['b']);
  });
});

describe('spatialWorld', () => {
  test('gives each subscription its own world, and a frame a batch', () => {
    const frames$ = of([add(ball('a'))], []).pipe(spatialWorld());
    for (const frames of [collect(frames$), collect(frames$)]) {
      expect(frames.map(({ tick, size, rejected }) => [tick, size, rejected])).toEqual([
        [1, 1, []],
        [2, 1, []],
      ]);
    }
  });

  test('holds a batch that a subscriber sends until everyone has had the frame', () => {
    const batches = new Subject();
    const frames$ = batches.pipe(spatialWorld({ initial: [0, 1, 2].map((id) => ball(id)).concat(ball('p')) }), share());
    frames$
      .pipe(contacts())
      .subscribe(({ type, a, b }) => type === 'begin' && b.id === 'p' && batches.next(op.remove(a.id)));
    const sizes = collect(frames$.pipe(map((frame) => frame.entities().length)));
    batches.next([]);
    expect([sizes, sizes.error]).toEqual([[4, 3, 2, 1], undefined]);
  });

  test('can be driven by its own subscriber for any number of ticks', () => {
    const batches = new Subject();
    const ticks = collect(
      batches.pipe(
        spatialWorld(),
        tap(({ tick }) => (tick < 5000 ? batches.next([]) : batches.complete())),
        last(),
      ),
    );
    batches.next([]);
    expect([ticksOf(ticks), ticks.completed]).toEqual([[5000], true]);
  });

  test('checks its options at once, and starts every world from an iterator', () => {
    expect(() => spatialWorld({ history: -1 })).toThrow(/history/);
    const frames$ = of([]).pipe(spatialWorld({ initial: [ball('a')].values() }));
    expect([collect(frames$)[0].size, collect(frames$)[0].size]).toEqual([1, 1]);
  });

  test('leaves the last frame able to answer', () => {
    const [frame] = collect(of(add(ball('a'))).pipe(spatialWorld(), last()));
    expect(idsOf(frame.entities())).toEqual(['a']);
  });
});

describe('connect', () => {
  test('ticks on after the updates complete, and ends with the ticks', () => {
    const world = createWorld();
    const ticks$ = new Subject();
    const connection = world.connect(of(add(ball('a')), [add(ball('b'))]), ticks$);
    ticks$.next();
    ticks$.next();
    expect([world.frame.tick, world.frame.size, connection.closed]).toEqual([2, 2, false]);
    ticks$.complete();
    expect(connection.closed).toBe(true);
  });

  test('lets go of endless updates when the ticks end', () => {
    const updates$ = new Subject();
    createWorld().connect(updates$, of(1));
    expect(updates$.observed).toBe(false);
  });

  test.each(['updates$', 'ticks$'])('an error in %s goes to onError, and the world lives on', (name) => {
    const world = createWorld();
    const frames = collect(world.frames$);
    const streams = { updates$: new Subject(), ticks$: new Subject() };
    const onError = vi.fn();
    const connection = world.connect(streams.updates$, streams.ticks$, { onError });
    streams.updates$.next(add(ball('a')));
    streams[name].error(boom);
    expect([onError.mock.calls, connection.closed]).toEqual([[[boom]], true]);
    expect(world.step().size).toBe(1);
    expect(ticksOf(frames)).toEqual([1]);
  });

  test.each([
    [[[], NEVER], /updates\$ must be an Observable, not an array/],
    [[NEVER, 33], /ticks\$ must be an Observable.*not 33/],
    [[NEVER], /ticks\$ is missing/],
    [[NEVER, NEVER, explode], /options must be an object/],
    [[NEVER, NEVER, { onError: 'log' }], /onError must be a function/],
  ])('names a bad argument: %#', (given, message) => expect(() => createWorld().connect(...given)).toThrow(message));

  test('without onError, RxJS reports the error', async () => {
    const reported = unhandledErrors();
    createWorld().connect(
      throwError(() => boom),
      NEVER,
    );
    expect(await reported()).toEqual([boom]);
  });
});

describe('dispose', () => {
  test('completes the frames without final ends, and ends the connections', () => {
    const world = createWorld({ initial: [ball('a'), ball('b')] });
    const events = collect(world.frames$.pipe(contacts()));
    const ticks$ = new Subject();
    world.connect(NEVER, ticks$);
    ticks$.next();
    world.dispose();
    world.dispose();
    world.enqueue(op.remove('a'));
    expect([events.length, events.completed, ticks$.observed, world.frame.tick]).toEqual([1, true, false, 1]);
    expect(() => world.step()).toThrow(/disposed/);
    expect(() => world.frame.get('a')).toThrow(/disposed/);
  });

  test('from a subscriber, lets the others have the frame first', () => {
    const world = createWorld({ initial: [ball('a')] });
    world.frames$.subscribe(() => world.dispose());
    const sizes = collect(world.frames$.pipe(map((frame) => frame.entities().length)));
    world.connect(NEVER, range(0, Infinity));
    expect([sizes, sizes.completed]).toEqual([[1], true]);
  });
});

describe("other people's faults", () => {
  test('a subscriber that throws is reported, and the others are served', async () => {
    const reported = unhandledErrors();
    const world = createWorld();
    world.frames$.subscribe(explode);
    const frames = collect(world.frames$);
    world.step();
    world.step();
    expect(ticksOf(frames)).toEqual([1, 2]);
    expect(await reported()).toEqual([boom, boom]);
  });

  test('an onRejected that throws is reported, and the tick goes on', async () => {
    const reported = unhandledErrors();
    const world = createWorld({ onRejected: explode });
    const frames = collect(world.frames$);
    world.step([moveTo('nobody', 1), moveTo('nobody', 2), add(ball('a'))]);
    expect(frames.map(({ size, rejected }) => [size, rejected.length])).toEqual([[1, 2]]);
    expect(await reported()).toEqual([boom, boom]);
  });

  test('a where that throws fails its own query or subscription alone', () => {
    const world = createWorld({ initial: [ball('a'), ball('b', 1)] });
    const failing = collect(world.frames$.pipe(watch(body(circle(9)), { where: explode })));
    const events = collect(world.frames$.pipe(contacts()));
    const frame = world.step();
    expect([failing.error, events.length]).toEqual([boom, 1]);
    expect(() => frame.raycast(vec(-9, 0), vec(9, 0), { where: explode })).toThrow(boom);
    expect(frame.raycast(vec(-9, 0), vec(9, 0)).entity.id).toBe('a');
  });

  test('a where may ask questions of its own', () => {
    const { frame } = createWorld({ initial: [ball('a'), ball('b', 1), ball('c', 9)] });
    const alone = (each) => frame.overlapping(each, { exclude: each.id }).length === 0;
    expect(frame.raycast(vec(-9, 0), vec(20, 0), { where: alone })).toMatchObject({
      entity: { id: 'c' },
      point: vec(8, 0),
    });
    expect(frame.nearest(vec(0, 0), 1, { where: alone })).toMatchObject([{ distance: 8 }]);
  });
});

test.each([
  [{ history: -1 }, /history must be a whole number/],
  [{ tick: 0.5 }, /tick must be a whole number/],
  [{ initial: 7 }, /initial must be an array/],
  [{ onRejected: 'log' }, /onRejected must be a function/],
  [null, /options must be an object/],
])('bad options throw: %j', (options, message) => expect(() => createWorld(options)).toThrow(message));

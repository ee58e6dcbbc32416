import { deepStrictEqual as same } from 'node:assert';
import fc from 'fast-check';
import { collide, contacts, createWorld, op, overlaps, sinCos } from 'rx-spatial';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { space2 } from '../../../../lib/spaces/space2.ts';
import { KernelFinder } from '../../../../lib/world/contacts/kernel-finder.ts';
import { PairCache } from '../../../../lib/world/contacts/pair-cache.ts';
import { validate, withFinders, withRandomFinders } from '../../../support/finders.ts';
import { box, circle, float, forAll, KINDS, polygon, rescaled, shifted, vec } from '../../../support/geometry.ts';
import { random, swarm } from '../../../support/scenes.ts';
import { collect } from '../../../support/world.ts';

afterEach(() => vi.restoreAllMocks());

const onKernel = (maxRadius, work) => {
  let tries = 0;
  return withFinders((present) => (present ? 'keep' : tries++ === 0 ? { maxRadius } : 'cache'), work);
};
const onCache = (work) => withFinders(() => 'cache', work);
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const entityOf = ({ id, shape, x, y, angle }) => ({ id, shape, position: vec(x, y), angle });
const moveOf = (bodies) =>
  op.move(
    bodies.map(({ id }) => id),
    { xs: bodies.map(({ x }) => x), ys: bodies.map(({ y }) => y), angles: bodies.map(({ angle }) => angle) },
  );

/** A scale and an offset: metres, far from the origin, pixels, kilometres, and sizes that single precision cannot hold. */
const units = fc.constantFrom([1, 0], [1, 1e7], [32, 0], [0.001, 0], [0.001, 1e5], [1e12, 0], [1e-22, 0]);

describe.each(KINDS)('the kernel, on %s,', (_name, kind) => {
  test('finds the pairs that the exact test does, when they are nearly or just touching', () => {
    const gaps = fc.tuple(fc.constantFrom(-1, 0, 1), float(-14, -3)).map(([side, power]) => side * 10 ** power);
    const pairs = fc.array(fc.tuple(kind.body(), kind.body(), gaps), { minLength: 12, maxLength: 12 });
    forAll(150, [pairs, units, fc.constantFrom(0.5, 3, 100)], (given, [scale, offset], maxRadius) => {
      const initial = given.flatMap(([a, b, gap], index) => {
        const contact = collide(a, b);
        const nudged = contact ? shifted(b, contact.normal, contact.depth + gap) : b;
        const layer = 1 << index;
        return [a, nudged].map((each, side) => ({
          ...rescaled(each, scale, offset),
          id: 2 * index + side,
          layer,
          mask: layer,
        }));
      });
      const found = onKernel(maxRadius * scale, () => createWorld({ initial }).frame.contacts());
      same(
        found.map(({ a }) => a.id),
        initial.filter((a) => a.id % 2 === 0 && overlaps(a, initial[a.id + 1])).map(({ id }) => id),
      );
    });
  });

  test('gives the events of the pair cache, however often the world switches', () => {
    const actors = fc.array(kind.body(12), { minLength: 50, maxLength: 50 });
    let events = 0;
    forAll(14, [actors, units, fc.nat()], (bodies, [scale, offset], seed) => {
      const play = () => {
        const next = random(seed);
        const pick = () => bodies[Math.floor(next() * bodies.length)];
        const world = createWorld();
        const log = collect(world.frames$.pipe(contacts()));
        for (let tick = 0; tick < 30; tick++) {
          const updates = bodies.flatMap((each, id) => {
            const chance = next();
            if (chance < 0.03) return op.remove(id);
            if (tick > 0 && chance < 0.4) return [];
            const near = shifted(chance > 0.95 ? { ...each, shape: pick().shape } : each, vec(1, 0), tick % 3);
            return op.put(id, { ...rescaled(near, scale, offset), layer: chance > 0.9 ? id % 3 : 1 });
          });
          validate(world.step(updates));
        }
        return log;
      };
      const expected = onCache(play);
      same(withRandomFinders(seed, play, scale), expected);
      events += expected.length;
    });
    expect(events).toBeGreaterThan(2000);
  });
});

test('the kernel turns a body as the exact test does, at huge angles too', () => {
  const angles = list(60, (at) => (2 * Math.floor(1e13 * (at + 1.37)) + 1) * (Math.PI / 4));
  const initial = angles.flatMap((angle, at) => {
    const { cos, sin } = sinCos(angle);
    return [
      { id: 2 * at, shape: box(10, 0.002), position: vec(20 * at, 0), angle },
      { id: 2 * at + 1, shape: circle(0.001), position: vec(20 * at + 4 * cos, 4 * sin) },
    ];
  });
  for (const maxRadius of [1, 10]) {
    expect(onKernel(maxRadius, () => createWorld({ initial }).frame.contacts())).toHaveLength(angles.length);
  }
});

test('a swarm among long concave walls, a giant and a many-sided moon needs the exact test only for close calls', () => {
  const scene = swarm({ count: 1500, speed: 0.5 });
  const zigzag = list(12, (step) => [10 * step, 6 * (step % 2)]);
  const wall = polygon(...zigzag, ...zigzag.map(([x, y]) => [x, y + 1]).reverse());
  const moon = polygon(
    ...list(40, (step) => [9 * Math.cos((step * Math.PI) / 20), 9 * Math.sin((step * Math.PI) / 20)]),
  );
  const shapes = [wall, wall, box(150, 0.2), circle(20), moon, box(1e6, 2)];
  const obstacles = shapes.map((shape, at) => ({ id: `o${at}`, shape, position: vec(15 * at, 20 * at), angle: at }));
  const world = createWorld({ initial: [...scene.bodies.map(entityOf), ...obstacles] });
  const log = collect(world.frames$.pipe(contacts()));
  world.step(moveOf(scene.step()));
  const gap = vi.spyOn(space2, 'gap');
  for (let tick = 0; tick < 10; tick++) {
    gap.mockClear();
    const frame = world.step([moveOf(scene.step()), op.set('o1', { angle: tick / 7 })]);
    // Single precision is coarse along the wall of a million units.
    expect(gap.mock.calls.length).toBeLessThan(200);
    validate(frame);
  }
  for (const { id } of obstacles) expect(log.some(({ a, b }) => a.id >= 0 && b.id === id)).toBe(true);
});

test.each([false, true])(
  'a large cache gives the events of the kernel as shapes change; out of memory: %s',
  (isFull) => {
    const play = () => {
      const scene = swarm({ count: 2500, moving: 400 });
      const world = createWorld({ initial: scene.bodies.map(entityOf) });
      const log = collect(world.frames$.pipe(contacts()));
      for (let tick = 1; tick < 12; tick++) {
        const reshaped = list(100, (id) => op.set(id, { shape: scene.bodies[id + tick].shape }));
        const added = list(100, (at) => op.add(-100 * tick - at, { shape: box(2, 1), position: vec(at, 9 * tick) }));
        validate(world.step([moveOf(scene.step()), ...reshaped, ...added]));
      }
      return [...log];
    };
    const expected = onKernel(3, play);
    const { Instance } = WebAssembly;
    const started = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function limited(...given) {
      const { exports } = new Instance(...given);
      const reserve = (slots) => {
        if (isFull && slots > 3000) throw new WebAssembly.RuntimeError('unreachable');
        exports.reserve(slots);
      };
      return { exports: { ...exports, reserve } };
    });
    same(onCache(play), expected);
    expect(started).toHaveBeenCalledOnce();
  },
);

describe('the world chooses', () => {
  const watchFinders = () => {
    const spies = [KernelFinder, PairCache].map(({ prototype }) => vi.spyOn(prototype, 'advance'));
    return (work) => {
      for (const spy of spies) spy.mockClear();
      validate(work());
      return ['kernel', 'cache'].filter((_, at) => spies[at].mock.calls.length > 0).join();
    };
  };

  test('the kernel while much moves, and the cache while little does', () => {
    const usedBy = watchFinders();
    const scene = swarm({ count: 600 });
    const world = createWorld({ initial: scene.bodies.map(entityOf) });
    world.frames$.pipe(contacts()).subscribe();
    const settlesOn = (moving) => {
      for (let tick = 0; tick < 60; tick++) world.step(moveOf(scene.step().slice(0, moving)));
      return usedBy(() => world.step(moveOf(scene.step().slice(0, moving))));
    };
    expect([600, 5, 600].map(settlesOn)).toEqual(['kernel', 'cache', 'kernel']);
  });

  test.each([
    ['a body too far out for the grid', [{ id: 'far', shape: circle(0.5), position: vec(1e15, 0) }]],
    [
      'a heap that its masks rule out',
      list(2500, (id) => ({ id: -1 - id, shape: circle(0.5), position: vec(-9, 0), layer: 2, mask: 1 })),
    ],
  ])('the cache when the kernel gives up on %s', (_name, extras) => {
    const usedBy = watchFinders();
    const scene = swarm({ count: 600 });
    const world = createWorld({ initial: scene.bodies.map(entityOf) });
    world.frames$.pipe(contacts()).subscribe();
    world.step(moveOf(scene.step()));
    const adds = extras.map(({ id, ...fields }) => op.add(id, fields));
    expect(usedBy(() => world.step([moveOf(scene.step()), ...adds]))).toBe('kernel,cache');
    expect(usedBy(() => world.step(moveOf(scene.step())))).toBe('cache');
  });

  test('the cache where WebAssembly is refused', () => {
    const usedBy = watchFinders();
    vi.spyOn(WebAssembly, 'Instance').mockImplementation(function refused() {
      throw new WebAssembly.CompileError('refused by the Content-Security-Policy');
    });
    const scene = swarm({ count: 600 });
    const world = createWorld({ initial: scene.bodies.map(entityOf) });
    const log = collect(world.frames$.pipe(contacts()));
    expect(usedBy(() => world.step(moveOf(scene.step())))).toBe('cache');
    expect(log.length).toBeGreaterThan(100);
  });

  test.each(['reserve', 'step'])('the cache when the kernel runs out of memory in %s', (call) => {
    const play = (atTick) => {
      const scene = swarm({ count: 600 });
      const world = createWorld({ initial: scene.bodies.map(entityOf) });
      const log = collect(world.frames$.pipe(contacts()));
      for (let tick = 0; tick < 3; tick++) world.step(moveOf(scene.step()));
      atTick();
      const extras = list(600, (at) => op.add(-1 - at, { shape: circle(0.5), position: vec(at, 3) }));
      validate(world.step([moveOf(scene.step()), ...extras]));
      return [...log];
    };
    const expected = onCache(() => play(() => {}));
    const { Instance } = WebAssembly;
    let [full, traps] = [false, 0];
    vi.spyOn(WebAssembly, 'Instance').mockImplementation(function limited(...given) {
      const { exports } = new Instance(...given);
      const trapping = (...numbers) => {
        if (!full) return exports[call](...numbers);
        traps++;
        throw new WebAssembly.RuntimeError('unreachable');
      };
      return { exports: { ...exports, [call]: trapping } };
    });
    const events = play(() => {
      full = true;
    });
    same(events, expected);
    expect(traps).toBe(1);
  });
});

test('a recipe that asks for contacts in the middle of a step gets those of the last tick', () => {
  const initial = [0, 1].map((id) => ({ id, shape: circle(1), position: vec(id, 0), data: {} }));
  const world = createWorld({ initial });
  let seen;
  const ask = op.edit(0, () => {
    seen = world.frame.contacts();
  });
  onKernel(5, () => world.step([op.set(1, { position: vec(9, 0) }), ask]));
  expect(seen).toHaveLength(1);
});

test('more pairs than the limit are refused with an error, and the world goes on', () => {
  const world = createWorld({ initial: list(1100, (id) => ({ id, shape: circle(0.5), position: vec(0, 0) })) });
  expect(() => world.frame.contacts()).toThrow(/more than 517600 pairs of bodies touch.*spread them out/);
  const frame = world.step(list(1098, (id) => op.set(id, { position: vec(2 + 2 * id, 0) })));
  expect(frame.contacts()).toHaveLength(1);
});

test.each([
  ['fired from one muzzle, whose masks leave each other out', { layer: 2, mask: 1 }, 2],
  ['parked on one spot, in no layer', { layer: 0 }, 0],
])('continuous bullets %s are not compared with each other', (_name, layers, speed) => {
  const bullets = list(400, (id) => ({ id, shape: circle(0.5), position: vec(0, 0), continuous: true, ...layers }));
  const world = createWorld({ initial: bullets });
  const { store } = world.frame.backing().broadPhase;
  world.frames$.pipe(contacts()).subscribe();
  const reads = vi.spyOn(store, 'attributesAt');
  const pairs = vi.spyOn(store.spheres, 'canTouch');
  const angles = { angle: 1 };
  onCache(() =>
    world.step(list(400, (id) => op.set(id, { ...angles, position: vec(speed * Math.cos(id), speed * Math.sin(id)) }))),
  );
  expect(reads.mock.calls.length + pairs.mock.calls.length).toBeLessThan(400 * 10);
});

import { expect, it } from 'vitest';
import { runs, SEED } from '../../support/runs.ts';
import { random } from '../../support/scenes.ts';
import { game, KITS, rect, SOLID } from './levels.ts';

const HALF = 10;

/** Numbers on a grid of halves, where everything lines up and fits exactly, or anywhere. */
function numbers(seed) {
  const next = random(seed);
  const any = (least, most) => least + (most - least) * next();
  return { next, any, number: seed % 2 ? any : (least, most) => Math.round(2 * any(least, most)) / 2 };
}

/** A room of thin walls with blocks, ramps and ledges in it, two of which move. */
function levelOf({ next, number }) {
  const outlines = {
    floor: rect(-HALF, -0.01, HALF, 0),
    roof: rect(-HALF, 12, HALF, 12.01),
    left: rect(-HALF - 0.01, 0, -HALF, 12),
    right: rect(HALF, 0, HALF + 0.01, 12),
  };
  for (const id of ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'ledge', 'lift', 'ledge lift']) {
    const [x, y] = [number(-HALF, HALF - 2), next() < 0.5 ? 0 : number(0, 6)];
    const block = rect(x, y, x + number(0.5, 5), y + (next() < 0.3 ? 0.01 : number(0.5, 3)));
    outlines[id] = next() < 0.5 ? block : block.toSpliced(next() < 0.5 ? 2 : 3, 1);
  }
  return outlines;
}

it.each(KITS)('in random levels, %s is never inside anything unless crushed, and never passes through', (_, kit) => {
  let [grounded, crushes] = [0, 0];
  for (let run = 0; run < runs(6).numRuns; run++) {
    const seed = 7919 * (1000 * SEED + run);
    const source = numbers(seed);
    const { next, any, number } = source;
    const options = { stepHeight: number(0, 1), snapDistance: number(0, 1) };
    const { move, inside, world, body } = game(kit, levelOf(source), [number(-8, 8), 9.5], options);
    const poses = { lift: [0, 0, 0], 'ledge lift': [0, 0, 0] };
    let [pace, fall] = [0, 0];
    for (let tick = 0; tick < 60; tick++) {
      if (tick % 8 === 0) pace = number(-1, 1) * (next() < 0.1 ? 30 : 1);
      const isStill = tick % 20 < 8;
      const before = body().position;
      // The lifts head for the hero, or they would seldom meet it.
      for (const id of isStill ? [] : Object.keys(poses)) {
        const { min, max } = kit.library.bounds(world.frame.get(id));
        const [x, y, angle] = poses[id];
        const toward = (axis) => Math.sign(2 * before[axis] - min[axis] - max[axis]) * number(0, 1.5);
        poses[id] = [x + toward('x'), y + toward('y'), angle + (seed % 3 ? 0 : any(-0.1, 0.1))];
      }
      const across = 'z' in before && Math.abs(before.z) < 20 ? number(-0.3, 0.3) : 0;
      const wasFree = inside().length === 0;
      const { position, ground, crushed, hits } = move([pace, fall, across], poses);
      const where = `seed ${seed}, tick ${tick}`;
      expect(
        inside().filter((id) => !crushed || id !== 'lift'),
        where,
      ).toEqual([]);
      expect([Math.abs(position.x) < HALF, position.y > 0 && position.y < 12], where).toEqual([true, true]);
      if (isStill && wasFree && hits.length === 0 && !ground) {
        expect(world.frame.raycast(before, position, { mask: SOLID }), where).toBeUndefined();
      }
      if (ground) expect(ground.normal.y, where).toBeGreaterThan(Math.SQRT1_2 - 1e-5);
      grounded += +!!ground;
      crushes += +crushed;
      fall = ground ? (next() < 0.15 ? number(0.5, 1.5) : -0.25) : Math.max(-4, fall - 0.25);
    }
  }
  expect([grounded > 60, crushes > 0]).toEqual([true, true]);
});

it.each(KITS)('over random ground of separate tiles, %s never sticks or leaves the ground', (_, kit) => {
  for (let run = 0; run < runs(4).numRuns; run++) {
    const seed = 7919 * (1000 * SEED + run);
    const { next, number } = numbers(seed);
    const heights = [0];
    const outlines = {};
    for (let x = 0; x < 16; x++) {
      heights.push(heights[x] + (next() < 0.4 ? 0 : number(-1, 1)));
      const [left, right] = heights.slice(x);
      const base = Math.min(left, right);
      outlines[`block ${x}`] = rect(x, base - 1, x + 1, base);
      if (left !== right)
        outlines[`slope ${x}`] = [[x, base], [x + 1, base], left < right ? [x + 1, right] : [x, left]];
    }
    const pace = Math.max(0.25, number(0.1, 2));
    const { move, inside } = game(kit, outlines, [1, 4], { snapDistance: pace });
    move([0, -9]);
    const count = Math.floor(14 / pace);
    for (let tick = 1; tick <= 2 * count; tick++) {
      const { x, on } = move([tick <= count ? pace : -pace, -number(0, 2), 0.01]);
      const wanted = 1 + pace * Math.min(tick, 2 * count - tick);
      expect([x, on, inside()], `seed ${seed}, tick ${tick}`).toEqual([
        expect.closeTo(wanted, 7),
        expect.any(String),
        [],
      ]);
    }
  }
});

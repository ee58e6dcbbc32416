import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HalfPlanes } from '../../../../lib/navigation/crowd/half-planes.ts';
import { KINDS, vec } from '../../../support/geometry.ts';
import { between } from './simulate.ts';

const MAX_SPEED = 2;
const STEPS = Array.from({ length: 81 }, (_, step) => (step - 40) / 20);
const SAMPLES = STEPS.flatMap((x) => STEPS.map((y) => vec(x, y))).filter(({ x, y }) => Math.hypot(x, y) <= MAX_SPEED);

const excess = (planes, { x, y }) =>
  planes.reduce((worst, [normalX, normalY, limit]) => Math.max(worst, normalX * x + normalY * y - limit), 0);

describe.each(KINDS)('on %s', (_, { angle, number, point }) => {
  const planesOf = (least, maxLength) =>
    fc.array(
      fc.tuple(angle, number(least, 4)).map(([turn, limit]) => [Math.cos(turn), Math.sin(turn), limit / 2]),
      { maxLength },
    );

  test('no sampled velocity is better: nearer the wish if any is free, else less bad', () => {
    fc.assert(
      fc.property(planesOf(0, 3), planesOf(-5, 8), point(3), (hard, soft, wish) => {
        const planes = new HalfPlanes();
        planes.reset(MAX_SPEED);
        for (const plane of hard) planes.add(...plane);
        planes.markHard();
        for (const plane of soft) planes.add(...plane);
        planes.solve(wish.x, wish.y);

        expect(Math.hypot(planes.x, planes.y)).toBeLessThan(MAX_SPEED + 1e-9);
        expect(excess(hard, planes)).toBeLessThan(1e-9);
        const allowed = SAMPLES.filter((sample) => excess(hard, sample) === 0);
        const leastBad = Math.min(...allowed.map((sample) => excess(soft, sample)));
        expect(excess(soft, planes)).toBeLessThan(leastBad + 1e-5);
        const free = allowed.filter((sample) => excess(soft, sample) === 0);
        expect(between(planes, wish)).toBeLessThan(Math.min(...free.map((sample) => between(sample, wish))) + 1e-5);
      }),
      { numRuns: 200 },
    );
  });
});

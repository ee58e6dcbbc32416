import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AgentConstraints } from '../../../../lib/navigation/crowd/agent-constraints.ts';
import { biasOf, Crowd } from '../../../../lib/navigation/crowd/crowd.ts';
import { HalfPlanes } from '../../../../lib/navigation/crowd/half-planes.ts';
import { readSettings } from '../../../../lib/navigation/crowd/settings.ts';
import { KINDS } from '../../../support/geometry.ts';

test.each(KINDS)('on %s, an agent that is clear is left its wish by the half-planes', (_, { number, point }) => {
  const agent = fc.record({
    position: point(8),
    wish: point(2),
    deviation: point(2),
    strainScale: fc.constantFrom(0, 0.01, 0.1, 1),
    radius: number(0, 2),
  });
  const options = fc.record({
    timeStep: fc.constantFrom(0.01, 0.25),
    timeHorizon: fc.constantFrom(undefined, 0.5, 2, 10),
  });
  const answers = new Set();
  fc.assert(
    fc.property(agent, agent, fc.constantFrom(0, 1, 3, 3), options, (own, other, otherSpeed, fields) => {
      const crowd = new Crowd(2);
      crowd.maxSpeed.set([3, otherSpeed]);
      for (const [row, { position, wish, deviation, strainScale, radius }] of [own, other].entries()) {
        [crowd.x[row], crowd.y[row], crowd.radius[row]] = [position.x, position.y, radius];
        crowd.bias[row] = biasOf(row);
        crowd.prefer(row, wish.x, wish.y);
        if (crowd.maxSpeed[row] === 0) continue;
        crowd.velocityX[row] = crowd.preferredX[row] + deviation.x * strainScale;
        crowd.velocityY[row] = crowd.preferredY[row] + deviation.y * strainScale;
      }
      const planes = new HalfPlanes();
      planes.reset(4);
      const guard = { addPair: () => expect.fail('They are close enough to be watched') };
      const constraints = new AgentConstraints(crowd, readSettings(fields), planes, guard, []);
      const clear = constraints.isClear(0, Int32Array.of(1), 1);
      answers.add(clear);
      if (!clear) return;
      constraints.constrain(0, Int32Array.of(1), 1);
      expect(planes.allows(crowd.preferredX[0], crowd.preferredY[0])).toBe(true);
    }),
    { numRuns: 5000 },
  );
  expect(answers.size).toBe(2);
});

test('a crowd starts blank in the memory that another has handed on', () => {
  const columnsOf = (crowd) => Object.values(crowd).filter(ArrayBuffer.isView);
  const first = new Crowd(5);
  for (const column of columnsOf(first)) column.fill(1);
  first.release();
  const [second, third] = [new Crowd(3), new Crowd(3)];
  expect(second.x.buffer).toBe(first.x.buffer);
  expect(third.x.buffer).not.toBe(first.x.buffer);
  expect(columnsOf(second).flatMap((column) => Array.from(column))).not.toContain(1);
});

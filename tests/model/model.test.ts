import fc from 'fast-check';
import { test } from 'vitest';
import { KINDS } from '../support/geometry.ts';
import { agreesWithModel } from './machine.ts';

test.each(KINDS)('the world and every operator do as a brute-force model does, on %s', (_name, kind) => {
  fc.assert(agreesWithModel(kind), { numRuns: 80 });
});

// npm run soak -- MINUTES: runs the model test on seed after seed. SEED picks the first.
import fc from 'fast-check';
import { KINDS } from '../support/geometry.ts';
import { agreesWithModel } from './machine.ts';

const RUNS_A_SEED = 25;

const minutes = Number(process.argv[2] ?? 1);
if (!(minutes > 0)) {
  console.error(`Give the minutes to run for, as in "npm run soak -- 20", not "${process.argv[2]}".`);
  process.exit(2);
}

const properties = KINDS.map(([, kind]) => agreesWithModel(kind));
const firstSeed = Number(process.env.SEED ?? Date.now());
let seeds = 0;
for (const end = Date.now() + minutes * 60_000; Date.now() < end; seeds++) {
  for (const property of properties) fc.assert(property, { seed: firstSeed + seeds, numRuns: RUNS_A_SEED });
  process.stderr.write('.');
}
console.log(`\n${seeds * properties.length * RUNS_A_SEED} histories agreed with the model, from seed ${firstSeed}.`);

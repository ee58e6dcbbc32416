// npx tsx examples/netcode/main.ts: the same match with and without lag ends the same on every peer.
import { playMatch } from './match.ts';

const TICKS = 5000;

const [reference] = playMatch(TICKS, { lagMs: 0, jitterMs: 0 });
const [first, second, joiner] = playMatch(TICKS, { lagMs: 100, jitterMs: 40 });

for (const [name, { world, hits, rollbacks }] of Object.entries({ reference, first, second, joiner })) {
  console.log(`${name.padEnd(9)} hash ${world.save().hash}, ${hits.length} hits, ${rollbacks} rollbacks`);
}

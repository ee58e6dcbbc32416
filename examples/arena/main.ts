// npm run arena: writes examples/sessions/arena.jsonl again.
import { writeFileSync } from 'node:fs';
import { recordFight } from './fight.ts';

const lines = recordFight();
writeFileSync(new URL('../sessions/arena.jsonl', import.meta.url), `${lines.join('\n')}\n`);
console.log(`Recorded ${lines.length} ticks to examples/sessions/arena.jsonl`);

// Plays the round, tells what happened, and writes examples/sessions/tower-defence.jsonl again.
import { writeFileSync } from 'node:fs';
import { play } from './game.ts';

const { lines, news } = play();
writeFileSync(new URL('../sessions/tower-defence.jsonl', import.meta.url), `${lines.join('\n')}\n`);
console.log(news.join('\n'));
console.log(`Recorded ${lines.length} ticks to examples/sessions/tower-defence.jsonl`);

// npm run bench [-- SCENE...]: races the built package against its peers. A run of every scene also draws the chart.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { chartOf } from './chart.ts';
import { figure } from './race.ts';

const folder = new URL('races/', import.meta.url);
const scenes = [];
for (const file of readdirSync(folder).sort()) {
  const { href } = new URL(file, folder);
  scenes.push(...(await import(href)).scenes.map(({ name }) => ({ name, href })));
}

const names = process.argv.slice(2);
const unknown = names.filter((name) => !scenes.some((scene) => scene.name === name));
if (unknown.length > 0) {
  console.error(`No scene is called ${unknown.join(' or ')}. There are: ${scenes.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

/** Each scene has a process of its own, so that its figures do not depend on what the engine compiled before it. */
async function run({ name, href }) {
  const child = fork(new URL('scene.ts', import.meta.url), [href, name]);
  let result;
  child.on('message', (message) => {
    result = message;
  });
  await once(child, 'close');
  if (!result) process.exit(1);
  return result;
}

const chosen = scenes.filter(({ name }) => names.length === 0 || names.includes(name));
const rows = [];
const notes = [];
for (const [index, scene] of chosen.entries()) {
  process.stderr.write(`[${index + 1}/${chosen.length}] ${scene.name} `);
  const result = await run(scene);
  rows.push(...(result.rows ?? []).map((row) => ({ ...row, scene: scene.name, ratio: row.theirs / row.ours })));
  notes.push(...(result.notes ?? []).map((note) => `- \`${scene.name}\`: ${note}`));
  process.stderr.write('\n');
}

console.log('\n| Scene | Work | rx-spatial, ms | Peer | Peer, ms | Ratio | Target |\n|---|---|--:|---|--:|--:|---|');
for (const { scene, work, ours, peer, theirs, ratio, target } of rows) {
  const verdict = target === undefined ? '' : `${figure(target)}x${ratio < target ? ' MISSED' : ''}`;
  console.log(
    `| \`${scene}\` | ${work} | ${figure(ours)} | ${peer} | ${figure(theirs)} | ${figure(ratio)}x | ${verdict} |`,
  );
}
console.log(`\n${notes.join('\n')}`);
if (names.length === 0) writeFileSync(new URL('../../docs/images/speed.svg', import.meta.url), chartOf(rows));

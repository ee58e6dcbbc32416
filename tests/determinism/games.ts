// Every game whose events are pinned, by name. Each is given a function to emit them to.

import { playCharacters } from './characters.ts';
import { playCrowds } from './crowds.ts';
import { play } from './game.ts';
import { playHitboxes } from './hitboxes.ts';
import { playMeshes } from './meshes.ts';
import { playPaths } from './paths.ts';
import { playRollbacks } from './rollbacks.ts';
import { playSwarm } from './swarm.ts';
import { playTiled } from './tiled.ts';

const GAMES = {
  main(emit) {
    for (const dimension of [2, 3]) play(dimension, 1000, emit);
  },
  swarm: playSwarm,
  tiled: playTiled,
  hitboxes: playHitboxes,
  characters: playCharacters,
  meshes: playMeshes,
  rollbacks: playRollbacks,
  paths: playPaths,
  crowds: playCrowds,
};

/** The number of a game's events, and a hash of them all. JSON writes every bit of a number. */
export async function digest(name) {
  let [count, low, high] = [0, 0x811c9dc5, 0x01000193];
  await GAMES[name]((event) => {
    const text = JSON.stringify(event);
    count++;
    for (let index = 0; index < text.length; index++) {
      low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
      high = Math.imul(high + low, 0x85ebca6b) ^ (high >>> 13);
    }
  });
  return `${count} events, ${[low, high].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('')}`;
}

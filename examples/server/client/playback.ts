// Plays the server's scenes a little late, so that there are always two to draw between.
import { SPEED_PER_TICK, TICK_MS } from '../shared/rules.ts';
import type { Player, Scene } from './connection.ts';

const DELAY_TICKS = 2;
const KEPT_SCENES = 30;

/** The share of a scene's lateness by which the clock is corrected. A small one hides jitter. */
const CORRECTION = 0.1;

function between(from: Player, to: Player | undefined, share: number): Player {
  if (!to) return from;
  const [dx, dy] = [to.position.x - from.position.x, to.position.y - from.position.y];
  const respawned = Math.hypot(dx, dy) > 2 * SPEED_PER_TICK;
  if (respawned) return from;
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  const position = { x: from.position.x + dx * share, y: from.position.y + dy * share };
  return { ...from, position, angle: from.angle + turn * share };
}

export class Playback {
  #scenes: Scene[] = [];
  /** When tick 0 would have arrived, in milliseconds. */
  #epoch = 0;

  add(scene: Scene, now: number): void {
    const last = this.#scenes.at(-1);
    const followsOn = last?.tick === scene.tick - 1;
    this.#epoch += (now - scene.tick * TICK_MS - this.#epoch) * (followsOn ? CORRECTION : 1);
    // The server is silent while nothing in range changes.
    if (last && !followsOn) this.#scenes.push({ ...last, tick: scene.tick - 1 });
    this.#scenes = [...this.#scenes.slice(-KEPT_SCENES), scene];
  }

  /** The scene to draw. Its tick is fractional, and is the `seenTick` of a swing made now. */
  at(now: number): Scene {
    const tick = (now - this.#epoch) / TICK_MS - DELAY_TICKS;
    const index = this.#scenes.findLastIndex((scene) => scene.tick <= tick);
    if (index < 0) return { tick, players: this.#scenes[0]?.players ?? new Map() };
    const [from, to = from] = this.#scenes.slice(index);
    const share = Math.min(1, tick - from.tick);
    const players = [...from.players.values()].map((player) => between(player, to.players.get(player.id), share));
    return { tick, players: new Map(players.map((player) => [player.id, player])) };
  }
}

// The game itself: one world, and the updates that players' wishes become. It knows nothing of the network.
import { createWorld, type Entity, type Id, op, type SectorHits, type Update, type Vec } from 'rx-spatial';
import { SPAWNS, WALLS } from '../shared/level.ts';
import type { Move, Swing } from '../shared/protocol.ts';
import {
  FULL_HEALTH,
  LAYERS,
  MAX_REWIND,
  PLAYER_RADIUS,
  SHIELD_TICKS,
  SPEED_PER_TICK,
  SWING,
} from '../shared/rules.ts';

/** A player's `data`. It is recorded with the rest, so the viewer shows it. */
export interface Fighter {
  readonly name: string;
  readonly health: number;
  readonly score: number;
  /** The tick at which a respawned player can be wounded again; 0 once that is past. */
  readonly shieldedUntil: number;
  readonly woundedBy?: Id;
}

/** What a player asks of the next tick. A message only overwrites this, so sending more of them gains nothing. */
interface Controls {
  readonly name: string;
  move: Move;
  swing: Swing | undefined;
  readyAt: number;
}

/** In the swinger's own coordinates. */
const BLADE = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, radius: SWING.radius, angle: SWING.angle };

export class Match {
  readonly world = createWorld<Fighter>({ initial: WALLS, history: MAX_REWIND });
  readonly #controls = new Map<Id, Controls>();
  #spawned = 0;

  join(id: Id, name: string): void {
    this.#controls.set(id, { name, move: { x: 0, y: 0, angle: 0 }, swing: undefined, readyAt: 0 });
  }

  leave(id: Id): void {
    this.#controls.delete(id);
    this.world.enqueue(op.remove(id));
  }

  move(id: Id, move: Move): void {
    const controls = this.#controls.get(id);
    if (controls) controls.move = move;
  }

  swing(id: Id, swing: Swing): void {
    const controls = this.#controls.get(id);
    if (controls && this.world.frame.tick >= controls.readyAt) controls.swing = swing;
  }

  step(): void {
    this.world.step([...this.#controls].flatMap(([id, controls]) => this.#turnOf(id, controls)));
  }

  /** Wounds those that a swing hit, in the next tick. */
  wound({ cast, hits }: SectorHits<Fighter>): void {
    // A rewound swing can hit someone who has left since.
    for (const { entity } of hits.filter(({ entity }) => this.#controls.has(entity.id))) {
      this.world.enqueue(
        op.edit(entity.id, (fighter) => {
          if (fighter.shieldedUntil > 0 || fighter.health <= 0) return;
          fighter.health -= SWING.damage;
          fighter.woundedBy = cast.id;
        }),
      );
    }
  }

  #turnOf(id: Id, controls: Controls): Update<Fighter>[] {
    const player = this.world.frame.get(id);
    if (!player) return [this.#enter(id, controls.name)];
    if (player.data.health <= 0) return this.#respawn(player);
    return [...this.#walk(player, controls), ...this.#strike(id, controls), ...this.#lowerShield(player)];
  }

  #enter(id: Id, name: string): Update<Fighter> {
    return op.add(id, {
      shape: { type: 'circle', radius: PLAYER_RADIUS },
      position: this.#nextSpawn(),
      layer: LAYERS.player,
      data: { name, health: FULL_HEALTH, score: 0, shieldedUntil: 0 },
    });
  }

  #respawn({ id, data: { woundedBy } }: Entity<Fighter>): Update<Fighter>[] {
    const shieldedUntil = this.world.frame.tick + SHIELD_TICKS;
    const updates: Update<Fighter>[] = [
      // A teleport is not interpolated, so no rewound swing finds the player half-way across the arena.
      op.set(id, { position: this.#nextSpawn(), teleport: true }),
      op.edit(id, (fighter) => void Object.assign(fighter, { health: FULL_HEALTH, shieldedUntil })),
    ];
    if (woundedBy !== undefined && this.#controls.has(woundedBy)) {
      updates.push(op.edit(woundedBy, (victor) => void victor.score++));
    }
    return updates;
  }

  #walk(player: Entity<Fighter>, { move, swing }: Controls): Update<Fighter>[] {
    const { angle } = swing ?? move;
    if (move.x === 0 && move.y === 0) return angle === player.angle ? [] : [op.set(player.id, { angle })];
    const stride = SPEED_PER_TICK / Math.max(1, Math.hypot(move.x, move.y));
    const to = { x: player.position.x + move.x * stride, y: player.position.y + move.y * stride };
    const { position } = this.world.frame.moveAndSlide(player, to, { mask: LAYERS.wall });
    return [op.set(player.id, { position, angle })];
  }

  #strike(id: Id, controls: Controls): Update<Fighter>[] {
    const { swing } = controls;
    if (!swing) return [];
    controls.swing = undefined;
    controls.readyAt = this.world.frame.tick + SWING.cooldown;
    return [op.cast(id, BLADE, { anchor: id, mask: LAYERS.player, blockedBy: LAYERS.wall, at: swing.seenTick })];
  }

  #lowerShield({ id, data: { shieldedUntil } }: Entity<Fighter>): Update<Fighter>[] {
    if (shieldedUntil === 0 || this.world.frame.tick < shieldedUntil) return [];
    return [op.edit(id, (fighter) => void Object.assign(fighter, { shieldedUntil: 0 }))];
  }

  #nextSpawn(): Vec {
    return SPAWNS[this.#spawned++ % SPAWNS.length];
  }
}

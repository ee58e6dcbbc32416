// The game itself: one world, and the updates that players' wishes become. It knows nothing of the network.
import { createWorld, type Entity, type Id, type Input, op, type SectorHits, type Vec } from 'rx-spatial';
import { Subject } from 'rxjs';
import { SPAWNS, WALLS } from '../shared/level.ts';
import type { Move, Swing } from '../shared/protocol.ts';
import {
  DOWN_TICKS,
  FULL_HEALTH,
  IMMUNE_TICKS,
  LAYERS,
  MAX_REWIND,
  PLAYER_RADIUS,
  SPEED_PER_TICK,
  SWING,
} from '../shared/rules.ts';
import { dropShield, raiseShield } from './shield.ts';

/** A player's `data`. It is recorded with the rest, so the viewer shows it. */
export interface Fighter {
  readonly name: string;
  readonly health: number;
  readonly score: number;
  /** The tick at which a respawned player can be wounded again; 0 once that is past. */
  readonly immuneUntil: number;
  /** The tick at which a knocked-out player respawns; 0 while standing. */
  readonly downUntil: number;
  readonly woundedBy?: Id;
}

export interface Knockout {
  readonly id: Id;
  readonly name: string;
  readonly byName: string;
}

/** Where and as what a player enters the world. */
export type Entrant = Pick<Entity<Fighter>, 'position' | 'data'>;

/** What a player asks of the next tick. A message only overwrites this, so sending more of them gains nothing. */
interface Controls {
  readonly entrant: Entrant;
  move: Move;
  swing: Swing | undefined;
  readyAt: number;
}

/** In the swinger's own coordinates. */
const BLADE = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, radius: SWING.radius, angle: SWING.angle };

export class Match {
  readonly world = createWorld<Fighter>({ initial: WALLS, history: MAX_REWIND });
  readonly knockouts$ = new Subject<Knockout>();
  readonly #controls = new Map<Id, Controls>();
  /** Those whom the next tick removes. One who is back by then enters a tick later. */
  readonly #leaving = new Set<Id>();
  #spawned = 0;

  join(id: Id, name: string): void {
    const data = { name, health: FULL_HEALTH, score: 0, immuneUntil: 0, downUntil: 0 };
    this.admit(id, { position: this.#nextSpawn(), data });
  }

  admit(id: Id, entrant: Entrant): void {
    this.#controls.set(id, { entrant, move: { x: 0, y: 0, angle: 0 }, swing: undefined, readyAt: 0 });
  }

  /** Returns the player as they were, for `admit` to put back. */
  leave(id: Id): Entrant | undefined {
    const entrant = this.world.frame.get(id) ?? this.#controls.get(id)?.entrant;
    this.#controls.delete(id);
    this.#leaving.add(id);
    this.world.enqueue(op.remove(id));
    return entrant;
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
    const updates = [...this.#controls].flatMap(([id, controls]) =>
      this.#leaving.has(id) ? [] : this.#turnOf(id, controls),
    );
    this.#leaving.clear();
    this.world.step(updates);
  }

  /** Wounds those that a swing hit, in the next tick. */
  wound({ cast, hits }: SectorHits<Fighter>): void {
    // A rewound swing can hit someone who has left since.
    for (const { entity } of hits.filter(({ entity }) => this.#isPlaying(entity.id))) {
      this.world.enqueue(
        op.edit(entity.id, (fighter) => {
          if (fighter.immuneUntil > 0 || fighter.health <= 0) return;
          fighter.health -= SWING.damage;
          fighter.woundedBy = cast.id;
        }),
      );
    }
  }

  #isPlaying(id: Id): boolean {
    return this.#controls.has(id) && !this.#leaving.has(id) && this.world.frame.get(id) !== undefined;
  }

  #turnOf(id: Id, controls: Controls): Input<Fighter>[] {
    const player = this.world.frame.get(id);
    if (!player) return this.#enter(id, controls.entrant);
    if (player.data.health > 0) {
      return [...this.#walk(player, controls), ...this.#strike(id, controls), ...this.#endImmunity(player)];
    }
    controls.swing = undefined;
    if (player.data.downUntil === 0) return this.#knockOut(player);
    return this.world.frame.tick >= player.data.downUntil ? this.#respawn(id) : [];
  }

  #enter(id: Id, { position, data }: Entrant): Input<Fighter>[] {
    const body = op.add(id, { shape: { type: 'circle', radius: PLAYER_RADIUS }, position, layer: LAYERS.player, data });
    return data.health > 0 ? [body, raiseShield(id)] : [body];
  }

  #knockOut({ id, data: { name, woundedBy } }: Entity<Fighter>): Input<Fighter>[] {
    const { frame } = this.world;
    const victor = woundedBy === undefined ? undefined : frame.get(woundedBy);
    this.knockouts$.next({ id, name, byName: victor?.data.name ?? 'someone who has left' });
    const downUntil = frame.tick + DOWN_TICKS;
    const updates: Input<Fighter>[] = [
      op.edit(id, (fighter) => void Object.assign(fighter, { downUntil })),
      dropShield(id),
    ];
    if (victor && this.#isPlaying(victor.id)) updates.push(op.edit(victor.id, (fighter) => void fighter.score++));
    return updates;
  }

  #respawn(id: Id): Input<Fighter>[] {
    const immuneUntil = this.world.frame.tick + IMMUNE_TICKS;
    return [
      // A teleport is not interpolated, so no rewound swing finds the player half-way across the arena.
      op.set(id, { position: this.#nextSpawn(), teleport: true }),
      op.edit(id, (fighter) => void Object.assign(fighter, { health: FULL_HEALTH, immuneUntil, downUntil: 0 })),
      raiseShield(id),
    ];
  }

  #walk(player: Entity<Fighter>, { move, swing }: Controls): Input<Fighter>[] {
    const { angle } = swing ?? move;
    if (move.x === 0 && move.y === 0) return angle === player.angle ? [] : [op.set(player.id, { angle })];
    const stride = SPEED_PER_TICK / Math.max(1, Math.hypot(move.x, move.y));
    const to = { x: player.position.x + move.x * stride, y: player.position.y + move.y * stride };
    const { position } = this.world.frame.moveAndSlide(player, to, { mask: LAYERS.wall });
    return [op.set(player.id, { position, angle })];
  }

  #strike(id: Id, controls: Controls): Input<Fighter>[] {
    const { swing } = controls;
    if (!swing) return [];
    controls.swing = undefined;
    controls.readyAt = this.world.frame.tick + SWING.cooldown;
    // The anchor leaves out the swinger's own shield. The others block where they were held at `seenTick`.
    const blockedBy = LAYERS.wall | LAYERS.shield;
    return [op.cast(id, BLADE, { anchor: id, mask: LAYERS.player, blockedBy, at: swing.seenTick })];
  }

  #endImmunity({ id, data: { immuneUntil } }: Entity<Fighter>): Input<Fighter>[] {
    if (immuneUntil === 0 || this.world.frame.tick < immuneUntil) return [];
    return [op.edit(id, (fighter) => void Object.assign(fighter, { immuneUntil: 0 }))];
  }

  #nextSpawn(): Vec {
    return SPAWNS[this.#spawned++ % SPAWNS.length];
  }
}

// Tells each client what happens within its range, and nothing else.
import type { Client } from '@colyseus/core';
import type { Entity, Id, InterestUpdate, SectorHits } from 'rx-spatial';
import type { PlayerState, ServerMessages } from '../shared/protocol.ts';
import type { Fighter, Knockout } from './match.ts';

interface Seat {
  readonly client: Client;
  /** The players that the client has been told of, its own too. */
  readonly known: Set<Id>;
}

function stateOf({ id, position, angle, data }: Entity<Fighter>): PlayerState {
  return [String(id), position.x, position.y, angle, data.health, data.score, data.immuneUntil > 0];
}

function send<Type extends keyof ServerMessages>(client: Client, type: Type, message: ServerMessages[Type]): void {
  client.send(type, message);
}

export class Audience {
  readonly #seats = new Map<Id, Seat>();

  add(client: Client): void {
    this.#seats.set(client.sessionId, { client, known: new Set() });
  }

  remove(client: Client): void {
    this.#seats.delete(client.sessionId);
  }

  showView({ tick, observer, entered, changed, left }: InterestUpdate<Fighter>): void {
    const seat = this.#seats.get(observer.id);
    if (!seat) return;
    const { client, known } = seat;
    const [newcomers, others] = known.has(observer.id)
      ? [entered, [observer, ...changed]]
      : [[observer, ...entered], changed];
    for (const { id } of left) known.delete(id);
    for (const { id } of newcomers) known.add(id);
    send(client, 'view', {
      tick,
      left: left.map(({ id }) => String(id)),
      entered: newcomers.map((player) => ({ name: player.data.name, state: stateOf(player) })),
      changed: others.map(stateOf),
    });
  }

  showSwing({ tick, at, cast, hits }: SectorHits<Fighter>): void {
    for (const { client, known } of this.#seats.values()) {
      if (!known.has(cast.id)) continue;
      const seen = hits.filter(({ entity }) => known.has(entity.id)).map(({ entity }) => String(entity.id));
      send(client, 'swung', { tick, at, by: String(cast.id), hits: seen });
    }
  }

  showKnockout({ id, name, byName }: Knockout): void {
    for (const { client, known } of this.#seats.values()) {
      if (known.has(id)) send(client, 'knockout', { id: String(id), name, byName });
    }
  }
}

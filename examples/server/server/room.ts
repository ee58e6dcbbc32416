// A Colyseus room round one match: messages in, a tick, messages and a recording out.
import { join } from 'node:path';
import { createHistogram } from 'node:perf_hooks';
import { type Client, ClientState, matchMaker, Protocol, Room } from '@colyseus/core';
import { interest, sectorHits } from 'rx-spatial';
import { CLOSE_CODES, HEARTBEAT_MS, RECONNECT_SECONDS, readMove, readSwing } from '../shared/protocol.ts';
import { LAYERS, MATCH_TICKS, MAX_PLAYERS, SIGHT, TICK_MS } from '../shared/rules.ts';
import { Audience } from './audience.ts';
import { addBots } from './bots.ts';
import type { GuardedSocket } from './guard.ts';
import { Match } from './match.ts';
import { recordMatch } from './recording.ts';
import type { Settings } from './settings.ts';

const MAX_NAME_LENGTH = 16;

/** How long a client has to take the seat that it reserved, and then to confirm it. */
const HANDSHAKE_SECONDS = 5;

function readName(name: unknown): string {
  const printable = typeof name === 'string' ? name.replace(/\p{C}/gu, '').trim() : '';
  return [...printable].slice(0, MAX_NAME_LENGTH).join('') || 'Guest';
}

export class ArenaRoom extends Room {
  override maxClients = MAX_PLAYERS;
  readonly match = new Match();
  readonly #audience = new Audience();
  readonly #tickMicroseconds = createHistogram();
  #recording: Promise<void> | undefined;
  /** Set once the room is closing. */
  #closeCode: number | undefined;

  /** Colyseus lays the options given to `define` over the client's, so `settings` is the server's own. */
  override onCreate({ settings }: { settings: Settings }): void {
    if (matchMaker.stats.local.roomCount >= settings.maxRooms) throw new Error('The server has no room for a match');
    this.setSeatReservationTime(HANDSHAKE_SECONDS);
    const { match } = this;
    const { frames$ } = match.world;

    this.onMessage<Uint8Array>('move', ({ sessionId }, bytes) => match.move(sessionId, readMove(bytes)));
    this.onMessage<Uint8Array>('swing', ({ sessionId }, bytes) => match.swing(sessionId, readSwing(bytes)));

    // An error here ends the subscription, and a match cannot go on without it.
    const error = (cause: unknown): void => this.#fail(cause);
    frames$
      .pipe(interest({ observers: LAYERS.player, mask: LAYERS.player, ...SIGHT }))
      .subscribe({ next: (view) => this.#audience.showView(view), error });
    frames$.pipe(sectorHits()).subscribe({
      next: (swing) => {
        match.wound(swing);
        this.#audience.showSwing(swing);
      },
      error,
    });
    match.knockouts$.subscribe((knockout) => this.#audience.showKnockout(knockout));
    this.clock.setInterval(() => this.broadcast('heartbeat'), HEARTBEAT_MS);

    addBots(match, settings.bots);
    const file = `${new Date().toISOString().replace(/:|\.\d+/g, '')}-${this.roomId}.jsonl`;
    this.#recording = recordMatch(match.world, `Arena ${this.roomId}`, join(settings.recordings, file));
    this.setSimulationInterval(() => this.#tick(), TICK_MS);
  }

  override onJoin(client: Client, options?: { name?: unknown }): void {
    this.#seat(client);
    this.match.join(client.sessionId, readName(options?.name));
  }

  /** A player whose connection drops is out of the world, but keeps their seat for a while. */
  override async onLeave(client: Client, consented: boolean): Promise<void> {
    this.#audience.remove(client);
    const entrant = this.match.leave(client.sessionId);
    const closeCode = consented ? Protocol.WS_CLOSE_CONSENTED : this.#closeCode;
    // Colyseus would hang up only after it has told Redis, which may be away.
    if (closeCode !== undefined) return client.leave(closeCode);
    if (!entrant || (client.ref as GuardedSocket).expelled) return;
    const returned = await this.allowReconnection(client, RECONNECT_SECONDS).catch(() => undefined);
    if (!returned) return;
    this.#seat(returned);
    this.match.admit(client.sessionId, entrant);
  }

  override onBeforeShutdown(): void {
    this.disconnect();
  }

  /** Colyseus gives no code when the server is stopping. */
  override disconnect(closeCode: number = CLOSE_CODES.stopped): Promise<unknown> {
    this.#closeCode ??= closeCode;
    return super.disconnect(closeCode);
  }

  override async onDispose(): Promise<void> {
    this.match.world.dispose();
    if (!this.#recording) return;
    await this.#recording;
    const times = this.#tickMicroseconds;
    const [median, p99, longest] = [50, 99, 100].map((share) => (times.percentile(share) / 1000).toFixed(2));
    console.log(
      `Arena ${this.roomId} closed after ${times.count} ticks.`,
      `Tick time: median ${median} ms, 99th percentile ${p99} ms, longest ${longest} ms.`,
    );
  }

  #seat(client: Client): void {
    this.#audience.add(client);
    // Colyseus queues a client's messages, without bound, until it confirms that it has joined.
    this.clock.setTimeout(() => client.state === ClientState.JOINING && client.leave(), HANDSHAKE_SECONDS * 1000);
  }

  #tick(): void {
    const start = performance.now();
    try {
      this.match.step();
    } catch (error) {
      this.#fail(error);
    }
    this.#tickMicroseconds.record(Math.max(1, Math.round((performance.now() - start) * 1000)));
    if (this.match.world.frame.tick >= MATCH_TICKS) this.disconnect(CLOSE_CODES.timeUp);
  }

  /** Closes this room, and leaves the others in the process running. */
  #fail(error: unknown): void {
    console.error(`Arena ${this.roomId} failed:`, error);
    this.disconnect(CLOSE_CODES.failed);
  }
}

// What stands between a stranger's bytes and Colyseus, which trusts them more than a public server can.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Protocol, Server } from '@colyseus/core';
import { WebSocket } from 'ws';

export const MAX_MESSAGE_BYTES = 128;
const MAX_JOIN_BYTES = 1024;
const MAX_UNREAD_BYTES = 1 << 20;

/** A client may keep up this rate, and exceed it by a burst: a stalled connection delivers its backlog at once. */
const MESSAGES_PER_SECOND = 60;
const BURST = 200;

/** How long a refused client has to learn why. */
const FAREWELL_MS = 250;
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

const ALLOWED: readonly number[] = [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.ROOM_DATA_BYTES];

/** Disconnects a client that does not read, or sends too fast, the wrong kind, or what a handler throws on. */
export class GuardedSocket extends WebSocket {
  #allowance = BURST;
  #countedAt = performance.now();
  #expelled = false;

  /** Whether the connection was closed for a fault, here or in Colyseus, and did not merely drop. */
  get expelled(): boolean {
    return this.#expelled;
  }

  override close(code?: number, reason?: string | Buffer): void {
    this.#expelled ||= code !== undefined && code > GOING_AWAY;
    super.close(code, reason);
  }

  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event !== 'message' && event !== 'ping' && event !== 'pong') return super.emit(event, ...values);
    if (this.readyState !== WebSocket.OPEN) return false;
    if (!this.#spend()) return this.#refuse('too many messages');
    // A client that sends nothing escapes this check, but not the transport's pings.
    if (this.bufferedAmount > MAX_UNREAD_BYTES) return this.#refuse('too far behind');
    if (event === 'message' && !ALLOWED.includes((values[0] as Buffer)[0])) return this.#refuse('malformed message');
    try {
      return super.emit(event, ...values);
    } catch (error) {
      // Uncaught, it would shut down every room in the process.
      return this.#refuse('malformed message', ` ${JSON.stringify(String(error))}`);
    }
  }

  #spend(): boolean {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + ((now - this.#countedAt) / 1000) * MESSAGES_PER_SECOND) - 1;
    this.#countedAt = now;
    return this.#allowance >= 0;
  }

  #refuse(reason: string, detail = ''): false {
    console.warn(`A client was disconnected: ${reason}${detail}`);
    this.close(POLICY_VIOLATION, reason);
    this.pause();
    setTimeout(() => this.terminate(), FAREWELL_MS);
    return false;
  }
}

/** A server that refuses a request to join, unread, unless it declares a small size. */
export class GuardedServer extends Server {
  protected override async handleMatchMakeRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const small = request.method === 'POST' && Number(request.headers['content-length']) <= MAX_JOIN_BYTES;
    if (small || request.method === 'OPTIONS') return super.handleMatchMakeRequest(request, response);
    response.writeHead(request.method === 'POST' ? 413 : 405, { connection: 'close' }).end();
  }
}

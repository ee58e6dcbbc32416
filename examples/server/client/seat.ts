// Keeps a player's seat through dropped connections and reloads, and tells what is wrong when there is none.
import { ErrorCode } from 'colyseus.js';
import { CLOSE_CODES, HEARTBEAT_MS, RECONNECT_SECONDS } from '../shared/protocol.ts';
import { type Connection, connect, type JoinOptions } from './connection.ts';

/** Why there is no game to show. One that is not `final` may pass by itself. */
export interface Trouble {
  readonly text: string;
  readonly final: boolean;
}

export interface SeatOptions extends JoinOptions {
  /** Called on joining, and again whenever a trouble has passed. */
  readonly onPlaying: (connection: Connection) => void;
  readonly onTrouble: (trouble: Trouble) => void;
}

const SILENCE_MS = 5 * HEARTBEAT_MS;
const RETRY_MS = 500;

/** How long a reloaded page waits for the server to notice that the old one has gone. */
const RELOAD_MS = 2000;

const ABNORMAL_CLOSURE = 1006;

/** The close codes that give no reason to stay away. */
const DROPPED = [1001, 1005, ABNORMAL_CLOSURE];

const ENDINGS: Record<number, string> = {
  [CLOSE_CODES.timeUp]: 'The match is over.',
  [CLOSE_CODES.stopped]: 'The server was stopped.',
  [CLOSE_CODES.failed]: 'The match was ended by a fault in the server.',
};

const LOST = 'The connection was lost.';

const sleep = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));
const codeOf = (error: unknown): unknown => (error as { code?: unknown }).code;

/** What a failed request to join or to reconnect means. */
function causeOf(error: unknown, room: string | undefined): string {
  const [code, { message }] = [codeOf(error), error as Error];
  if (code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID) {
    return message.includes('locked') ? `Room ${room} is full.` : `Room ${room} has closed.`;
  }
  if (code === ErrorCode.MATCHMAKE_EXPIRED) return LOST;
  // Only an answer from the server has a number for a code.
  if (typeof code === 'number' && code > 0) return `The server refused: ${message}`;
  return navigator.onLine ? 'The server is down, or out of reach.' : 'You are offline.';
}

async function holdsRequest(url: string): Promise<boolean> {
  const signal = AbortSignal.timeout(SILENCE_MS);
  await fetch(url, { method: 'HEAD', cache: 'no-store', signal }).catch(() => {});
  return signal.aborted;
}

export class Seat {
  readonly #url: string;
  readonly #options: SeatOptions;
  #connection: Connection | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  /** Stands for the present silence of the server, while there is one. */
  #silence: symbol | undefined;

  constructor(url: string, options: SeatOptions) {
    this.#url = url;
    this.#options = options;
  }

  /** What takes this seat back after a reload. */
  get token(): string | undefined {
    return this.#connection?.room.reconnectionToken;
  }

  /** Takes back the seat of the options' `token` if the room still keeps it, or else a new one. */
  async join(): Promise<void> {
    const { token, room, onTrouble } = this.#options;
    try {
      if (token === undefined) await this.#connect(undefined);
      else await this.#reconnect(token, RELOAD_MS).catch(() => this.#connect(undefined));
    } catch (error) {
      onTrouble({ text: causeOf(error, room), final: true });
    }
  }

  async #connect(token: string | undefined): Promise<void> {
    const connection = await connect(this.#url, { ...this.#options, token, onHeartbeat: () => this.#hear(connection) });
    connection.room.onLeave((code, reason) => this.#lose(connection, code, reason));
    this.#connection = connection;
    this.#hear(connection);
    this.#options.onPlaying(connection);
  }

  /** Tries again and again: the server refuses a token until it has itself seen the old connection end. */
  async #reconnect(token: string, patienceMs: number, onFailure?: (error: unknown) => void): Promise<void> {
    const deadline = performance.now() + patienceMs;
    for (;;) {
      try {
        return await this.#connect(token);
      } catch (error) {
        if (codeOf(error) === ErrorCode.MATCHMAKE_INVALID_ROOM_ID || performance.now() > deadline) throw error;
        onFailure?.(error);
        await sleep(RETRY_MS);
      }
    }
  }

  #hear(connection: Connection): void {
    if (this.#silence) this.#options.onPlaying(connection);
    this.#unwatch();
    this.#watchdog = setTimeout(() => this.#probe(connection), SILENCE_MS);
  }

  #unwatch(): void {
    this.#silence = undefined;
    clearTimeout(this.#watchdog);
  }

  /** A frozen server holds a new request too. If that settles and the socket stays silent, the socket is at fault. */
  async #probe(connection: Connection): Promise<void> {
    const silence = Symbol();
    this.#silence = silence;
    this.#options.onTrouble({ text: 'The server is not responding. Waiting for it…', final: false });
    // A request can also be held by a dead connection that the browser reuses, so it is made afresh now and then.
    let held = true;
    while (held && this.#silence === silence) held = await holdsRequest(this.#url);
    await sleep(SILENCE_MS);
    if (this.#silence !== silence) return;
    connection.room.removeAllListeners();
    connection.room.connection.close();
    await this.#lose(connection, ABNORMAL_CLOSURE);
  }

  async #lose({ room }: Connection, code: number, reason?: string): Promise<void> {
    const { onTrouble } = this.#options;
    this.#unwatch();
    if (!DROPPED.includes(code)) {
      this.#connection = undefined;
      return onTrouble({ text: ENDINGS[code] ?? `The server disconnected you: ${reason || code}.`, final: true });
    }
    const trying = (cause: string): void => onTrouble({ text: `${cause} Reconnecting…`, final: false });
    trying(LOST);
    try {
      await this.#reconnect(room.reconnectionToken, 1000 * RECONNECT_SECONDS, (error) =>
        trying(causeOf(error, room.roomId)),
      );
    } catch (error) {
      this.#connection = undefined;
      onTrouble({ text: `${causeOf(error, room.roomId)} Your seat is gone.`, final: true });
    }
  }
}

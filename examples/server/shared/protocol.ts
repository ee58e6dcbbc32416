// What crosses the network.
import type { Vec } from 'rx-spatial';
import { MATCH_TICKS } from './rules.ts';

export const ROOM_NAME = 'arena';

/** The WebSocket close codes with which a room ends. */
export const CLOSE_CODES = { timeUp: 4100, stopped: 4101, failed: 4102 } as const;

/** How long a room keeps the seat, and the score, of a player whose connection has dropped. */
export const RECONNECT_SECONDS = 20;

/** The time between two heartbeats. */
export const HEARTBEAT_MS = 500;

/** How a player wants to walk, from -1 to 1 along each axis, and to face. It holds until the next one. */
export interface Move extends Vec {
  readonly angle: number;
}

/** A swing toward `angle`. `seenTick` is the moment that the client was drawing, and may be fractional. */
export interface Swing {
  readonly angle: number;
  readonly seenTick: number;
}

export type PlayerState = readonly [
  id: string,
  x: number,
  y: number,
  angle: number,
  health: number,
  score: number,
  immune: boolean,
];

/** What the server sends, by message type. */
export interface ServerMessages {
  /** What changed in a client's range. The client's own player is among those that enter and change. */
  readonly view: {
    readonly tick: number;
    readonly left: readonly string[];
    readonly entered: readonly { readonly name: string; readonly state: PlayerState }[];
    readonly changed: readonly PlayerState[];
  };
  /** A swing by a player in range, and those in range that it hit where they stood at the tick `at`. */
  readonly swung: {
    readonly tick: number;
    readonly at: number;
    readonly by: string;
    readonly hits: readonly string[];
  };
  /** A player in range was knocked out. Names are sent, since the victor may be out of range. */
  readonly knockout: {
    readonly id: string;
    readonly name: string;
    readonly byName: string;
  };
  /** The room is running. Without this, a client could not tell a quiet room from a frozen one. */
  readonly heartbeat: undefined;
}

// A client's messages are rows of doubles. Their length and range are all there is to check, and no general decoder,
// which could be made to allocate or recurse, ever sees a stranger's bytes.

function writeNumbers(...numbers: number[]): Uint8Array {
  return new Uint8Array(Float64Array.from(numbers).buffer);
}

/** Reads a number for each limit, and throws unless each is at most that far from 0. */
function readNumbers(bytes: Uint8Array, ...limits: number[]): Float64Array {
  const length = limits.length * Float64Array.BYTES_PER_ELEMENT;
  if (bytes.length !== length) throw new RangeError(`a message has ${bytes.length} bytes in place of ${length}`);
  const numbers = new Float64Array(Uint8Array.from(bytes).buffer);
  const faulty = numbers.find((number, index) => !(Math.abs(number) <= limits[index]));
  if (faulty !== undefined) throw new RangeError(`a message holds ${faulty}, which is out of range`);
  return numbers;
}

export function writeMove({ x, y, angle }: Move): Uint8Array {
  return writeNumbers(x, y, angle);
}

export function readMove(bytes: Uint8Array): Move {
  const [x, y, angle] = readNumbers(bytes, 1, 1, 2 * Math.PI);
  return { x, y, angle };
}

export function writeSwing({ angle, seenTick }: Swing): Uint8Array {
  return writeNumbers(angle, seenTick);
}

export function readSwing(bytes: Uint8Array): Swing {
  const [angle, seenTick] = readNumbers(bytes, 2 * Math.PI, 2 * MATCH_TICKS);
  return { angle, seenTick };
}

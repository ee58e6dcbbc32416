// What the lines of a session hold. docs/session-format.md describes the format for users.
import { describe, type Fields, isObject, messageOf, readCount, refuse } from '../core/input/check.ts';
import { MAX_LINE_LENGTH } from '../core/input/limits.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import { checkOf } from './mixer.ts';

export const FORMAT = 'rx-spatial-session';
export const VERSION = 2;

/** What the first line of a session says about it. */
export interface SessionHeader {
  readonly version: number;
  readonly dimension: Dimension;
  /** That of the first frame. */
  readonly tick: number;
  readonly history: number;
  /** What was given to `record`. */
  readonly meta: unknown;
}

/** Why a session cannot be replayed any further. Every frame before the faulty line has been emitted. */
export class SessionError extends Error {
  override readonly name = 'SessionError';
  /**
   * `'torn'`: the last line is cut off, as a killed recorder leaves it. `'diverged'`: a tick differs from its hash or check.
   * `'version'`: a newer release wrote it. `'dimension'`: it is for the other entry point. `'invalid'`: anything else.
   */
  readonly code: 'invalid' | 'torn' | 'diverged' | 'version' | 'dimension';
  /** Counted from 1, blank lines included. */
  readonly line: number;

  constructor(code: SessionError['code'], line: number, cause: string) {
    super(`line ${line}: ${cause}`);
    this.code = code;
    this.line = line;
  }
}

/** Runs a reader, and gives whatever it throws a line number. */
export function atLine<T>(line: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof SessionError ? error : new SessionError('invalid', line, messageOf(error));
  }
}

/** A line without its byte order mark, carriage return and other white space. */
export function readLine(value: unknown): string {
  if (typeof value !== 'string') refuse('each line', 'a string (split a file into lines first)', value);
  if (value.length > MAX_LINE_LENGTH) refuse('its length', `at most ${MAX_LINE_LENGTH} characters`, value.length);
  return value.trim();
}

export function readHeader(value: unknown, line: number): SessionHeader {
  if (!isObject(value) || value.format !== FORMAT) {
    throw new TypeError(`a session must start with its header, {"format":"${FORMAT}","version":${VERSION}}`);
  }
  const { version, dimension = 2, tick = 0, history = 1, meta }: Fields = value;
  if (typeof version === 'number' && version > VERSION) {
    const cause = `the session has version ${version}, and this release reads up to ${VERSION}; upgrade rx-spatial`;
    throw new SessionError('version', line, cause);
  }
  if (version !== 1 && version !== VERSION) refuse('version', `1 or ${VERSION}`, version);
  if (dimension !== 2 && dimension !== 3) refuse('dimension', '2 or 3', dimension);
  return { version, dimension, tick: readCount(tick, 'tick'), history: readCount(history, 'history'), meta };
}

export function notJson(text: string, error: unknown): string {
  return text.startsWith('{')
    ? `it is not valid JSON (${messageOf(error)})`
    : `each line of a session must be a JSON object, not ${describe(text)}`;
}

/** Reads the first line of a session, to learn its dimension or `meta` before replaying it. */
export function readSessionHeader(line: string): SessionHeader {
  return atLine(1, () => {
    const text = readLine(line);
    try {
      return readHeader(JSON.parse(text), 1);
    } catch (error) {
      throw error instanceof SyntaxError ? new TypeError(notJson(text, error)) : error;
    }
  });
}

const POSE_FIELDS = new Set('op id position angle rotation ids xs ys zs angles rotations'.split(' '));

function givesOnlyPoses(update: unknown): boolean {
  if (!isObject(update) || (update.op !== 'set' && update.op !== 'move')) return false;
  for (const key in update) if (!POSE_FIELDS.has(key) && update[key] !== undefined) return false;
  return true;
}

/** The `check` of a header: all of it but `meta`, which is the user's to edit. */
export function checkOfHeader(header: Fields): string {
  return checkOf({ ...header, meta: undefined, hash: undefined, check: undefined });
}

/** The `check` of a tick's updates. Most only give poses, and the hash covers those already. */
export function checkOfUpdates(updates: readonly unknown[]): string {
  return checkOf(updates.filter((update) => !givesOnlyPoses(update)));
}

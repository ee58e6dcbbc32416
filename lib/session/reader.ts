import { type Fields, readCount, readObject, refuse } from '../core/input/check.ts';
import type { Space } from '../core/space.ts';
import type { Engine } from '../world/engine.ts';
import type { WorldFrame } from '../world/frame.ts';
import { ENTRY_POINTS } from './entry-points.ts';
import {
  atLine,
  checkOfHeader,
  checkOfUpdates,
  FORMAT,
  notJson,
  readHeader,
  readLine,
  SessionError,
} from './format.ts';
import { EntityHash } from './hash.ts';
import { engineFrom, stepWritten } from './read-state.ts';

/** Turns the lines of a session back into frames, keeping no more than the world that they describe. */
export class SessionReader {
  readonly #space: Space;
  #engine: Engine | undefined;
  #hash: EntityHash | undefined;
  #line = 0;
  #tick = 0;
  /** A line that is not JSON is a torn end if nothing follows it, so its error waits. */
  #unparsed: { readonly line: number; readonly cause: string } | undefined;

  constructor(space: Space) {
    this.#space = space;
  }

  /** The frame of the next line, if it has one. */
  read(value: unknown): WorldFrame | undefined {
    return atLine(++this.#line, () => {
      const text = readLine(value);
      if (text === '') return undefined;
      if (this.#unparsed) throw new SessionError('invalid', this.#unparsed.line, this.#unparsed.cause);
      const fields = this.#parse(text);
      return fields && (this.#engine ? this.#next(this.#engine, fields) : this.#first(fields));
    });
  }

  /** Throws unless the lines so far make a whole session. */
  end(): void {
    if (this.#unparsed) {
      const whole = this.#engine ? `every tick up to ${this.#tick} is whole` : 'no tick is whole';
      const cause = `the session is torn: its last line is cut off or broken, and ${whole}; ${this.#unparsed.cause}`;
      throw new SessionError('torn', this.#unparsed.line, cause);
    }
    if (!this.#engine) throw new SessionError('invalid', 1, 'the session is empty');
  }

  #parse(text: string): Fields | undefined {
    try {
      return readObject(JSON.parse(text), 'each line');
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      // Only a line that starts as a session's lines do can be a torn one.
      if (!/^\{\s*("|$)/.test(text)) throw new TypeError(notJson(text, error));
      this.#unparsed = { line: this.#line, cause: notJson(text, error) };
      return undefined;
    }
  }

  #first(fields: Fields): WorldFrame {
    const { dimension, tick, history } = readHeader(fields, this.#line);
    if (dimension !== this.#space.dimension) {
      const cause = `the session is ${dimension}D, not ${this.#space.dimension}D; replay it with '${ENTRY_POINTS[dimension]}'`;
      throw new SessionError('dimension', this.#line, cause);
    }
    this.#engine = engineFrom(this.#space, fields, tick, history);
    return this.#verified(this.#engine.frame, fields, () => checkOfHeader(fields));
  }

  #next(engine: Engine, fields: Fields): WorldFrame {
    if (fields.format === FORMAT) throw new TypeError('a second session starts here; replay each from its own file');
    if (fields.rollback !== undefined) this.#tick = engine.rollback(readCount(fields.rollback, 'rollback')).tick;
    if (fields.tick !== this.#tick + 1) refuse('tick', `${this.#tick + 1}, the one after the last`, fields.tick);
    const frame = stepWritten(engine, { updates: fields.updates });
    return this.#verified(frame, fields, () => checkOfUpdates(fields.updates as unknown[]));
  }

  /** A line without a hash was typed or edited on purpose, so its check does not count either. */
  #verified(frame: WorldFrame, { hash, check }: Fields, actualCheck: () => string): WorldFrame {
    this.#tick = frame.tick;
    if (hash !== undefined) this.#hash ??= new EntityHash();
    const actualHash = this.#hash?.of(frame);
    if (hash === undefined) return frame;
    this.#compare('hash', hash, actualHash);
    if (check !== undefined) this.#compare('check', check, actualCheck());
    return frame;
  }

  #compare(name: string, written: unknown, actual: string | undefined): void {
    if (typeof written !== 'string') refuse(name, 'a string', written);
    if (written.toLowerCase() === actual) return;
    const cause = `tick ${this.#tick} differs from the recording: its ${name} does not match`;
    throw new SessionError('diverged', this.#line, cause);
  }
}

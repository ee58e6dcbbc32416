import { extended } from '../core/hidden-classes.ts';
import { type Fields, readArray, readCount, readObject, refuse } from '../core/input/check.ts';
import { readId } from '../core/order.ts';
import type { Space } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { Engine } from '../world/engine.ts';
import type { WorldFrame } from '../world/frame.ts';
import { parentsFirst } from '../world/updates/parents-first.ts';
import { atLine, FORMAT, notJson, readHeader, readLine, SessionError } from './format.ts';
import { SessionHash } from './hash.ts';

const ENTRY_POINTS = { 2: 'rx-spatial', 3: 'rx-spatial/3d' } as const;

/** Turns the lines of a session back into frames, keeping no more than the world that they describe. */
export class SessionReader {
  readonly #space: Space;
  #engine: Engine | undefined;
  #hash: SessionHash | undefined;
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
      return fields && this.#checked(this.#engine ? this.#next(this.#engine, fields) : this.#first(fields), fields);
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
      if (!text.startsWith('{')) throw new TypeError(notJson(text, error));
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
    this.#engine = new Engine(this.#space, tick, history);
    const ages = new Map<Id, number>();
    for (const value of parentsFirst(readArray(fields.entities ?? [], 'entities'))) {
      const entity = readObject(value, 'each of entities');
      const addedAt = readCount(entity.addedAt ?? tick, 'addedAt');
      if (addedAt > tick) refuse('addedAt', `at most the header's tick, ${tick}`, addedAt);
      ages.set(readId(entity.id, 'the id of an entity'), addedAt);
      this.#engine.enqueue(extended(entity, { op: 'add' }));
    }
    for (const cast of readArray(fields.casts ?? [], 'casts')) {
      this.#engine.enqueue(extended(readObject(cast, 'each of casts'), { op: 'cast' }));
    }
    return this.#engine.step(ages);
  }

  #next(engine: Engine, fields: Fields): WorldFrame {
    if (fields.format === FORMAT) throw new TypeError('a second session starts here; replay each from its own file');
    if (fields.tick !== this.#tick + 1) refuse('tick', `${this.#tick + 1}, the one after the last`, fields.tick);
    engine.enqueue(readArray(fields.updates, 'updates'));
    return engine.step();
  }

  #checked(frame: WorldFrame, { hash }: Fields): WorldFrame {
    const { tick, rejected } = frame;
    this.#tick = tick;
    if (rejected.length > 0) throw new TypeError(`tick ${tick} has a bad update: ${rejected[0].reason}`);
    this.#hash?.advance(frame);
    if (hash === undefined) return frame;
    if (typeof hash !== 'string') refuse('hash', 'a string', hash);
    this.#hash ??= new SessionHash(frame);
    if (hash.toLowerCase() === this.#hash.digits()) return frame;
    throw new SessionError('diverged', this.#line, `tick ${tick} differs from the recording: its hash does not match`);
  }
}

import { describe } from '../core/input/check.ts';
import { MAX_LINE_LENGTH } from '../core/input/limits.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { Id } from '../core/types/entities.ts';
import type { FrameIn } from '../core/types/frames.ts';
import { FORMAT, VERSION } from './format.ts';
import { SessionHash } from './hash.ts';
import { lossIn } from './json.ts';

type AnyFrame = FrameIn<unknown, Dimension>;

function checkData(tick: number, carriers: readonly object[]): void {
  for (const { id, data } of carriers as readonly { id?: unknown; data?: unknown }[]) {
    const loss = data === undefined ? undefined : lossIn(data);
    if (!loss) continue;
    throw new TypeError(
      `Tick ${tick} cannot be recorded: data${loss.path} of ${describe(id)} is ${loss.found}, which JSON cannot hold`,
    );
  }
}

function idsAddedOrChanged(frame: AnyFrame): Set<Id> {
  const { added, changed } = frame.changes();
  return new Set([...added, ...changed].map(({ id }) => id));
}

/**
 * A tick's updates, without the `data` of entities that it left as they were. Read back, that would be a new object,
 * and a replay would report a change where the world had none.
 */
function updatesOf(frame: AnyFrame): readonly object[] {
  let altered: Set<Id> | undefined;
  return frame.updates().map((update) => {
    if ((update.op !== 'set' && update.op !== 'put') || update.data === undefined) return update;
    altered ??= idsAddedOrChanged(frame);
    return altered.has(update.id) || !frame.get(update.id) ? update : { ...update, data: undefined };
  });
}

function lineOf(fields: { readonly tick: number } & Record<string, unknown>): string {
  // Some readers split lines at these two as well.
  const line = JSON.stringify(fields).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  if (line.length <= MAX_LINE_LENGTH) return line;
  throw new RangeError(`Tick ${fields.tick} cannot be recorded: its line is over ${MAX_LINE_LENGTH} characters`);
}

/** Turns consecutive frames into the lines of a session. */
export class SessionWriter {
  readonly #meta: unknown;
  #hash: SessionHash | undefined;
  #tick = 0;

  constructor(meta: unknown) {
    this.#meta = meta;
  }

  write(frame: AnyFrame): string {
    const line = this.#hash ? this.#next(frame, this.#hash) : this.#header(frame);
    this.#tick = frame.tick;
    return line;
  }

  #header(frame: AnyFrame): string {
    const { dimension, tick, history, casts } = frame;
    const entities = frame.entities();
    checkData(tick, entities);
    checkData(tick, casts);
    this.#hash = new SessionHash(frame);
    const hash = this.#hash.digits();
    return lineOf({
      format: FORMAT,
      version: VERSION,
      dimension,
      tick,
      history,
      meta: this.#meta,
      entities,
      casts,
      hash,
    });
  }

  #next(frame: AnyFrame, hash: SessionHash): string {
    const { tick } = frame;
    if (tick !== this.#tick + 1) {
      throw new RangeError(
        `record needs every frame, but tick ${tick} came after ${this.#tick}: a gap cannot be replayed`,
      );
    }
    const updates = updatesOf(frame);
    checkData(tick, updates);
    hash.advance(frame);
    return lineOf({ tick, updates, hash: hash.digits() });
  }
}

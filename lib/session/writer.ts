import type { Fields } from '../core/input/check.ts';
import { MAX_LINE_LENGTH } from '../core/input/limits.ts';
import type { WorldFrame } from '../world/frame.ts';
import { checkOfHeader, checkOfUpdates, FORMAT, VERSION } from './format.ts';
import { EntityHash } from './hash.ts';
import { StateWriter } from './write-state.ts';

function lineOf(fields: { readonly tick: number } & Fields): string {
  // Some readers split lines at these two as well.
  const line = JSON.stringify(fields).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  if (line.length <= MAX_LINE_LENGTH) return line;
  throw new RangeError(`Tick ${fields.tick} cannot be recorded: its line is over ${MAX_LINE_LENGTH} characters`);
}

/** Turns every frame of a world, from some tick on, into the lines of a session. */
export class SessionWriter {
  readonly #hash = new EntityHash();
  readonly #state = new StateWriter('session');

  header(frame: WorldFrame, meta: unknown): string {
    const { dimension, tick, history } = frame;
    const state = this.#state.state(frame);
    const redoneUntil = frame.redone ? frame.backing().latestTick : undefined;
    const header = { format: FORMAT, version: VERSION, dimension, tick, history, meta, ...state, redoneUntil };
    return lineOf({ ...header, hash: this.#hash.of(frame), check: checkOfHeader(header) });
  }

  next(frame: WorldFrame, followsRollback: boolean): string {
    const { tick } = frame;
    const { world, batch } = frame.backing();
    const updates = this.#state.updates(batch.accepted(), world.store, tick);
    const rollback = followsRollback ? tick - 1 : undefined;
    return lineOf({ tick, rollback, updates, hash: this.#hash.of(frame), check: checkOfUpdates(updates) });
  }
}

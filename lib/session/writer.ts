import type { Fields } from '../core/input/check.ts';
import { MAX_LINE_LENGTH } from '../core/input/limits.ts';
import type { WorldFrame } from '../world/frame.ts';
import { checkOfHeader, checkOfUpdates, FORMAT, VERSION } from './format.ts';
import { EntityHash } from './hash.ts';
import { StateWriter } from './write-state.ts';

function textOf(value: unknown): string {
  // Some readers split lines at these two as well.
  return JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

function isAllNumbers({ op, ids }: Fields): boolean {
  return op === 'move' && (ids as readonly unknown[]).every((id) => typeof id === 'number');
}

/** A move is most of a busy line. Searching its text for line separators would first copy all of it. */
function textOfUpdates(updates: readonly Fields[]): string {
  let text = '';
  for (let start = 0, end = 1; start < updates.length; start = end++) {
    if (start > 0) text += ',';
    if (isAllNumbers(updates[start])) text += JSON.stringify(updates[start]);
    else {
      while (end < updates.length && updates[end].op !== 'move') end++;
      text += textOf(updates.slice(start, end)).slice(1, -1);
    }
  }
  return `[${text}]`;
}

function withinLimit(tick: number, line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  throw new RangeError(`Tick ${tick} cannot be recorded: its line is over ${MAX_LINE_LENGTH} characters`);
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
    return withinLimit(tick, textOf({ ...header, hash: this.#hash.of(frame), check: checkOfHeader(header) }));
  }

  next(frame: WorldFrame, followsRollback: boolean): string {
    const { tick } = frame;
    const { world, batch } = frame.backing();
    const updates = this.#state.updates(batch.accepted(), world.store, tick);
    const rollback = followsRollback ? `"rollback":${tick - 1},` : '';
    const digits = `"hash":"${this.#hash.of(frame)}","check":"${checkOfUpdates(updates)}"`;
    return withinLimit(tick, `{"tick":${tick},${rollback}"updates":${textOfUpdates(updates)},${digits}}`);
  }
}

// A world's state as plain data: what a save and the header of a session share. It is the entities as they were at the
// oldest tick that any frame can look back to, and the updates of each tick since. Stepping through those brings back
// the history too, and needs no code for any one field of an entity.
import type { Fields } from '../core/input/check.ts';
import type { WorldFrame } from '../world/frame.ts';
import type { Store } from '../world/store/store.ts';
import type { Rows } from '../world/updates/batch.ts';
import { asRequested } from '../world/updates/rewind.ts';
import { WorldView } from '../world/view.ts';
import { checkData } from './json.ts';
import { ShapeWriter } from './shared-shapes.ts';
import { withoutUnchangedData } from './unchanged-data.ts';

/** JSON has no Infinity, and the world would clamp the tick of a queued cast anyway. */
function withFiniteTime(update: Fields, tick: number): Fields {
  return update.at === Infinity || update.at === -Infinity ? { ...update, at: update.at > 0 ? tick : 0 } : update;
}

export class StateWriter {
  readonly #isSave: boolean;
  readonly #shapes = new ShapeWriter();

  constructor(kind: 'save' | 'session') {
    this.#isSave = kind === 'save';
  }

  /** The fields that describe the world of a frame. Only a save has reactions: a replay has no queue to put back. */
  state(frame: WorldFrame): Fields {
    const { world, kept } = frame.backing();
    const { store } = world;
    const { oldestState: start, oldestFrame } = kept;
    const view = new WorldView(frame.dimension, start, () => world.at(start));
    const entities = this.#shapes.write(this.#checked(view.entities() as unknown as Fields[], start));
    const casts = this.#checked(start < oldestFrame ? [] : (kept.frameAt(start).casts as unknown as Fields[]), start);
    const past: Fields[] = [];
    for (let tick = start + 1; tick <= frame.tick; tick++) {
      const batch = kept.batchAt(tick);
      if (this.#isSave && tick > oldestFrame) past.push(this.rows(batch.rows(), store, tick));
      else {
        // Nobody can ask for the casts of a frame that has expired.
        const updates = batch.accepted().filter(({ op }) => op !== 'cast' || tick >= oldestFrame);
        past.push({ updates: this.updates(updates, store, tick) });
      }
    }
    const oldest = oldestFrame > Math.max(start, frame.tick - frame.history) ? oldestFrame : undefined;
    return { entities, casts, past: past.length > 0 ? past : undefined, oldest };
  }

  /** A tick's updates as they are written. */
  updates(updates: readonly Fields[], store: Store, tick: number, reactions = 0): Fields[] {
    const needed = withoutUnchangedData(updates.map(asRequested), store, tick, reactions);
    return this.#shapes.write(this.#checked(needed, tick), store, tick);
  }

  /** A batch with its count of reactions, as a save has each past tick and its queue. */
  rows(rows: Rows, store: Store, tick: number): Fields {
    const valid = rows.updates.filter((update) => update !== undefined).map((update) => withFiniteTime(update, tick));
    const reactions = rows.updates.slice(0, rows.reactions).filter((update) => update !== undefined).length;
    return { updates: this.updates(valid, store, tick, reactions), reactions };
  }

  #checked(carriers: readonly Fields[], tick: number): readonly Fields[] {
    checkData(carriers, tick, this.#isSave ? 'saved' : 'recorded');
    return carriers;
  }
}

// A shape that holds arrays, such as a polygon or a mesh, is written once. Where it is used again, `shapeOf` names an
// entity that has it: one that was given it earlier in the same tick, or else had it in the tick before. So a reader
// keeps no table from line to line, and a line can follow any header of the right frame.
import { extended } from '../core/hidden-classes.ts';
import { describe, type Fields, isObject } from '../core/input/check.ts';
import { readId } from '../core/order.ts';
import { isSurfaceShape } from '../core/placed.ts';
import type { Id } from '../core/types/entities.ts';
import { samePlain } from '../world/store/same.ts';
import { NO_SLOT, type Store } from '../world/store/store.ts';

function holdsArrays(shape: Fields): boolean {
  for (const key in shape) if (Array.isArray(shape[key])) return true;
  return false;
}

/** A copy in which another field stands in the place of one. */
function replacing(fields: Fields, name: string, newName: string, newValue: unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map((entry) => (entry[0] === name ? [newName, newValue] : entry)));
}

function shapeAt(store: Store, id: Id, tick: number): object | undefined {
  const slot = store.slotAt(id, tick);
  return slot === NO_SLOT ? undefined : store.attributesAt(slot, tick)?.prepared.shape;
}

/** An entity that is given an equal shape keeps its own, so after a restore a game's mesh is never the store's object. */
function isCopyOf(held: object | undefined, shape: Fields): boolean {
  return held === shape || (isSurfaceShape(shape) && samePlain(held, shape));
}

/** Gives equal shapes as one object, so that they are written, or prepared, once. */
function interner(): (shape: Fields) => Fields {
  const byText = new Map<string, Fields>();
  return (shape) => {
    const text = JSON.stringify(shape);
    if (!byText.has(text)) byText.set(text, shape);
    return byText.get(text) as Fields;
  };
}

/** The ids that were given one shape, some of which may have lost it since. */
class Holders {
  readonly #ids = new Set<Id>();
  /** The size at which the set is next cleared of those. */
  #limit = 0;

  find(stillHolds: (id: Id) => boolean): Id | undefined {
    for (const id of this.#ids) {
      if (stillHolds(id)) return id;
      this.#ids.delete(id);
    }
    return undefined;
  }

  add(id: Id, stillHolds: (id: Id) => boolean): void {
    if (this.#ids.add(id).size <= this.#limit) return;
    for (const each of this.#ids) if (!stillHolds(each)) this.#ids.delete(each);
    this.#limit = 2 * this.#ids.size;
  }
}

export class ShapeWriter {
  readonly #holders = new WeakMap<object, Holders>();

  /** Rewrites the updates of a tick. Without a store, they are the entities that a world starts with. */
  write(updates: readonly Fields[], store?: Store, tick = 0): Fields[] {
    const given = new Map<Id, Fields>();
    const firstEqual = interner();
    const holds = (shape: Fields) => (id: Id) =>
      isCopyOf(given.get(id) ?? (store && shapeAt(store, id, tick - 1)), shape);
    const holderOf = (shape: Fields): Id | undefined => this.#holders.get(shape)?.find(holds(shape));

    return updates.map((update) => {
      const { shape, id } = update as { shape?: Fields; id: Id };
      if (!shape) return update;
      const isShared = holdsArrays(shape);
      const own = isSurfaceShape(shape) && holds(shape)(id) ? id : undefined;
      const holder = isShared ? (own ?? holderOf(shape) ?? holderOf(firstEqual(shape))) : undefined;
      given.set(id, shape);
      if (isShared) {
        if (!this.#holders.has(shape)) this.#holders.set(shape, new Holders());
        this.#holders.get(shape)?.add(id, holds(shape));
      }
      return holder === undefined ? update : replacing(update, 'shape', 'shapeOf', holder);
    });
  }
}

/** The updates of the store's next tick, or its first entities, with a shape in the place of each `shapeOf`. */
export function withShapes(updates: readonly unknown[], store: Store): unknown[] {
  const given = new Map<unknown, unknown>();
  // Format 1 wrote a shape out for every entity that had it.
  const firstEqual = interner();
  function shapeOf(value: unknown): unknown {
    const id = readId(value, 'shapeOf');
    const shape = given.get(id) ?? shapeAt(store, id, store.tick);
    if (shape === undefined) throw new TypeError(`shapeOf names ${describe(id)}, and no entity has that id`);
    return shape;
  }
  return updates.map((update) => {
    if (!isObject(update) || (update.shape === undefined && update.shapeOf === undefined)) return update;
    let { shape } = update;
    if (shape === undefined) shape = shapeOf(update.shapeOf);
    else if (isObject(shape) && Array.isArray(shape.points)) shape = firstEqual(shape);
    given.set(update.id, shape);
    return shape === update.shape ? update : extended(update, { shape, shapeOf: undefined });
  });
}

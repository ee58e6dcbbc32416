import { extended } from '../../core/hidden-classes.ts';
import { describe, type Fields, isObject, messageOf, readObject } from '../../core/input/check.ts';
import { readId } from '../../core/order.ts';
import type { Space } from '../../core/space.ts';
import { isOversized, resized, roomFor } from '../../core/typed-arrays.ts';
import type { Id, Rejection } from '../../core/types/entities.ts';
import type { IdList } from '../store/slot-table.ts';
import { NO_SLOT, type Store } from '../store/store.ts';
import { type Command, plainWrite, readCommand, type Write } from './commands.ts';
import { type Move, plainMove } from './move.ts';

/** Stands in for an update that was dropped. */
export interface Refusal extends Omit<Rejection, 'update'> {
  readonly op: 'refused';
}

/** The rows of a batch as updates, with undefined for a refused one, and how many of the first are reactions. */
export interface Rows {
  readonly updates: readonly (Fields | undefined)[];
  readonly reactions: number;
}

/** The update may be a draft that has been revoked since, or have a getter that throws. */
function opAndIdOf(update: unknown): Fields {
  try {
    return isObject(update) ? { op: update.op, id: update.id } : {};
  } catch {
    return {};
  }
}

export function refusal(update: unknown, code: Rejection['code'], cause: string): Refusal {
  const { op, id } = opAndIdOf(update);
  const name = typeof op === 'string' && op.length < 20 ? op : 'update';
  return { op: 'refused', code, reason: `${name}${id === undefined ? '' : ` ${describe(id)}`}: ${cause}` };
}

function setsPoseOnly(update: Fields): boolean {
  return (
    update.op === 'set' &&
    update.shape === undefined &&
    update.layer === undefined &&
    update.mask === undefined &&
    update.data === undefined &&
    update.continuous === undefined &&
    update.teleport === undefined &&
    update.attach === undefined &&
    update.sweepTurns === undefined &&
    update.sweptFrom === undefined
  );
}

/** Whether a later pose for the same id may be rejected because of a command. */
function unsettles(command: Command | Refusal): boolean {
  return command.op === 'remove' || Boolean((command as Write).joint);
}

/** A set that gives nothing known but something else, such as `x` for `position`, is a slip that would go unnoticed. */
function refuseStrayFields(update: Fields): void {
  const stray = Object.keys(update).find((key) => key !== 'op' && key !== 'id' && update[key] !== undefined);
  if (stray !== undefined) throw new TypeError(`${describe(stray)} is no field of an entity`);
}

/**
 * The updates of one tick, a row each, checked and copied as they arrive. It is the queue before the tick and the log
 * after it. Most updates only set a pose, and those take no object.
 */
export class Batch {
  count = 0;
  /** The rows that may be rejected, in order. Only they have a source or a command. */
  unsureRows: number[] = [];
  /** By row: the caller's own object, kept for a rejection until the tick is over. */
  readonly sources: unknown[] = [];
  /**
   * For a pose whose entity is sure to be there, its slot; else NO_SLOT. Such a row cannot be rejected, so its source is
   * not kept: thousands of objects that outlive a collection make each one slow.
   */
  slots = new Int32Array(0);
  readonly ids: Id[] = [];
  /** By row. A set of the pose alone has none. */
  readonly commands: (Command | Refusal | undefined)[] = [];
  poses = new Float64Array(0);
  /** Which parts of each pose are given. */
  parts = new Uint8Array(0);
  /** The ids that earlier rows remove or attach. */
  readonly #unsure = new Set<Id>();
  /** The first rows as they were queued, if a frame's subscribers queued them. Applying a batch rewrites its rows. */
  #reactions: Pick<Batch, 'count' | 'unsureRows' | 'commands' | 'sources'> | undefined;
  /** Its moves, and those of its last use, whose poses are used again. */
  #moves: Move[] = [];
  #spareMoves: Move[] = [];
  readonly #idLists: IdList[];
  readonly #space: Space;
  readonly #poseSize: number;

  /** The batches of a world share `idLists`: the ids of the latest tick's first move, of its second, and so on. */
  constructor(space: Space, idLists: IdList[] = []) {
    this.#idLists = idLists;
    this.#space = space;
    this.#poseSize = space.restPose.length;
  }

  /** Never throws: a bad update becomes a refusal. `store` is given if it will stay as it is until this batch applies. */
  push(update: unknown, store: Store | undefined): void {
    if (this.count === this.parts.length) this.#resize(roomFor(this.count));
    const row = this.count++;
    let slot = NO_SLOT;
    try {
      const fields = readObject(update, 'an update');
      if (setsPoseOnly(fields)) slot = this.#readPose(fields, row, store);
      else this.#setCommand(row, this.#readCommand(fields, row));
    } catch (error) {
      this.#setCommand(row, refusal(update, 'invalid', messageOf(error)));
    }
    this.slots[row] = slot;
    if (slot !== NO_SLOT) return;
    this.sources[row] = update;
    this.unsureRows.push(row);
  }

  /** Takes one update, or an array of them. */
  pushAll(updates: unknown, store: Store | undefined): this {
    if (!Array.isArray(updates)) this.push(updates, store);
    else for (let index = 0; index < updates.length; index++) this.push(updates[index], store);
    return this;
  }

  /** The updates that were not refused, as plain data. Edits must have been replaced by their results. */
  accepted(): Fields[] {
    const updates: Fields[] = [];
    for (let row = 0; row < this.count; row++) {
      const update = this.#updateAt(row, this.commands[row]);
      if (update) updates.push(update);
    }
    return updates;
  }

  /** All that it would take to queue the batch again. */
  rows(): Rows {
    const updates = Array.from({ length: this.count }, (_, row) => {
      const queued = this.#reactions?.commands[row];
      // A cast that found no anchor may find it after a rollback, since it is settled after the tick's other updates.
      return this.#updateAt(row, queued?.op === 'cast' ? queued : this.commands[row]);
    });
    return { updates, reactions: this.#reactions?.count ?? 0 };
  }

  /** Makes the rows so far those that `rewind` keeps. */
  keepReactions(): void {
    const { count, unsureRows, commands, sources } = this;
    this.#reactions =
      count > 0
        ? { count, unsureRows: [...unsureRows], commands: commands.slice(0, count), sources: sources.slice(0, count) }
        : undefined;
  }

  /** Makes it a queue again, of its reactions alone. */
  rewind(): void {
    const reactions = this.#reactions;
    this.count = reactions?.count ?? 0;
    for (const row of this.unsureRows) this.commands[row] = this.sources[row] = undefined;
    this.unsureRows = reactions?.unsureRows.slice() ?? [];
    this.#unsure.clear();
    for (const row of this.unsureRows) {
      this.sources[row] = reactions?.sources[row];
      this.#setCommand(row, reactions?.commands[row]);
    }
    // A move among the reactions still needs its poses.
    this.#spareMoves = reactions ? [] : this.#moves.reverse();
    this.#moves = [];
  }

  /** Empties it for another tick. */
  reset(): void {
    const oversized = isOversized(this.parts.length, this.count);
    this.#reactions = undefined;
    this.rewind();
    if (oversized) this.#resize(0);
  }

  /** Lets go of the shared lists of ids that its own moves did not need. */
  dropUnusedIds(): void {
    this.#idLists.splice(this.#moves.length);
  }

  /** Gives each slot its new number. */
  renumber(numbers: Int32Array): void {
    for (let row = 0; row < this.count; row++) this.slots[row] = numbers[this.slots[row]] ?? NO_SLOT;
  }

  #updateAt(row: number, command: Command | Refusal | undefined): Fields | undefined {
    const id = this.ids[row];
    const pose = (): object => this.#space.writePose(this.poses, row * this.#poseSize, this.parts[row]);
    if (command === undefined) return { op: 'set', id, ...pose() };
    switch (command.op) {
      case 'refused':
        return undefined;
      case 'remove':
      case 'edit':
        return extended(command, { id });
      case 'move':
        return plainMove(this.#space, command);
      case 'cast':
        return command as unknown as Fields;
      default:
        return plainWrite(this.#space, command, id, pose()) as Fields;
    }
  }

  /** Reads a set of the pose alone, and returns its slot if it is sure of one. */
  #readPose(update: Fields, row: number, store: Store | undefined): number {
    const id = readId(update.id, 'id');
    const parts = this.#space.readPose(update, this.poses, row * this.#poseSize);
    if (parts === 0) refuseStrayFields(update);
    this.ids[row] = id;
    this.parts[row] = parts;
    if (!store || (this.#unsure.size > 0 && this.#unsure.has(id))) return NO_SLOT;
    const slot = store.find(id);
    return slot !== NO_SLOT && store.families?.isPart(slot) ? NO_SLOT : slot;
  }

  #readCommand(update: Fields, row: number): Command {
    const moves = this.#moves.length;
    const command = readCommand(this.#space, update, this.#idLists[moves], this.#spareMoves.at(-1)?.poses);
    if (command.op === 'move') {
      this.#idLists[moves] = command.list;
      this.#spareMoves.pop();
      this.#moves.push(command);
    }
    if (command.op === 'move' || command.op === 'cast') return command;
    this.ids[row] = readId(update.id, 'id');
    const hasPose = command.op !== 'edit' && command.op !== 'remove';
    this.parts[row] = hasPose ? this.#space.readPose(update, this.poses, row * this.#poseSize) : 0;
    return command;
  }

  #setCommand(row: number, command: Command | Refusal | undefined): void {
    this.commands[row] = command;
    if (command && unsettles(command)) this.#unsure.add(this.ids[row]);
  }

  #resize(capacity: number): void {
    this.poses = resized(this.poses, capacity * this.#poseSize);
    this.parts = resized(this.parts, capacity);
    this.slots = resized(this.slots, capacity);
    this.ids.length = this.commands.length = this.sources.length = capacity;
  }
}

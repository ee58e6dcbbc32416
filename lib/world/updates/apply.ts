// Applies a batch to the store. An update either applies whole or is refused before it writes anything.
import { extended } from '../../core/hidden-classes.ts';
import { describe, messageOf } from '../../core/input/check.ts';
import { type Attributes, ORIENTATION, POSITION, type PreparedShape } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Cast, Id, Rejection } from '../../core/types/entities.ts';
import { ALL_LAYERS } from '../store/filter.ts';
import { sameAttributes, samePlain } from '../store/same.ts';
import { NO_SLOT, type Store } from '../store/store.ts';
import {
  attach,
  type Fault,
  faultOfJoint,
  HAS_NO_POSE,
  poseAtJoint,
  removeWithParts,
  repeatsPose,
  sweptFromOf,
} from './attach.ts';
import { type Batch, type Refusal, refusal } from './batch.ts';
import type { Edit, Write } from './commands.ts';
import { edited } from './edit.ts';
import type { Move } from './move.ts';
import { clampRewind } from './rewind.ts';

const UNKNOWN: Fault = ['unknown-id', 'no entity has this id'];
const ATTACHED: Fault = ['invalid', `it ${HAS_NO_POSE}`];

function attributesWith(
  write: Write,
  { id, prepared, layer, mask, data, continuous, addedAt, attachment, root, sweepTurns, sweptFrom }: Attributes,
): Attributes {
  return {
    id,
    // A feed repeats the shape with each position, and that is no change.
    prepared: write.prepared && !samePlain(write.prepared.shape, prepared.shape) ? write.prepared : prepared,
    layer: write.layer ?? layer,
    mask: write.mask ?? mask,
    data: write.data === undefined ? data : write.data,
    continuous: write.continuous ?? continuous,
    addedAt,
    attachment,
    root,
    sweepTurns: write.sweepTurns ?? sweepTurns,
    sweptFrom,
  };
}

function setAttributes(store: Store, slot: number, write: Write): void {
  const before = store.attributesOf(slot);
  const after = attributesWith(write, before);
  if (!sameAttributes(before, after)) store.setAttributes(slot, after);
}

function add(store: Store, id: Id, write: Write): number {
  const { prepared, layer = 1, mask = ALL_LAYERS, data, continuous = false, sweepTurns = false, joint } = write;
  return store.add({
    id,
    prepared: prepared as PreparedShape,
    layer,
    mask,
    data,
    continuous,
    addedAt: store.tick + 1,
    attachment: undefined,
    root: undefined,
    sweepTurns,
    sweptFrom: write.sweptFrom ?? (joint ? sweptFromOf(store, joint) : undefined),
  });
}

function applyWrite(store: Store, batch: Batch, row: number, write: Write): Fault | undefined {
  const { op, joint } = write;
  const id = batch.ids[row];
  const parts = batch.parts[row];
  const at = row * store.poseSize;
  let slot = store.find(id);
  if (slot === NO_SLOT) {
    if (op === 'set') return UNKNOWN;
    if (!write.prepared) return ['invalid', 'shape is missing'];
    if ((parts & POSITION) === 0 && !joint) return ['invalid', 'position is missing'];
  } else if (op === 'add') return ['duplicate-id', 'an entity already has this id; use put or set'];

  // Where an attachment puts it, or where one that ends leaves it.
  let placed: Float64Array | undefined;
  if (joint) {
    const fault = faultOfJoint(store, id, slot, joint.attach.to);
    if (fault) return fault;
    placed = poseAtJoint(store, joint);
    if (!repeatsPose(store.space, batch.poses, at, parts, placed)) return ATTACHED;
    if (op !== 'set') batch.commands[row] = extended(write, { placed });
  } else if (slot !== NO_SLOT && store.families?.isPart(slot)) {
    if (joint === null) placed = store.families.poseOf(slot).poses;
    else if (parts !== 0) return ATTACHED;
  }

  if (slot === NO_SLOT) slot = add(store, id, write);
  else setAttributes(store, slot, write);
  if (placed) {
    attach(store, slot, joint ?? undefined);
    store.setPose(slot, placed, 0, POSITION | ORIENTATION, false);
  }
  store.setPose(slot, batch.poses, at, parts, write.teleport === true);
  return undefined;
}

function applyEdit(store: Store, batch: Batch, row: number, { recipe }: Edit): Fault | undefined {
  const slot = store.find(batch.ids[row]);
  if (slot === NO_SLOT) return UNKNOWN;
  try {
    const result: Write = { op: 'set', data: edited(store.attributesOf(slot).data, recipe) };
    setAttributes(store, slot, result);
    batch.commands[row] = result;
    return undefined;
  } catch (error) {
    return ['recipe-failed', `the recipe failed: ${messageOf(error)}`];
  }
}

function applyMove(store: Store, { list, poses, parts, teleport }: Move): Fault | undefined {
  const { ids, slots } = list;
  const found = store.findAll(list);
  const { families } = store;
  const part = families ? slots.subarray(0, found).findIndex((slot) => families.isPart(slot)) : -1;
  if (part >= 0) return ['invalid', `${describe(ids[part])}, in row ${part}, ${HAS_NO_POSE}`];
  if (found < ids.length) return ['unknown-id', `no entity has the id ${describe(ids[found])}, in row ${found} of ids`];
  if (teleport)
    for (const [row, slot] of slots.entries()) store.setPose(slot, poses, row * store.poseSize, parts, true);
  else store.setPoses({ slots, poses, parts }, 0, ids.length);
  return undefined;
}

function applyRemove(store: Store, id: Id): undefined {
  const slot = store.find(id);
  if (slot !== NO_SLOT) removeWithParts(store, slot);
}

function applyPose(store: Store, batch: Batch, row: number): Fault | undefined {
  const slot = batch.slots[row] === NO_SLOT ? store.find(batch.ids[row]) : batch.slots[row];
  if (slot === NO_SLOT) return UNKNOWN;
  if (store.families?.isPart(slot) && batch.parts[row] !== 0) return ATTACHED;
  store.setPose(slot, batch.poses, row * store.poseSize, batch.parts[row], false);
  return undefined;
}

function applyRow(store: Store, batch: Batch, row: number): Fault | undefined {
  const command = batch.commands[row];
  if (command === undefined) return applyPose(store, batch, row);
  switch (command.op) {
    case 'edit':
      return applyEdit(store, batch, row, command);
    case 'move':
      return applyMove(store, command);
    case 'remove':
      return applyRemove(store, batch.ids[row]);
    case 'cast':
    case 'refused':
      return undefined;
    default:
      return applyWrite(store, batch, row, command);
  }
}

/** The rows from `first` to before the result each give a position, alike, to an entity that is sure to take it. */
function endOfSurePoses({ count, slots, parts }: Batch, first: number): number {
  let row = first;
  const given = parts[first];
  if (given & POSITION) while (row < count && slots[row] >= 0 && parts[row] === given) row++;
  return row;
}

/** The cast as it will be answered, or why it cannot be. */
function settleCast(store: Store, cast: Cast<Dimension>, earliest: number): Cast<Dimension> | Refusal {
  if (cast.anchor !== undefined && store.find(cast.anchor) === NO_SLOT) {
    return refusal(cast, 'unknown-id', `no entity has the id of its anchor, ${describe(cast.anchor)}`);
  }
  return clampRewind(cast, earliest, store.tick + 1);
}

export interface Outcome {
  readonly casts: readonly Cast<Dimension>[];
  readonly rejected: readonly Rejection[];
}

/** Applies the updates in order, and then settles the casts, which may look back to the tick `earliest`. */
export function applyBatch(store: Store, batch: Batch, earliest: number): Outcome {
  const { commands, sources } = batch;
  for (let row = 0; row < batch.count; ) {
    const end = endOfSurePoses(batch, row);
    if (end > row) store.setPoses({ slots: batch.slots, poses: batch.poses, parts: batch.parts[row] }, row, end);
    else {
      const fault = applyRow(store, batch, row);
      if (fault) commands[row] = refusal(sources[row], ...fault);
    }
    row = Math.max(end, row + 1);
  }
  store.families?.follow();
  const casts: Cast<Dimension>[] = [];
  const rejected: Rejection[] = [];
  for (const row of batch.unsureRows) {
    let command = commands[row];
    if (command?.op === 'cast') command = commands[row] = settleCast(store, command, earliest);
    if (command?.op === 'cast') casts.push(command);
    if (command?.op === 'refused') rejected.push({ update: sources[row], code: command.code, reason: command.reason });
    sources[row] = undefined;
  }
  batch.dropUnusedIds();
  return { casts, rejected };
}

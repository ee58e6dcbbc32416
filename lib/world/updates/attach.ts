// Attaching and detaching entities.

import { describe, readObject } from '../../core/input/check.ts';
import { MAX_ATTACHMENT_DEPTH } from '../../core/input/limits.ts';
import { readId } from '../../core/order.ts';
import { type Attachment, type Attributes, ORIENTATION, type Placed, POSITION, type Space } from '../../core/space.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { Id, Rejection } from '../../core/types/entities.ts';
import { Families } from '../store/families.ts';
import { NO_SLOT, type Store } from '../store/store.ts';

/** Why an update is rejected. */
export type Fault = readonly [code: Rejection['code'], cause: string];

/** The `attach` of an update, checked and copied. */
export type Joint = Omit<Attachment, 'ancestors'>;

export const HAS_NO_POSE = 'is attached, so its parent places it; change its attach, or set that to null';

export function readJoint(space: Space, value: unknown): Joint {
  const fields = readObject(value, 'attach');
  const to = readId(fields.to, 'attach.to');
  const offset = new Float64Array(space.restPose);
  try {
    space.readPose(fields, offset, 0);
  } catch (error) {
    (error as Error).message = `attach.${(error as Error).message}`;
    throw error;
  }
  return { attach: { to, ...space.writePose(offset, 0, POSITION | ORIENTATION) } as Joint['attach'], offset };
}

function depthOf({ attachment }: Attributes): number {
  return attachment?.ancestors.length ?? 0;
}

/** Why the entity of an id, in a slot or yet to be added, cannot be attached to a parent. */
export function faultOfJoint(store: Store, id: Id, slot: number, to: Id): Fault | undefined {
  const own = slot === NO_SLOT ? undefined : store.attributesOf(slot);
  if (own?.attachment?.attach.to === to) return undefined;
  if (to === id) return ['invalid', 'it cannot be attached to itself'];
  const parentSlot = store.find(to);
  if (parentSlot === NO_SLOT) return ['unknown-id', `no entity has the id of its parent, ${describe(to)}`];
  const parent = store.attributesOf(parentSlot);
  if (parent.attachment?.ancestors.includes(id)) {
    return ['invalid', `${describe(to)} is attached to it, so this would make a cycle`];
  }
  const deepest = own && store.families?.descendantsOf(slot).at(-1);
  const height = own && deepest !== undefined ? depthOf(store.attributesOf(deepest)) - depthOf(own) : 0;
  const depth = depthOf(parent) + 1 + height;
  if (depth <= MAX_ATTACHMENT_DEPTH) return undefined;
  return ['invalid', `a chain of attachments may be ${MAX_ATTACHMENT_DEPTH} deep, and this one would be ${depth}`];
}

/** Where a joint puts a part, given its parent's pose. */
function placedOn(space: Space, { offset }: Joint, parent: Placed): Float64Array {
  const part = { prepared: parent.prepared, poses: offset.slice(), at: 0 };
  space.anchorPose(part, parent);
  return part.poses;
}

export function poseAtJoint(store: Store, joint: Joint): Float64Array {
  store.families ??= new Families(store);
  return placedOn(store.space, joint, store.families.poseOf(store.find(joint.attach.to)));
}

/** Whether the given parts of a pose are just those of another. An entity read from a frame carries its pose. */
export function repeatsPose(space: Space, poses: Float64Array, at: number, parts: number, pose: Float64Array): boolean {
  const axes = space.dimension;
  return (
    ((parts & POSITION) === 0 || sameNumbers(poses, at, pose, 0, axes)) &&
    ((parts & ORIENTATION) === 0 || sameNumbers(poses, at + axes, pose, axes, pose.length - axes))
  );
}

/** Where a part that is added together with a fired parent is swept from. */
export function sweptFromOf(store: Store, joint: Joint): Float64Array | undefined {
  const slot = store.find(joint.attach.to);
  const { sweptFrom, addedAt } = store.attributesOf(slot);
  if (!sweptFrom || addedAt <= store.tick) return undefined;
  const { prepared, poses, at } = (store.families as Families).poseOf(slot);
  const start = poses.slice(at, at + store.poseSize);
  start.set(sweptFrom);
  return placedOn(store.space, joint, { prepared, poses: start, at: 0 }).slice(0, sweptFrom.length);
}

function setAttachment(store: Store, slot: number, joint: Joint | undefined, ancestors: readonly Id[]): void {
  const attachment = joint && { attach: joint.attach, offset: joint.offset, ancestors };
  const { id, prepared, layer, mask, data, continuous, addedAt, sweepTurns, sweptFrom } = store.attributesOf(slot);
  const root = ancestors.at(-1);
  // Written out, so that all attributes have one hidden class.
  store.setAttributes(slot, {
    id,
    prepared,
    layer,
    mask,
    data,
    continuous,
    addedAt,
    attachment,
    root,
    sweepTurns,
    sweptFrom,
  });
  store.families?.link(slot, attachment);
}

function ancestorsUnder(store: Store, parent: Id): readonly Id[] {
  return [parent, ...(store.attributesOf(store.find(parent)).attachment?.ancestors ?? [])];
}

/** Gives a slot a joint that has no fault, or with `undefined` none. Its own pose is left to the caller. */
export function attach(store: Store, slot: number, joint: Joint | undefined): void {
  const before = store.attributesOf(slot).attachment;
  if (before?.attach.to === joint?.attach.to) {
    const moved = before && joint && !sameNumbers(before.offset, 0, joint.offset, 0, store.poseSize);
    if (moved) setAttachment(store, slot, joint, before.ancestors);
    return;
  }
  setAttachment(store, slot, joint, joint ? ancestorsUnder(store, joint.attach.to) : []);
  for (const part of store.families?.descendantsOf(slot) ?? []) {
    const attachment = store.attributesOf(part).attachment as Attachment;
    setAttachment(store, part, attachment, ancestorsUnder(store, attachment.attach.to));
  }
}

/** Removes an entity with all that is attached to it. */
export function removeWithParts(store: Store, slot: number): void {
  const { families } = store;
  if (families) {
    for (const part of families.descendantsOf(slot)) {
      families.link(part, undefined);
      store.remove(part);
    }
    families.link(slot, undefined);
  }
  store.remove(slot);
}

// The trajectory of a stored body during the step that ends at a tick.

import type { Attachment, Attributes, Placed } from '../../core/space.ts';
import type { Trajectory } from '../../core/trajectory.ts';
import type { Store } from './store.ts';

function pointAt(cursor: Placed, poses: Float64Array, at = 0): void {
  cursor.poses = poses;
  cursor.at = at;
}

/** A part's attachment after a tick, if it stayed on the same parent and did not jump. */
function keptAttachment(store: Store, slot: number, tick: number, parent: number): Attachment | undefined {
  const attachment = store.attributesAt(slot, tick)?.attachment;
  const kept = attachment && store.attributesAt(parent, tick)?.id === attachment.attach.to;
  return kept && !store.teleportedAt(slot, tick) ? attachment : undefined;
}

/**
 * As queries between the two ticks see it, for a slot that was full before the step. What the tick removes, teleports
 * or takes off its parent keeps its old pose or offset throughout. Tells whether there was no such link.
 */
export function traceInterpolation(store: Store, start: number, tick: number, out: Trajectory): boolean {
  out.clear();
  let unbroken = true;
  for (let slot = start; ; ) {
    const { from, to } = out.addLink();
    const { attachment } = store.read(slot, tick - 1, from) as Attributes;
    if (!attachment) {
      if (store.read(slot, tick, to) && !store.teleportedAt(slot, tick)) return unbroken;
      pointAt(to, from.poses, from.at);
      return false;
    }
    const parent = store.slotAt(attachment.attach.to, tick - 1);
    const kept = keptAttachment(store, slot, tick, parent);
    unbroken &&= kept !== undefined;
    pointAt(from, attachment.offset);
    pointAt(to, (kept ?? attachment).offset);
    slot = parent;
  }
}

/**
 * As a turning sweep takes it, for a slot that is full before and after the step and did not teleport. It always ends
 * at the new pose: a link that changed parents goes there directly.
 */
export function traceSweep(store: Store, start: number, tick: number, out: Trajectory): Trajectory {
  out.clear();
  for (let slot = start; ; ) {
    const { from, to } = out.addLink();
    const { attachment } = store.read(slot, tick - 1, from) as Attributes;
    store.read(slot, tick, to);
    if (!attachment) return out;
    const parent = store.slotAt(attachment.attach.to, tick - 1);
    const kept = keptAttachment(store, slot, tick, parent);
    if (!kept) return out;
    pointAt(from, attachment.offset);
    pointAt(to, kept.offset);
    slot = parent;
  }
}

/**
 * At least how far any point of a part strays, on either trajectory, from where the journal's motion allows it to be.
 * That motion is only the distance between the ends, and a part swings on an arc.
 */
export function arcOf(store: Store, slot: number, tick: number, scratch: Trajectory): number {
  const before = store.attributesAt(slot, tick - 1) as Attributes;
  const after = store.attributesAt(slot, tick);
  const radius = Math.max(before.prepared.coreBoundingRadius, after?.prepared.coreBoundingRadius ?? 0);
  const unbroken = traceInterpolation(store, slot, tick, scratch);
  scratch.measure(radius);
  if (unbroken) return scratch.turningSpeed > 0 ? scratch.pathLength() : 0;
  const interpolated = scratch.pathLength();
  if (!after || store.teleportedAt(slot, tick)) return interpolated;
  return Math.max(interpolated, traceSweep(store, slot, tick, scratch).measure(radius).pathLength());
}

// How far bodies moved in a tick. It is worked out only when someone asks, since the pair kernel has no use for it.
import { cursor } from '../../core/placed.ts';
import { CORE_RADIUS, SPHERE_SIZE } from './bounding-spheres.ts';
import type { Journal } from './journal.ts';
import { shiftOf } from './motion-bound.ts';
import type { Store } from './store.ts';

/** Picks some slots of a store. */
export type SlotFilter = (slot: number) => boolean;

const ALL_SLOTS = 'all';

/**
 * By entry of a closed journal: at least how far any point of the body moved, or Infinity if it came, went or changed
 * shape. With `only`, other slots may have 0. For the latest journal, it also moves those bodies' bounding spheres.
 */
export function motionsOf(store: Store, journal: Journal, only?: SlotFilter): Float64Array {
  if (journal.measuredFor === ALL_SLOTS || journal.measuredFor === (only ?? ALL_SLOTS)) return journal.motions;
  journal.measuredFor = only ?? ALL_SLOTS;
  if (journal.motions.length < journal.count) journal.motions = new Float64Array(journal.slots.length);
  const { space, spheres, poseSize } = store;
  const { tick, count, slots, motions, poses: earlier } = journal;
  const isLatest = tick === store.tick;
  const body = cursor();
  motions.fill(0, 0, count);
  for (const entry of journal.reshaped) motions[entry] = Infinity;
  for (let entry = 0; entry < count; entry++) {
    const slot = slots[entry];
    if ((only && motions[entry] === 0 && !only(slot)) || !store.read(slot, tick, body)) continue;
    const { poses, at } = body;
    if (isLatest) spheres.place(slot, poses, at);
    // A new body has no earlier pose, and the zeros of a fresh slot are no rotation.
    if (motions[entry] === Infinity) continue;
    const radius = isLatest ? spheres.numbers[slot * SPHERE_SIZE + CORE_RADIUS] : body.prepared.coreBoundingRadius;
    const swing = radius * space.turn(poses, at, earlier, entry * poseSize);
    motions[entry] = shiftOf(space.dimension, poses, at, earlier, entry * poseSize) + swing;
  }
  return motions;
}

// The pair kernel, in AssemblyScript: given every pose, it finds the pairs that began and ceased to touch. It keeps no
// tree and no cache, so a step costs the same however far the bodies moved. Its narrow phase also serves alone.
import { convexAt, takePoses } from './bodies';
import { findBodyPairs, takeCandidates } from './body-pairs';
import { openBudget, work } from './budget';
import { bodyCount, buildGrid } from './grid';
import { clearScratch } from './memory';
import { gapBetween } from './narrow-phase';
import { findObstaclePairs, partCount } from './obstacles';
import { began, ended, finishPairs, PairList, startPairs, touching } from './pairs';

export { addBody, addVertex, convexAt, describe, removeBody, reserve } from './bodies';
export { addPart, partAt, removeParts } from './obstacles';
export { touchingPairs } from './pairs';

/** Returns the address to which the poses for the next `step` must be written. */
export function openStep(slotCount: i32): usize {
  clearScratch();
  return takePoses(slotCount);
}

/**
 * Returns the work done, in units of what one body costs, less what the pairs found would cost any other method.
 * Returns -1 if it gave up, and then it cannot be used again.
 */
export function step(slotCount: i32, pairLimit: i32): f64 {
  if (!buildGrid(slotCount)) return -1;
  takeCandidates();
  startPairs();
  openBudget(bodyCount + partCount, pairLimit);
  if (!findBodyPairs() || !findObstaclePairs()) return -1;
  finishPairs(slotCount);
  return bodyCount + max(work - 2.0 * touching.count, 0);
}

/** The narrow phase alone, for the shapes in two slots. */
export function gap(a: i32, angleA: f64, b: i32, angleB: f64, x: f64, y: f64): f32 {
  return gapBetween(convexAt(a), angleA, convexAt(b), angleB, x, y, 0);
}

export function begunPairs(): PairList {
  return began;
}

export function endedPairs(): PairList {
  return ended;
}

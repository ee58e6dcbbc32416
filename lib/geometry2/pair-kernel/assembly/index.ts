// The pair kernel, in AssemblyScript: given every pose, it finds the pairs that began and ceased to touch. It keeps no
// tree and no cache, so a step costs the same however far the bodies moved. ../pair-kernel.ts is its only caller.
import { reserveBodies } from './bodies';
import { findBodyPairs, reserveCandidates } from './body-pairs';
import { openBudget, work } from './budget';
import { bodyCount, buildGrid, reserveGrid } from './grid';
import { findObstaclePairs, partCount } from './obstacles';
import { began, ended, finishPairs, PairList, reservePairs, startPairs, touching } from './pairs';

export { addBody, addVertex, convexAt, describe, poseAt, removeBody } from './bodies';
export { addPart, partAt, removeParts } from './obstacles';

/** Makes room for the slots below `slots`, which never falls. */
export function reserve(slots: i32): void {
  reserveBodies(slots);
  reserveGrid(slots);
  reserveCandidates(slots);
  reservePairs(slots);
}

/**
 * Returns the work done, in units of what one body costs, less what the pairs found would cost any other method.
 * Returns -1 if it gave up, and then it cannot be used again.
 */
export function step(slotCount: i32, pairLimit: i32): f64 {
  startPairs();
  if (!buildGrid(slotCount)) return -1;
  openBudget(bodyCount + partCount, pairLimit);
  if (!findBodyPairs() || !findObstaclePairs()) return -1;
  finishPairs(slotCount);
  return bodyCount + max(work - 2.0 * touching.count, 0);
}

export function touchingPairs(): PairList {
  return touching;
}

export function begunPairs(): PairList {
  return began;
}

export function endedPairs(): PairList {
  return ended;
}

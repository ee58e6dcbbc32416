// A grid is quadratic in a crowded cell, even if layers rule all its pairs out. So a step counts its work, and gives up
// when that is out of proportion to what it finds.
import { touching } from './pairs';

const WORK_PER_BODY = 256.0;
const WORK_PER_PAIR = 64.0;

/** One for each candidate, and for each row of cells that an obstacle covers. */
export let work: f64 = 0;
let allowance: f64 = 0;
let maxPairs = 0;

export function openBudget(bodies: i32, pairLimit: i32): void {
  work = 0;
  allowance = WORK_PER_BODY * bodies;
  maxPairs = pairLimit;
}

/** Whether the step may go on. */
export function spend(amount: i32): bool {
  work += amount;
  return touching.count <= maxPairs && work <= allowance + WORK_PER_PAIR * touching.count;
}

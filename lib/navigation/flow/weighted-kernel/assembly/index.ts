// Dial's algorithm on square cells with diagonals and uneven costs. It must give the same bits as solver.ts. On uneven
// ground a processor cannot predict which edges improve a cell, so they are relaxed without branches.

/** Buckets in the ring. The caller sees to it that no step reaches round it. */
const RING_SIZE = 64;

/** As in step-cost.ts. */
const SPLITTER: f64 = 131_073;

// Where the arrays are in memory. A cell is known by the address of its distance.
let distances: usize = 0;
let costs: usize = 0;
let improved: usize = 0;
let buckets: usize = 0;
const counts = memory.data(4 * RING_SIZE);

/** The most cells in one bucket: a power of two. */
let capacity: u32 = 0;

/** Lays out memory for a grid of `size` cells, and returns the address of its distances, or 0. Its costs follow those. */
export function reserve(size: u32, bucketCapacity: u32): usize {
  capacity = bucketCapacity;
  memory.fill(counts, 0, 4 * RING_SIZE);
  distances = (__heap_base + 63) & ~63;
  costs = distances + 8 * size;
  improved = costs + 8 * size;
  buckets = improved + 4 * (8 * capacity + 1);
  const missing = i32((buckets + 4 * RING_SIZE * capacity) >> 16) + 1 - memory.size();
  return missing > 0 && memory.grow(missing) < 0 ? 0 : distances;
}

function stepCost(exact: f64): f64 {
  const scaled = exact * SPLITTER;
  return scaled - (scaled - exact);
}

/** Lowers a cell's distance if `allowed` and the step improves it. It is always written at `end`, and kept only then. */
function relax(address: usize, toCost: usize, distance: f64, length: f64, allowed: bool, end: usize): usize {
  const known = load<i64>(address);
  const candidate = distance + stepCost(length * load<f64>(address + toCost));
  const better = i32(candidate < reinterpret<f64>(known)) & i32(allowed);
  store<i64>(address, select<i64>(reinterpret<i64>(candidate), known, better));
  store<usize>(end, address);
  return end + 4 * better;
}

function isOpen(address: usize): bool {
  return load<i64>(address) >= 0;
}

/** Relaxes the edges out of a bucket's cells, and returns the end of the list of those that were improved. */
function relaxBucket(start: usize, count: u32, floor: f64, row: usize): usize {
  // Cells that were improved again, into an earlier bucket, are dropped first.
  let kept = start;
  for (let at = start; at < start + 4 * count; at += 4) {
    const cell = load<usize>(at);
    store<usize>(kept, cell);
    kept += 4 * i32(load<f64>(cell) >= floor);
  }
  const toCost = costs - distances;
  let end = improved;
  for (let at = start; at < kept; at += 4) {
    const cell = load<usize>(at);
    const distance = load<f64>(cell);
    const left = isOpen(cell - 8);
    const right = isOpen(cell + 8);
    const below = isOpen(cell - row);
    const above = isOpen(cell + row);
    end = inline.always(relax(cell - 8, toCost, distance, 1, true, end));
    end = inline.always(relax(cell + 8, toCost, distance, 1, true, end));
    end = inline.always(relax(cell - row, toCost, distance, 1, true, end));
    end = inline.always(relax(cell + row, toCost, distance, 1, true, end));
    end = inline.always(relax(cell - row - 8, toCost, distance, Math.SQRT2, below & left, end));
    end = inline.always(relax(cell - row + 8, toCost, distance, Math.SQRT2, below & right, end));
    end = inline.always(relax(cell + row - 8, toCost, distance, Math.SQRT2, above & left, end));
    end = inline.always(relax(cell + row + 8, toCost, distance, Math.SQRT2, above & right, end));
  }
  return end;
}

/** A full bucket wraps round, and `solve` notices when it comes to it. */
function enqueue(cell: usize, slot: u32): void {
  const count = load<u32>(counts + 4 * slot);
  store<usize>(buckets + 4 * (slot * capacity + (count & (capacity - 1))), cell);
  store<u32>(counts + 4 * slot, count + 1);
}

export function addGoal(index: u32): void {
  enqueue(distances + 8 * index, 0);
}

/** `scale` is buckets per unit of distance. False if a bucket overflowed, which leaves the distances unfinished. */
export function solve(stride: u32, scale: f64): bool {
  for (let level: u32 = 0, idle = 0; idle < RING_SIZE; level++) {
    const slot = level & (RING_SIZE - 1);
    const count = load<u32>(counts + 4 * slot);
    idle = count === 0 ? idle + 1 : 0;
    if (count > capacity) return false;
    store<u32>(counts + 4 * slot, 0);
    const end = relaxBucket(buckets + 4 * slot * capacity, count, f64(level) / scale, 8 * stride);
    for (let at = improved; at < end; at += 4) {
      const cell = load<usize>(at);
      inline.always(enqueue(cell, i32(load<f64>(cell) * scale) & (RING_SIZE - 1)));
    }
  }
  return true;
}

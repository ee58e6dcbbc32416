// Divides 3D AABBs by the surface area heuristic (SAH), evaluated at a few bins along each axis (Wald, "On fast
// construction of SAH-based bounding volume hierarchies", 2007). It shapes both a 3D world's tree and a mesh's.

const MAX_BINS = 16;

/** The bins are filled from about this many items, evenly spread. More would hardly move the best division. */
const MAX_SAMPLES = 512;

/** From this depth on, ranges are simply halved, so that no input makes a tree deeper than this plus 31. */
export const MAX_SAH_DEPTH = 48;

/** The cost factor of a division that leaves a side with too few items. */
const LOPSIDED = 1e6;

const binBoxes = new Float64Array(6 * MAX_BINS);
const binCounts = new Int32Array(MAX_BINS);
const costsAbove = new Float64Array(MAX_BINS);
/** Holds the AABBs' centres, doubled. */
const centers = new Float64Array(6);
const grown = new Float64Array(6);

function clear(boxes: Float64Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function include(into: Float64Array, at: number, boxes: Float64Array, from: number): void {
  if (boxes[from] < into[at]) into[at] = boxes[from];
  if (boxes[from + 1] < into[at + 1]) into[at + 1] = boxes[from + 1];
  if (boxes[from + 2] < into[at + 2]) into[at + 2] = boxes[from + 2];
  if (boxes[from + 3] > into[at + 3]) into[at + 3] = boxes[from + 3];
  if (boxes[from + 4] > into[at + 4]) into[at + 4] = boxes[from + 4];
  if (boxes[from + 5] > into[at + 5]) into[at + 5] = boxes[from + 5];
}

/** Writes the AABB of the AABBs `from` up to `to`. */
export function encloseRange(boxes: Float64Array, from: number, to: number, out: Float64Array): void {
  let minX = Infinity;
  let minY = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let maxZ = -Infinity;
  for (let at = 6 * from; at < 6 * to; at += 6) {
    if (boxes[at] < minX) minX = boxes[at];
    if (boxes[at + 1] < minY) minY = boxes[at + 1];
    if (boxes[at + 2] < minZ) minZ = boxes[at + 2];
    if (boxes[at + 3] > maxX) maxX = boxes[at + 3];
    if (boxes[at + 4] > maxY) maxY = boxes[at + 4];
    if (boxes[at + 5] > maxZ) maxZ = boxes[at + 5];
  }
  out[0] = minX;
  out[1] = minY;
  out[2] = minZ;
  out[3] = maxX;
  out[4] = maxY;
  out[5] = maxZ;
}

/** Half the surface area, and a trace of the squared size, so that points in a row are still divided evenly. */
export function areaOf(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x + 1e-6 * (x + y + z) * (x + y + z);
}

/** Items and their AABBs, which are reordered together. */
export class SahSplitter {
  readonly boxes: Float64Array;
  /** The index that each item had at first. */
  readonly order: Int32Array;

  constructor(boxes: Float64Array, count: number) {
    this.boxes = boxes;
    this.order = new Int32Array(count);
    for (let index = 0; index < count; index++) this.order[index] = index;
  }

  /** Divides a range of two or more items, and returns where its second part starts. Each gets `fewest` if it can. */
  split(from: number, to: number, depth: number, fewest = 1): number {
    const step = Math.ceil((to - from) / MAX_SAMPLES);
    const count = Math.ceil((to - from) / step);
    const half = (from + to) >> 1;
    if (count === 2 || depth >= MAX_SAH_DEPTH) return half;
    const bins = Math.min(MAX_BINS, 2 + (count >> 1));
    this.#encloseCenters(from, to, step);
    let leastCost = Infinity;
    let bestAxis = -1;
    let bestBin = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (!this.#fillBins(from, to, step, axis, bins)) continue;
      clear(grown, 0);
      for (let bin = bins - 1, above = 0; bin > 0; bin--) {
        include(grown, 0, binBoxes, 6 * bin);
        above += binCounts[bin];
        costsAbove[bin] = above * areaOf(grown);
      }
      clear(grown, 0);
      for (let bin = 1, below = 0; bin < bins; bin++) {
        include(grown, 0, binBoxes, 6 * (bin - 1));
        below += binCounts[bin - 1];
        const cost =
          (below * areaOf(grown) + costsAbove[bin]) * (below < fewest || count - below < fewest ? LOPSIDED : 1);
        if (!(cost < leastCost)) continue;
        leastCost = cost;
        bestAxis = axis;
        bestBin = bin;
      }
    }
    return bestAxis < 0 ? half : this.#partition(from, to, bestAxis, bins, bestBin);
  }

  #encloseCenters(from: number, to: number, step: number): void {
    const { boxes } = this;
    clear(centers, 0);
    for (let at = 6 * from; at < 6 * to; at += 6 * step) {
      for (let axis = 0; axis < 3; axis++) {
        const center = boxes[at + axis] + boxes[at + 3 + axis];
        if (center < centers[axis]) centers[axis] = center;
        if (center > centers[3 + axis]) centers[3 + axis] = center;
      }
    }
  }

  /**
   * Returns false if the centres do not spread along the axis. Otherwise the first and the last bin each get an item.
   */
  #fillBins(from: number, to: number, step: number, axis: number, bins: number): boolean {
    const { boxes } = this;
    const least = centers[axis];
    const scale = binsPerUnit(axis, bins);
    if (scale === Infinity) return false;
    for (let bin = 0; bin < bins; bin++) {
      clear(binBoxes, 6 * bin);
      binCounts[bin] = 0;
    }
    for (let at = 6 * from; at < 6 * to; at += 6 * step) {
      const bin = ((boxes[at + axis] + boxes[at + 3 + axis] - least) * scale) | 0;
      binCounts[bin]++;
      include(binBoxes, 6 * bin, boxes, at);
    }
    return true;
  }

  #partition(from: number, to: number, axis: number, bins: number, firstAbove: number): number {
    const { boxes, order } = this;
    const least = centers[axis];
    const scale = binsPerUnit(axis, bins);
    for (let low = from, high = to - 1; ; low++, high--) {
      while ((boxes[6 * low + axis] + boxes[6 * low + 3 + axis] - least) * scale < firstAbove) low++;
      while ((boxes[6 * high + axis] + boxes[6 * high + 3 + axis] - least) * scale >= firstAbove) high--;
      if (low > high) return low;
      for (let at = 0; at < 6; at++) {
        const bound = boxes[6 * low + at];
        boxes[6 * low + at] = boxes[6 * high + at];
        boxes[6 * high + at] = bound;
      }
      const item = order[low];
      order[low] = order[high];
      order[high] = item;
    }
  }
}

/** A little short, so that the greatest centre falls in the last bin. */
function binsPerUnit(axis: number, bins: number): number {
  return (bins - 1e-6) / (centers[3 + axis] - centers[axis]);
}

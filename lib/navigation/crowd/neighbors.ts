// The k nearest neighbours of each agent (Friedman, Bentley and Finkel, "An Algorithm for Finding Best Matches"),
// measured from its centre to their outlines, so that small ones never hide a large one.
//
// Mispredicted branches are most of the cost of a classic search. But agents side by side have much the same
// neighbours at much the same distances. So a leaf's agents share one list of candidates, and each filters it without a
// branch, by a distance guessed from the agent before. Where a guess fails, the classic search answers.
import { type Aabb2, aabb2Distance } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import type { Crowd } from './crowd.ts';
import { type KdNode, KdTree } from './kd-tree.ts';

/** How much farther than the last agent's farthest neighbour an agent looks first, and the candidates reach. */
const GUESS_MARGIN = 1.05;
const CANDIDATE_MARGIN = 1.3;

/** Filtering more candidates than this is slower than the classic search. */
const MAX_CANDIDATES = 256;

/** It changes no index into the candidates, but proves to an engine that the index is in bounds. */
const MASK = MAX_CANDIDATES - 1;

// The candidate list is shared, so only one leaf can be entered at a time. Engines compile constant arrays without
// bounds checks.
const CANDIDATE_X = /* @__PURE__ */ new Float64Array(MAX_CANDIDATES);
const CANDIDATE_Y = /* @__PURE__ */ new Float64Array(MAX_CANDIDATES);
const CANDIDATE_RADIUS = /* @__PURE__ */ new Float64Array(MAX_CANDIDATES);
const DISTANCES = /* @__PURE__ */ new Float64Array(MAX_CANDIDATES);
const CANDIDATES = /* @__PURE__ */ new Int32Array(MAX_CANDIDATES);
const NEAR = /* @__PURE__ */ new Int32Array(MAX_CANDIDATES);

/** Finds up to `most` neighbours of each agent, whose centres are within `range`. */
export class Neighbors {
  readonly tree: KdTree;
  /** The latest search's agents, in no order. */
  readonly found: Int32Array;
  /** Set before a search: how near another's outline must be. */
  reach = Infinity;
  readonly #crowd: Crowd;
  readonly #most: number;
  /** How near another's centre must be. */
  readonly #range: number;
  readonly #distances: Float64Array;
  #count = 0;
  /** How far the latest search had to look. */
  #horizon = ANY_DOUBLE;
  #candidateCount = 0;
  /** The candidates include every outline this near to its leaf. */
  #candidateReach = ANY_DOUBLE;
  /** No candidate's radius is larger. */
  #candidateRadius = ANY_DOUBLE;
  readonly #point: Aabb2 = { minX: ANY_DOUBLE, minY: ANY_DOUBLE, maxX: ANY_DOUBLE, maxY: ANY_DOUBLE };

  constructor(crowd: Crowd, most: number, range: number) {
    this.tree = new KdTree(crowd);
    this.#crowd = crowd;
    this.#most = Math.min(most, crowd.size);
    this.#range = range;
    this.found = new Int32Array(Math.max(this.#most, MAX_CANDIDATES));
    this.#distances = new Float64Array(this.#most);
  }

  /** Prepares `searchInLeaf` for the agents of one leaf. */
  enter(leaf: KdNode): void {
    this.#candidateCount = this.#candidateRadius = 0;
    this.#candidateReach = Math.max(0, Math.min(this.#horizon * CANDIDATE_MARGIN, this.#range));
    if (!this.#findCandidates(this.tree.root, leaf)) this.#candidateCount = this.#candidateReach = 0;
  }

  /** As `search`, for an agent of the leaf last entered. */
  searchInLeaf(agent: number): number {
    const limit = Math.min(this.reach, this.#range);
    const widest = Math.min(limit, this.#candidateReach);
    let guess = Math.min(widest, this.#horizon * GUESS_MARGIN);
    if (!(guess > 0) || this.#most === 0) return this.search(agent);
    for (;;) {
      this.#horizon = guess;
      this.#filter(agent);
      if (this.#count >= this.#most) return this.#trim();
      if (guess === limit) return this.#count;
      if (guess === widest) return this.search(agent);
      guess = widest;
    }
  }

  /** Fills `found`, and returns how many it holds. */
  search(agent: number): number {
    const point = this.#point;
    point.minX = point.maxX = this.#crowd.x[agent];
    point.minY = point.maxY = this.#crowd.y[agent];
    this.#count = 0;
    this.#horizon = Math.min(this.reach, this.#range);
    if (this.#most > 0) this.#descend(this.tree.root, agent);
    return this.#count;
  }

  /** Returns false if there are too many candidates. */
  #findCandidates(node: KdNode, leaf: KdNode): boolean {
    const reach = this.#candidateReach + node.maxRadius;
    const minX = leaf.minX - reach;
    const minY = leaf.minY - reach;
    const maxX = leaf.maxX + reach;
    const maxY = leaf.maxY + reach;
    if (node.minX > maxX || node.maxX < minX || node.minY > maxY || node.maxY < minY) return true;
    if (node.low !== undefined)
      return this.#findCandidates(node.low, leaf) && this.#findCandidates(node.high as KdNode, leaf);
    let size = this.#candidateCount;
    if (size + node.end - node.start >= MAX_CANDIDATES) return false;
    const { x: xs, y: ys, radius } = this.#crowd;
    const { order } = this.tree;
    for (let place = node.start; place < node.end; place++) {
      const agent = order[place];
      const x = xs[agent];
      const y = ys[agent];
      CANDIDATE_X[size] = x;
      CANDIDATE_Y[size] = y;
      CANDIDATE_RADIUS[size] = radius[agent];
      CANDIDATES[size] = agent;
      size += +(x >= minX) & +(x <= maxX) & +(y >= minY) & +(y <= maxY);
    }
    this.#candidateCount = size;
    this.#candidateRadius = Math.max(this.#candidateRadius, node.maxRadius);
    return true;
  }

  /** Lists in `found` the candidates that are within the horizon. */
  #filter(agent: number): void {
    const { found } = this;
    const size = this.#candidateCount;
    const horizon = this.#horizon;
    const rangeSquared = this.#range * this.#range;
    const x = this.#crowd.x[agent];
    const y = this.#crowd.y[agent];
    const withinSquared = (horizon + this.#candidateRadius) * (horizon + this.#candidateRadius);
    let near = 0;
    for (let place = 0; place < size; place++) {
      const toX = CANDIDATE_X[place & MASK] - x;
      const toY = CANDIDATE_Y[place & MASK] - y;
      NEAR[near & MASK] = place;
      near = (near + +(toX * toX + toY * toY < withinSquared)) | 0;
    }
    let count = 0;
    for (let index = 0; index < near; index++) {
      const place = NEAR[index];
      const toX = CANDIDATE_X[place] - x;
      const toY = CANDIDATE_Y[place] - y;
      const squared = toX * toX + toY * toY;
      found[count] = CANDIDATES[place];
      const distance = Math.sqrt(squared) - CANDIDATE_RADIUS[place];
      DISTANCES[count] = distance;
      count += +(CANDIDATES[place] !== agent) & +(squared <= rangeSquared) & +(distance < horizon);
    }
    this.#count = count;
  }

  /** Drops the farthest until few enough are left. */
  #trim(): number {
    const { found } = this;
    for (let count = this.#count; count > this.#most; count--) {
      let farthest = 0;
      let most = DISTANCES[0];
      for (let index = 1; index < count; index++) {
        if (DISTANCES[index] <= most) continue;
        farthest = index;
        most = DISTANCES[index];
      }
      this.#horizon = most;
      DISTANCES[farthest] = DISTANCES[count - 1];
      found[farthest] = found[count - 1];
    }
    return this.#most;
  }

  /** The classic search: the nearer half first, and the best so far kept in order. */
  #descend(node: KdNode, agent: number): void {
    const { low, high } = node;
    const point = this.#point;
    if (aabb2Distance(node, point) - node.maxRadius >= this.#horizon) return;
    if (low !== undefined && high !== undefined) {
      const lowFirst = low.maxX < high.minX ? point.minX < high.minX : point.minY < high.minY;
      this.#descend(lowFirst ? low : high, agent);
      this.#descend(lowFirst ? high : low, agent);
      return;
    }
    const { found, tree } = this;
    const { x, y, radius } = this.#crowd;
    const distances = this.#distances;
    for (let place = node.start; place < node.end; place++) {
      const other = tree.order[place];
      const toX = x[other] - x[agent];
      const toY = y[other] - y[agent];
      const squared = toX * toX + toY * toY;
      const distance = Math.sqrt(squared) - radius[other];
      if (distance >= this.#horizon || squared > this.#range * this.#range || other === agent) continue;
      let rank = this.#count < this.#most ? this.#count++ : this.#count - 1;
      for (; rank > 0 && distances[rank - 1] > distance; rank--) {
        distances[rank] = distances[rank - 1];
        found[rank] = found[rank - 1];
      }
      distances[rank] = distance;
      found[rank] = other;
      if (this.#count === this.#most) this.#horizon = distances[this.#count - 1];
    }
  }
}

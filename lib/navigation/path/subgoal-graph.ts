// A* over a simple subgoal graph (Uras, Koenig and Hernandez, 2013), for square cells of one cost. It differs from theirs
// in two ways. A node's edges are found when a search first needs them, so nothing is baked. And edges have the
// straight length between the walls' corners, not the octile one, so the route is the best for a path at any angle.
import FlatQueue from 'flatqueue';
import { lengthOf } from '../../core/math/vec.ts';
import type { Lattice, Local } from '../../geometry2/grid/lattice.ts';
import type { BitSet } from './bit-set.ts';
import { SubgoalScanner } from './subgoal-scanner.ts';

/** The numbers of a node. Its position is where a path bends: the mean of the wall corners that its cell touches. */
const X = 0;
const Y = 1;
const CELL = 2;
/** Its edges are those from FIRST_EDGE to before END_EDGE. FIRST_EDGE is UNKNOWN until they are needed. */
const FIRST_EDGE = 3;
const END_EDGE = 4;
/** These belong to the present search. A closed node's distance is CLOSED, which no path improves. */
const DISTANCE = 5;
const PARENT = 6;
const SEES_GOAL = 7;
const NODE_SIZE = 8;

const UNKNOWN = -1;
const CLOSED = -1;
const NO_PARENT = -1;

/** Searches one map, and keeps the edges that it finds until a wall changes. */
export class SubgoalGraph {
  readonly #lattice: Lattice;
  readonly #scanner: SubgoalScanner;
  readonly #dirtyLines = new Set<number>();
  /** A node is known by where its numbers start in here. */
  #nodes = new Float64Array(64 * NODE_SIZE);
  readonly #nodeOfCell = new Map<number, number>();
  /** The node that each edge leads to, and its length. */
  #targets: number[] = [];
  #lengths: number[] = [];
  readonly #open = new FlatQueue<number>();

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#lattice = lattice;
    this.#scanner = new SubgoalScanner(lattice, blocked);
  }

  /** Takes note of lines in which cells were blocked or opened. */
  invalidate(lines: readonly number[]): void {
    this.#nodeOfCell.clear();
    this.#targets = [];
    this.#lengths = [];
    for (const line of lines) {
      const last = Math.min(this.#lattice.lines - 1, line + 1);
      for (let near = Math.max(0, line - 1); near <= last; near++) this.#dirtyLines.add(near);
    }
  }

  /**
   * The cells of a short path between two points, from the first one's cell to the second one's. The centre of each has
   * a clear line to the next. The two cells must be connected, and have no such line between them.
   */
  search(start: number, from: Local, goal: number, to: Local): number[] {
    for (const line of this.#dirtyLines) this.#scanner.refreshLine(line);
    this.#dirtyLines.clear();
    const [firsts, lasts] = [this.#neighborsOf(start), this.#neighborsOf(goal)];
    for (const node of lasts) this.#nodes[node + SEES_GOAL] = 1;
    this.#open.clear();
    for (const node of firsts) {
      const [x, y] = [this.#nodes[node + X], this.#nodes[node + Y]];
      this.#nodes[node + DISTANCE] = lengthOf(x - from.x, y - from.y);
      this.#nodes[node + PARENT] = NO_PARENT;
      this.#open.push(node, this.#nodes[node + DISTANCE] + lengthOf(x - to.x, y - to.y));
    }
    const reached = firsts.concat(lasts);
    const last = this.#run(to.x, to.y, reached);
    const nodes = this.#nodes;
    const cells = [goal];
    for (let node = last; node !== NO_PARENT; node = nodes[node + PARENT] | 0) cells.push(nodes[node + CELL] | 0);
    cells.push(start);
    for (const node of reached) nodes[node + DISTANCE] = Infinity;
    for (const node of lasts) nodes[node + SEES_GOAL] = 0;
    return cells.reverse();
  }

  /** Returns the last node before the goal. The key of a node that sees the goal is its path's whole length. */
  #run(goalX: number, goalY: number, reached: number[]): number {
    const open = this.#open;
    const targets = this.#targets;
    const lengths = this.#lengths;
    for (;;) {
      const node = open.pop() as number;
      const distance = this.#nodes[node + DISTANCE];
      if (distance === CLOSED) continue;
      if (this.#nodes[node + SEES_GOAL] === 1) return node;
      if (this.#nodes[node + FIRST_EDGE] === UNKNOWN) this.#findEdges(node);
      const nodes = this.#nodes;
      nodes[node + DISTANCE] = CLOSED;
      for (let edge = nodes[node + FIRST_EDGE] | 0, end = nodes[node + END_EDGE] | 0; edge < end; edge++) {
        const next = targets[edge];
        const candidate = distance + lengths[edge];
        const known = nodes[next + DISTANCE];
        if (candidate >= known) continue;
        if (known === Infinity) reached.push(next);
        nodes[next + DISTANCE] = candidate;
        nodes[next + PARENT] = node;
        open.push(next, candidate + lengthOf(nodes[next + X] - goalX, nodes[next + Y] - goalY));
      }
    }
  }

  #findEdges(node: number): void {
    const neighbors = this.#neighborsOf(this.#nodes[node + CELL] | 0);
    const nodes = this.#nodes;
    nodes[node + FIRST_EDGE] = this.#targets.length;
    for (const next of neighbors) {
      this.#targets.push(next);
      this.#lengths.push(lengthOf(nodes[next + X] - nodes[node + X], nodes[next + Y] - nodes[node + Y]));
    }
    nodes[node + END_EDGE] = this.#targets.length;
  }

  #neighborsOf(cell: number): number[] {
    return this.#scanner.scan(cell).map((subgoal) => this.#nodeOfCell.get(subgoal) ?? this.#addNode(subgoal));
  }

  #addNode(cell: number): number {
    const node = this.#nodeOfCell.size * NODE_SIZE;
    this.#nodeOfCell.set(cell, node);
    if (node === this.#nodes.length) {
      const grown = new Float64Array(2 * node);
      grown.set(this.#nodes);
      this.#nodes = grown;
    }
    const { vertices, stride } = this.#lattice;
    const corners = vertices.filter(({ x, y }) =>
      this.#scanner.hasCorner(cell, x > 0 ? 1 : -1, y > 0 ? stride : -stride),
    );
    const center = this.#lattice.centerOf(cell);
    const nodes = this.#nodes;
    nodes[node + X] = corners.reduce((sum, { x }) => sum + x / corners.length, center.x);
    nodes[node + Y] = corners.reduce((sum, { y }) => sum + y / corners.length, center.y);
    nodes[node + CELL] = cell;
    nodes[node + FIRST_EDGE] = UNKNOWN;
    nodes[node + DISTANCE] = Infinity;
    return node;
  }
}

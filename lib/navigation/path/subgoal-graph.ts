// A* over a simple subgoal graph (Uras, Koenig and Hernandez, 2013), for square cells of one cost. It differs from theirs
// in two ways. A node's edges are found when a search first needs them, so nothing is baked. And edges have the
// straight length between the walls' corners, not the octile one, so the route is the best for a path at any angle.
import FlatQueue from 'flatqueue';
import { lengthOf } from '../../core/math/vec.ts';
import type { Lattice, Local } from '../../geometry2/grid/lattice.ts';
import type { BitSet } from './bit-set.ts';
import { SubgoalScanner } from './subgoal-scanner.ts';

interface Node {
  readonly cell: number;
  /** Where a path bends: the mean of the wall corners that the cell touches. */
  readonly x: number;
  readonly y: number;
  neighbors: Node[] | undefined;
  /** The number of the last search that reached it, that expanded it, and whose goal it reaches directly. */
  reachedIn: number;
  closedIn: number;
  seesGoalIn: number;
  distance: number;
  parent: Node | undefined;
}

/** Searches one map, and keeps the edges that it finds until a wall changes. */
export class SubgoalGraph {
  readonly #lattice: Lattice;
  readonly #scanner: SubgoalScanner;
  readonly #nodes = new Map<number, Node>();
  readonly #dirtyLines = new Set<number>();
  readonly #open = new FlatQueue<Node>();
  #searches = 0;

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#lattice = lattice;
    this.#scanner = new SubgoalScanner(lattice, blocked);
  }

  /** Takes note of lines in which cells were blocked or opened. */
  invalidate(lines: readonly number[]): void {
    this.#nodes.clear();
    const last = this.#lattice.lines - 1;
    for (const line of lines)
      this.#dirtyLines
        .add(Math.max(0, line - 1))
        .add(line)
        .add(Math.min(last, line + 1));
  }

  /**
   * The cells of a short path between two points, from the first one's cell to the second one's. The centre of each has
   * a clear line to the next. The two cells must be connected, and have no such line between them.
   */
  search(start: number, from: Local, goal: number, to: Local): number[] {
    if (this.#dirtyLines.size > 0) {
      for (const line of this.#dirtyLines) this.#scanner.refreshLine(line);
      this.#dirtyLines.clear();
    }
    const search = ++this.#searches;
    const open = this.#open;
    for (const node of this.#neighborsOf(goal)) node.seesGoalIn = search;
    const first = nodeAt(start, from.x, from.y);
    const { x: goalX, y: goalY } = to;
    open.clear();
    // A key is the whole length of the path through a node that sees the goal, so the first of those is the best.
    let node = first;
    for (; node.seesGoalIn !== search; node = open.pop() as Node) {
      if (node.closedIn === search) continue;
      node.closedIn = search;
      node.neighbors ??= this.#neighborsOf(node.cell);
      const { neighbors, x, y } = node;
      for (let at = 0; at < neighbors.length; at++) {
        const next = neighbors[at];
        if (next.closedIn === search) continue;
        const distance = node.distance + lengthOf(next.x - x, next.y - y);
        if (next.reachedIn === search && distance >= next.distance) continue;
        next.reachedIn = search;
        next.distance = distance;
        next.parent = node;
        open.push(next, distance + lengthOf(next.x - goalX, next.y - goalY));
      }
    }
    const cells = [goal];
    for (let each: Node | undefined = node; each !== undefined; each = each.parent) cells.push(each.cell);
    return cells.reverse();
  }

  #neighborsOf(cell: number): Node[] {
    return this.#scanner.scan(cell).map((subgoal) => this.#nodes.get(subgoal) ?? this.#addNode(subgoal));
  }

  #addNode(cell: number): Node {
    const { vertices, stride } = this.#lattice;
    const center = this.#lattice.centerOf(cell);
    let [sumX, sumY, corners] = [0, 0, 0];
    for (const { x, y } of vertices) {
      if (!this.#scanner.hasCorner(cell, x > 0 ? 1 : -1, y > 0 ? stride : -stride)) continue;
      sumX += x;
      sumY += y;
      corners++;
    }
    const node = nodeAt(cell, center.x + sumX / corners, center.y + sumY / corners);
    this.#nodes.set(cell, node);
    return node;
  }
}

function nodeAt(cell: number, x: number, y: number): Node {
  return { cell, x, y, neighbors: undefined, reachedIn: 0, closedIn: 0, seesGoalIn: 0, distance: 0, parent: undefined };
}

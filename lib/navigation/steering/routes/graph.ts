// The cells of a terrain as a graph for discs of one size: a grid over the configuration space (Lozano-Perez, "Spatial
// Planning"). Each cell has a node where the disc fits, which need not be its centre, so no gap depends on how it lies
// on the grid. Nodes and links are worked out when a search first reaches them.
import type { Aabb2 } from '../../../core/aabb.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { crossesBarrier, distanceToEdges, type Edge, edgeBetween, isClear } from '../../crowd/edges.ts';
import type { Terrain } from '../terrain.ts';
import type { WallIndex } from '../wall-index.ts';
import type { Compass } from './compass.ts';

// The low byte of a cell's flags has a bit for each step of the compass that can be taken.
const PLACED = 1 << 8;
const LINKED = 1 << 9;
const OPEN = 1 << 10;
/** Its links are tested against the walls' edges. */
const NEAR_WALL = 1 << 11;
const OFF_CENTER = 1 << 12;
/** Its node is off its centre, or a link bends round a wall, so agents go from node to node here. */
export const TIGHT = 1 << 13;

/** In cells. What overlaps a wall by less only touches it. */
const SLACK = 1e-7;

/** The search for a node refines its place down to this fraction of the radius. */
const PRECISION = 0.005;

/** What decides where a disc can go. */
export interface Fit {
  readonly radius: number;
  /** Whether the walls' edges decide everywhere. If not, the flow field's blocked cells do. */
  readonly exact: boolean;
  readonly byShape: boolean;
  /** With `standing`, those agents too. */
  readonly walls: WallIndex;
  readonly standing: WallIndex | undefined;
}

export class Graph {
  readonly terrain: Terrain;
  readonly compass: Compass;
  readonly fit: Fit;
  /** Counts the changes. */
  version = 0;
  readonly #flags: Uint16Array;
  readonly #nodes = new Map<number, Vec>();
  readonly #slack: number;
  /** The connected components found so far, from 1 up. */
  #labels: Int32Array | undefined;
  #components = 0;

  constructor(terrain: Terrain, compass: Compass, fit: Fit) {
    this.terrain = terrain;
    this.compass = compass;
    this.fit = fit;
    this.#flags = new Uint16Array(terrain.lattice.size);
    this.#slack = SLACK * terrain.lattice.grid.cellSize;
  }

  isOpen(cell: number): boolean {
    return cell >= 0 && (this.#placed(cell) & OPEN) !== 0;
  }

  /** A bit for each step that can be taken from an open cell, and TIGHT. */
  linksOf(cell: number): number {
    const flags = this.#flags[cell];
    return flags & LINKED ? flags : this.#link(cell);
  }

  nodeOf(cell: number): Vec {
    return this.#placed(cell) & OFF_CENTER ? (this.#nodes.get(cell) as Vec) : this.terrain.centerOf(cell);
  }

  /** The label of a cell's connected component if that has been found, or else 0. */
  knownComponentOf(cell: number): number {
    return this.#labels?.[cell] ?? 0;
  }

  /** Labels the component of an open cell by a flood fill. */
  componentOf(start: number): number {
    this.#labels ??= new Int32Array(this.#flags.length);
    const labels = this.#labels;
    if (labels[start] !== 0) return labels[start];
    const { offsets } = this.compass;
    labels[start] = ++this.#components;
    for (let stack = [start]; stack.length > 0; ) {
      const cell = stack.pop() as number;
      const links = this.linksOf(cell);
      for (let step = 0; step < offsets.length; step++) {
        const other = cell + offsets[step];
        if ((links & (1 << step)) === 0 || labels[other] !== 0) continue;
        labels[other] = labels[start];
        stack.push(other);
      }
    }
    return labels[start];
  }

  /** To be called when walls or costs have changed within a box. */
  invalidate({ minX, minY, maxX, maxY }: Aabb2): void {
    const { lattice } = this.terrain;
    const margin = 2 * this.fit.radius + this.terrain.clearance + 5 * lattice.grid.cellSize;
    const least = lattice.toLocal({ x: minX - margin, y: minY - margin });
    const most = lattice.toLocal({ x: maxX + margin, y: maxY + margin });
    const [from, to] = [Math.max(0, Math.floor(least.x)), Math.min(lattice.places, Math.ceil(most.x))];
    const lastLine = Math.min(lattice.lines - 1, most.y / lattice.pitch);
    for (let line = Math.max(0, Math.floor(least.y / lattice.pitch)); line <= lastLine && from < to; line++) {
      this.#flags.fill(0, lattice.indexOf(from, line), lattice.indexOf(to, line));
    }
    this.#labels = undefined;
    this.version++;
  }

  #placed(cell: number): number {
    this.#flags[cell] ||= PLACED | this.#place(cell);
    return this.#flags[cell];
  }

  #place(cell: number): number {
    const { terrain } = this;
    const { radius, exact, byShape, walls, standing } = this.fit;
    if (exact && byShape ? terrain.groundCosts[cell] === Infinity : terrain.cells.blocks(cell)) return 0;
    if (!exact && !standing) return OPEN;
    const { cellSize } = terrain.lattice.grid;
    const { x, y } = terrain.centerOf(cell);
    // A gap between a standing agent and a wall reaches a diameter from the agent.
    if (!exact && standing && distanceToEdges(standing.near(x, y), x, y) > 2 * radius + cellSize) return OPEN;
    const edges = walls.near(x, y);
    const room = distanceToEdges(edges, x, y);
    if (room >= radius - this.#slack && !terrain.isSolid(x, y, cell, byShape)) {
      return exact && room > radius + 0.75 * cellSize ? OPEN : OPEN | NEAR_WALL;
    }
    const node = room + 0.75 * cellSize < radius ? undefined : this.#findNode(cell, edges);
    if (node === undefined) return 0;
    this.#nodes.set(cell, node);
    return OPEN | NEAR_WALL | OFF_CENTER;
  }

  /** A point of a cell where the disc fits, by a pattern search (Hooke and Jeeves) for the most room. */
  #findNode(cell: number, all: readonly Edge[]): Vec | undefined {
    const { terrain } = this;
    const { lattice } = terrain;
    const { radius, byShape } = this.fit;
    const { cellSize } = lattice.grid;
    const center = terrain.centerOf(cell);
    const edges = all.filter((edge) => distanceToEdges([edge], center.x, center.y) < radius + cellSize);
    const finest = PRECISION * Math.max(radius, cellSize / 8);
    let [best, most] = [center, -Infinity];
    // The first stride reaches the cell's outline, where the middle of a gap often lies.
    for (let stride = cellSize * (0.5 - SLACK / 4); stride > finest / 2; stride /= 2) {
      const { x, y } = best;
      for (let trial = 0; trial < 9; trial++) {
        const point = {
          x: x + (((trial + 1) % 3) - 1) * stride,
          y: y + ((Math.floor(trial / 3 + 1) % 3) - 1) * stride,
        };
        const room = distanceToEdges(edges, point.x, point.y);
        if (room <= most + this.#slack || lattice.locate(point) !== cell) continue;
        if (!terrain.isSolid(point.x, point.y, cell, byShape)) [best, most] = [point, room];
      }
      if (most >= radius - this.#slack) return best;
      if (most > -Infinity && most + 2 * stride < radius) break;
    }
    return undefined;
  }

  #link(cell: number): number {
    const { steps } = this.compass;
    let flags = this.#placed(cell) | LINKED;
    if (flags & OFF_CENTER) flags |= TIGHT;
    for (let step = 0; step < steps.length; step++) {
      const { offset, left, right } = steps[step];
      const other = this.#placed(cell + offset);
      if ((other & OPEN) === 0) continue;
      const sides = left === 0 ? 2 : +this.isOpen(cell + left) + +this.isOpen(cell + right);
      const nearWall = ((flags | other) & NEAR_WALL) !== 0;
      if (sides < 2 && !this.fit.exact) continue;
      // Both ends must come to the same answer, so both ask in the same way.
      const passage = nearWall
        ? this.#passage(Math.min(cell, cell + offset), Math.max(cell, cell + offset))
        : 'straight';
      if (passage === 'straight') flags |= 1 << step;
      else if (passage === 'bent' && (left === 0 || sides < 2)) flags |= (1 << step) | TIGHT;
    }
    this.#flags[cell] = flags;
    return flags;
  }

  #passage(first: number, second: number): 'straight' | 'bent' | 'barred' {
    const { radius, walls } = this.fit;
    const move = edgeBetween(this.nodeOf(first), this.nodeOf(second));
    const edges = walls.near(move.x, move.y);
    if (isClear(edges, move, radius - 2 * this.#slack)) return 'straight';
    return crossesBarrier(edges, move, radius - 2 * this.#slack, this.#slack) ? 'barred' : 'bent';
  }
}

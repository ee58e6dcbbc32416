// What an order means in one frame: the bodies that it names, and the cells that they reach.
import { lengthOf } from '../../core/math/vec.ts';
import type { Id } from '../../core/types/entities.ts';
import type { Body, Vec } from '../../core/types/geometry2.ts';
import { type Lattice, OUTSIDE, type Run } from '../../geometry2/grid/lattice.ts';
import { type Placed2, readBody } from '../../geometry2/shapes/placed.ts';
import { BodyWalls } from '../crowd/body-walls.ts';
import { collectEdges, distanceToEdge, type Edge, fractionNearest } from '../crowd/edges.ts';
import { rasterize } from '../flow/rasterize.ts';
import { mix } from './hash.ts';

/** One goal as it stands, as plain data. A point has no shape. */
export interface GoalBody extends Partial<Body> {
  readonly position: Vec;
  readonly range: number;
  /** Whether agents stop outside it. */
  readonly edge: boolean;
  readonly id?: Id;
}

/** The way from a point to the nearest part of a goal. */
export interface Approach {
  readonly target: Target;
  /** A unit vector. */
  readonly x: number;
  readonly y: number;
  /** To the surface, with the goal's range: negative inside. */
  readonly distance: number;
}

const POINT = { type: 'circle', radius: 0 } as const;

/** A goal on a grid. */
export class Target {
  readonly goal: GoalBody;
  readonly runs: readonly Run[];
  /** No part of it is farther from its position. */
  readonly reach: number;
  readonly #lattice: Lattice;
  readonly #body: Placed2;
  #outline: { readonly walls: BodyWalls; readonly edges: readonly Edge[] } | undefined;

  constructor(goal: GoalBody, lattice: Lattice) {
    this.goal = goal;
    this.#lattice = lattice;
    this.#body = readBody({ shape: goal.shape ?? POINT, position: goal.position, angle: goal.angle }, 'goal');
    this.reach = this.#body.prepared.boundingRadius + goal.range;
    if (goal.shape) this.runs = this.runsWithin(0);
    else {
      const cell = lattice.locate(goal.position);
      const place = lattice.placeOf(cell);
      this.runs = cell === OUTSIDE ? [] : [{ line: lattice.lineOf(cell), from: place, to: place }];
    }
  }

  runsWithin(distance: number): Run[] {
    return rasterize(this.#body, this.goal.range + distance, this.#lattice);
  }

  approachFrom(x: number, y: number): Approach {
    const { position, range } = this.goal;
    let [toX, toY, radius, side] = [position.x - x, position.y - y, this.reach, 1];
    if (this.#body.prepared.coreBoundingRadius > 0) {
      this.#outline ??= this.#trace();
      const { walls, edges } = this.#outline;
      const edge = edges.reduce((best, each) =>
        distanceToEdge(each, x, y) < distanceToEdge(best, x, y) ? each : best,
      );
      const fraction = fractionNearest(edge, x, y);
      toX = edge.x + fraction * edge.alongX - x;
      toY = edge.y + fraction * edge.alongY - y;
      radius = edge.radius + range;
      if (walls.contains(x, y, true)) side = -1;
    }
    const length = side * lengthOf(toX, toY);
    return { target: this, x: length ? toX / length : 1, y: length ? toY / length : 0, distance: length - radius };
  }

  #trace(): { walls: BodyWalls; edges: Edge[] } {
    const walls = new BodyWalls([this.#body]);
    const { position } = this.goal;
    return {
      walls,
      edges: collectEdges(position, 2 * this.reach, (to) => walls.gatherEdges(position.x, position.y, to)),
    };
  }
}

export function cellsOf(runs: readonly Run[], lattice: Lattice): number[] {
  const cells: number[] = [];
  for (const { line, from, to } of runs) {
    for (let place = from; place <= to; place++) cells.push(lattice.indexOf(place, line));
  }
  return cells;
}

/** The goals of one order. It never changes. */
export class Goals {
  readonly bodies: readonly GoalBody[];
  readonly targets: readonly Target[];
  readonly hasEdge: boolean;
  /** Of the cells that the goals reach. Never 0. */
  readonly hash: number;
  /** The cells in which an agent has arrived, and the least and greatest of them. */
  readonly #cells = new Set<number>();
  #first = Infinity;
  #last = -Infinity;

  constructor(bodies: readonly GoalBody[], lattice: Lattice) {
    this.bodies = bodies;
    this.targets = bodies.map((goal) => new Target(goal, lattice));
    this.hasEdge = bodies.some(({ edge }) => edge);
    let hash = 0;
    for (const { goal, runs } of this.targets) {
      for (const { line, from, to } of runs) hash = mix(hash, line, from, to, +goal.edge);
      // A goal off the grid can still be approached.
      if (runs.length === 0) hash = mix(hash, ...Object.values(lattice.toLocal(goal.position)).map(Math.round));
      for (const cell of goal.edge ? [] : cellsOf(runs, lattice)) {
        this.#cells.add(cell);
        this.#first = Math.min(this.#first, cell);
        this.#last = Math.max(this.#last, cell);
      }
    }
    this.hash = hash || 1;
  }

  holds(cell: number): boolean {
    return cell >= this.#first && cell <= this.#last && this.#cells.has(cell);
  }

  /** The way to the nearest goal, if one is within `limit`. */
  nearest(x: number, y: number, limit: number): Approach | undefined {
    let best: Approach | undefined;
    for (const target of this.targets) {
      const { position } = target.goal;
      const least = best?.distance ?? limit;
      if (lengthOf(position.x - x, position.y - y) - target.reach >= least) continue;
      const approach = target.approachFrom(x, y);
      if (approach.distance < least) best = approach;
    }
    return best;
  }
}

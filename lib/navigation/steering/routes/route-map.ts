import type { Aabb2 } from '../../../core/aabb.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { place } from '../../../geometry2/shapes/placed.ts';
import { prepareShape } from '../../../geometry2/shapes/prepared-shape.ts';
import { BodyWalls } from '../../crowd/body-walls.ts';
import type { Footprint } from '../footprints.ts';
import { mix } from '../hash.ts';
import type { Terrain } from '../terrain.ts';
import { WallIndex } from '../wall-index.ts';
import type { Compass } from './compass.ts';
import { Graph } from './graph.ts';

type WallKind = 'walls' | 'all' | 'standing' | 'shapes';

export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** What routes go round, as plain data. */
export interface Scenery {
  readonly footprints: readonly Footprint[];
  /** The agents that cannot be moved. */
  readonly standing: readonly Disc[];
  /** The step in which it was taken from the world. */
  readonly step: number;
}

/** Each size class is this much wider than the last. With the error of placing nodes, that stays under a tenth. */
const CLASS_RATIO = 1.07;

/** In cells: the radius of the smallest class, and that which stands for a point. */
const LEAST_RADIUS = 1 / 64;
const POINT_RADIUS = 1 / 4096;

/** Graphs that no agent has used in a step are dropped once there are more than this. */
const SPARE_GRAPHS = 8;

const boxOf = ({ x, y, radius }: Disc): Aabb2 => ({
  minX: x - radius,
  minY: y - radius,
  maxX: x + radius,
  maxY: y + radius,
});

/** The graphs and wall indexes of some scenery. All are caches: the same scenery gives the same answers. */
export class RouteMap {
  readonly terrain: Terrain;
  readonly compass: Compass;
  /** Counts the changes of scenery. */
  version = 0;
  readonly #byRadius: boolean;
  /** The radius that just fits the narrowest gap that cells can leave. */
  readonly #baseRadius: number;
  #standing: readonly Disc[] = [];
  #standingWalls = new BodyWalls([]);
  #standingHash = 0;
  readonly #graphs = new Map<string, Graph>();
  readonly #used = new Set<Graph>();
  readonly #indexes: Record<WallKind, Map<number, WallIndex>> = {
    walls: new Map(),
    all: new Map(),
    standing: new Map(),
    shapes: new Map(),
  };
  #probe: Graph | undefined;

  constructor(terrain: Terrain, compass: Compass, byRadius: boolean) {
    const { hex, grid } = terrain.lattice;
    this.terrain = terrain;
    this.compass = compass;
    this.#byRadius = byRadius;
    this.#baseRadius = grid.cellSize / (hex ? Math.sqrt(12) : 2);
  }

  get hash(): number {
    return this.terrain.hash ^ this.#standingHash;
  }

  /** The graph of a point among the obstacles' true shapes, which tells what is open ground. */
  get probe(): Graph {
    const radius = POINT_RADIUS * this.terrain.lattice.grid.cellSize;
    this.#probe ??= new Graph(this.terrain, this.compass, {
      radius,
      exact: true,
      byShape: true,
      walls: this.wallsFor(radius, 'shapes'),
      standing: undefined,
    });
    return this.#probe;
  }

  update({ footprints, standing }: Scenery): void {
    if (this.#graphs.size > this.#used.size + SPARE_GRAPHS) {
      for (const [key, graph] of this.#graphs) if (!this.#used.has(graph)) this.#graphs.delete(key);
    }
    this.#used.clear();
    const { boxes, reroutes } = this.terrain.update(footprints);
    const discs = standing === this.#standing ? [] : this.#replaceStanding(standing);
    if (boxes.length + discs.length === 0) return;
    this.version++;
    const indexes = Object.values(this.#indexes).flatMap((byReach) => [...byReach.values()]);
    for (const box of [...boxes, ...discs]) for (const index of indexes) index.invalidate(box);
    for (const box of boxes) this.#probe?.invalidate(box);
    for (const graph of this.#graphs.values()) {
      for (const box of [...(reroutes ? boxes : []), ...(graph.fit.standing ? discs : [])]) graph.invalidate(box);
    }
  }

  /** The radius of the size class that an agent is in, which is no less than its own. */
  classOf(radius: number): number {
    const least = Math.max(radius, LEAST_RADIUS * this.terrain.lattice.grid.cellSize);
    let top = this.#baseRadius;
    while (top < least) top *= CLASS_RATIO;
    while (top / CLASS_RATIO >= least) top /= CLASS_RATIO;
    return top;
  }

  /**
   * The clearance of the flow field that is offered for an agent of a radius. Up to half a cell, none blocks a cell.
   */
  publicClearanceOf(radius: number): number {
    return radius > this.terrain.lattice.grid.cellSize / 2 ? this.classOf(radius) : 0;
  }

  /** The radius by which an agent is routed. It is 0 for all those that can go wherever there is an open cell. */
  routingRadiusOf(radius: number): number {
    return this.#standing.length > 0 || this.#isExact(radius) ? this.classOf(radius) : 0;
  }

  /** The graphs to try for a routing radius: first one that goes round standing agents, if there are any. */
  graphsFor(radius: number): Graph[] {
    const exact = radius > 0 && this.#isExact(radius);
    const plain = this.#graph(exact ? radius : 0, exact, false);
    return this.#standing.length > 0 ? [this.#graph(radius, exact, true), plain] : [plain];
  }

  /**
   * An index for discs of up to a radius: of the walls as agents meet them, of those and the standing agents, of those
   * agents alone, or of the walls' true shapes.
   */
  wallsFor(radius: number, kind: WallKind): WallIndex {
    const { terrain } = this;
    const { grid } = terrain.lattice;
    let reach = grid.cellSize / 2;
    while (reach < radius) reach *= 2;
    const known = this.#indexes[kind].get(reach);
    if (known) return known;
    const index = new WallIndex(grid, reach, (x, y, sink) => {
      if (kind !== 'standing') terrain.gather(x, y, sink, kind === 'shapes' || terrain.byShape);
      if (kind === 'standing' || kind === 'all') this.#standingWalls.gatherEdges(x, y, sink);
    });
    this.#indexes[kind].set(reach, index);
    return index;
  }

  /** Whether no wall lies between two points. */
  sees(from: Vec, to: Vec): boolean {
    return this.wallsFor(0, 'walls').isClear(from, to, POINT_RADIUS * this.terrain.lattice.grid.cellSize);
  }

  #isExact(radius: number): boolean {
    return this.#byRadius && (this.terrain.byShape || radius > this.#baseRadius);
  }

  #graph(radius: number, exact: boolean, standing: boolean): Graph {
    const key = `${radius} ${standing}`;
    const graph =
      this.#graphs.get(key) ??
      new Graph(this.terrain, this.compass, {
        radius,
        exact,
        byShape: this.terrain.byShape,
        walls: this.wallsFor(radius, standing ? 'all' : 'walls'),
        standing: standing ? this.wallsFor(radius, 'standing') : undefined,
      });
    this.#graphs.set(key, graph);
    this.#used.add(graph);
    return graph;
  }

  /** Returns boxes round the discs that came or went. */
  #replaceStanding(standing: readonly Disc[]): Aabb2[] {
    const keyed = (discs: readonly Disc[]) =>
      new Map(discs.map((disc) => [`${disc.x} ${disc.y} ${disc.radius}`, disc]));
    const [before, after] = [keyed(this.#standing), keyed(standing)];
    const { cellSize } = this.terrain.lattice.grid;
    this.#standing = standing;
    this.#standingWalls = new BodyWalls(
      standing.map(({ x, y, radius }) => place(prepareShape({ type: 'circle', radius }), x, y, 0)),
    );
    this.#standingHash = standing.reduce(
      (hash, { x, y, radius }) => mix(hash, x / cellSize, y / cellSize, radius / cellSize),
      0,
    );
    return [...before, ...after].filter(([key]) => before.has(key) !== after.has(key)).map(([, disc]) => boxOf(disc));
  }
}

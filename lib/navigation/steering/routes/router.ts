// Decides which way an agent is to have: one round the standing agents, else one up to them, else one that ends as near
// to the goal as can be. Fields and single paths both ask here.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import type { Goals } from '../goals.ts';
import type { Graph } from './graph.ts';
import type { RouteMap } from './route-map.ts';
import type { Search, Seeds } from './search.ts';
import { type GoalSeeds, nearestSeed, seedsOf } from './seeds.ts';

/** Where an agent joins a graph. */
export interface Entry {
  readonly cell: number;
  /** The first cell on the way there, if that is too far to head for straight. */
  readonly via?: number;
}

export interface Way {
  readonly search: Search;
  readonly entry: Entry;
  /** Whether it only approaches a goal that is cut off. */
  readonly stranded: boolean;
}

/** Starts or finds a search. Undefined means that the caller can afford no more. */
export type SearchSource = (graph: Graph, seeds: Seeds) => Search | undefined;

/** What is known of one graph until the scenery changes. */
class GraphNotes {
  readonly entries = new Map<number, Entry[]>();
  readonly seeds = new WeakMap<Goals, GoalSeeds>();
  /** By connected component. */
  readonly nearest = new WeakMap<Goals, Map<number, Seeds>>();
}

export class Router {
  readonly map: RouteMap;
  readonly #approaches: boolean;
  #notes = new WeakMap<Graph, GraphNotes>();
  #version = 0;

  constructor(map: RouteMap, approaches: boolean) {
    this.map = map;
    this.#approaches = approaches;
  }

  seedsOf(graph: Graph, goals: Goals): GoalSeeds {
    const known = this.#notesOn(graph).seeds;
    if (!known.has(goals)) known.set(goals, seedsOf(this.map, graph, goals));
    return known.get(goals) as GoalSeeds;
  }

  /** The way from a point in `cell`, by the first of the graphs that has one. */
  wayFrom(
    point: Vec,
    cell: number,
    goals: Goals,
    graphs: readonly Graph[],
    source: SearchSource,
  ): Way | 'none' | 'refused' {
    for (const graph of graphs) {
      const seeds = this.seedsOf(graph, goals);
      if (seeds.cells.length === 0) continue;
      const search = source(graph, seeds);
      if (!search) return 'refused';
      const entry = this.#bestEntry(search, point, cell);
      if (entry) return { search, entry, stranded: false };
    }
    const { cramped } = this.seedsOf(graphs[graphs.length - 1], goals);
    const connected = cramped && this.#isConnected(point, cell, goals);
    if (goals.targets.length === 0 || !(connected || this.#approaches)) return 'none';

    const [graph] = graphs;
    const [entry] = this.#entriesOf(graph, point, cell);
    if (!entry) return 'none';
    const component = graph.componentOf(entry.cell);
    const { nearest } = this.#notesOn(graph);
    const known = nearest.get(goals) ?? new Map<number, Seeds>();
    nearest.set(goals, known.set(component, known.get(component) ?? nearestSeed(graph, component, goals)));
    const search = source(graph, known.get(component) as Seeds);
    if (!search) return 'refused';
    return search.reaches(entry.cell) ? { search, entry, stranded: !connected } : 'none';
  }

  #notesOn(graph: Graph): GraphNotes {
    if (this.#version !== this.map.version) this.#notes = new WeakMap();
    this.#version = this.map.version;
    if (!this.#notes.has(graph)) this.#notes.set(graph, new GraphNotes());
    return this.#notes.get(graph) as GraphNotes;
  }

  /** Whether open ground, however narrow, leads from a point to a goal that the agent cannot stand on. */
  #isConnected(point: Vec, cell: number, goals: Goals): boolean {
    const { probe } = this.map;
    const { cells } = this.seedsOf(probe, goals);
    const [entry] = this.#entriesOf(probe, point, cell);
    const component = entry && probe.componentOf(entry.cell);
    return cells.some((seed) => probe.knownComponentOf(seed) === component);
  }

  #bestEntry(search: Search, point: Vec, cell: number): Entry | undefined {
    const { graph } = search;
    let [best, least]: [Entry | undefined, number] = [undefined, Infinity];
    for (const entry of this.#entriesOf(graph, point, cell)) {
      if (!search.reaches(entry.cell)) continue;
      const { x, y } = graph.nodeOf(entry.cell);
      // Distance counts double, so that an agent leaves a wall's margin rather than run along inside it.
      const cells = (2 * lengthOf(x - point.x, y - point.y)) / graph.terrain.lattice.grid.cellSize;
      const cost = search.costs[entry.cell] + cells * search.paceAt(entry.cell);
      if (cost < least) [best, least] = [entry, cost];
    }
    return best;
  }

  /** The agent's own cell if it can get to that node, or else the nearest open cells. */
  #entriesOf(graph: Graph, point: Vec, cell: number): readonly Entry[] {
    const { terrain } = graph;
    // A thin obstacle may run through the cell.
    const divided = graph.fit.byShape && terrain.isCovered(cell);
    const isSeen = (entry: Entry): boolean => {
      const { walls, radius } = this.map.probe.fit;
      return walls.isClear(point, graph.nodeOf(entry.cell), radius / 1024);
    };
    if (graph.isOpen(cell) && (!divided || isSeen({ cell }))) return [{ cell }];
    const { entries } = this.#notesOn(graph);
    if (!entries.has(cell)) entries.set(cell, entriesRound(graph, cell));
    const found = entries.get(cell) as Entry[];
    return divided ? found.filter(isSeen) : found;
  }
}

/** The open cells of the first two rings of a breadth-first search that hold any, or three from a covered cell. */
function entriesRound(graph: Graph, start: number): Entry[] {
  const { terrain } = graph;
  const covered = terrain.isCovered(start);
  const firstSteps = new Map([[start, start]]);
  const entries: Entry[] = [];
  let layer = start < 0 ? [] : [start];
  for (let depth = 1, more = covered ? 3 : 2; layer.length > 0 && more > 0; depth++) {
    const next: number[] = [];
    for (const from of layer) {
      for (const { offset } of terrain.lattice.sides) {
        const cell = from + offset;
        if (firstSteps.has(cell) || (covered ? terrain.isWall(cell) : terrain.isCovered(cell))) continue;
        const via = from === start ? cell : (firstSteps.get(from) as number);
        firstSteps.set(cell, via);
        if (graph.isOpen(cell)) entries.push(depth > 2 && !covered ? { cell, via } : { cell });
        next.push(cell);
      }
    }
    if (entries.length > 0) more--;
    layer = next;
  }
  return entries;
}

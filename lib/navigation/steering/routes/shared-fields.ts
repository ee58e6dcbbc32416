// Fields that many agents follow. When the goals move or the crowding changes, the next field is computed a little in
// each step while the agents keep to the last one, and takes over in a step that is fixed in advance.
import type { Aabb2 } from '../../../core/aabb.ts';
import { lengthOf } from '../../../core/math/vec.ts';
import { type Agents, STRANDED } from '../agents.ts';
import type { Goals } from '../goals.ts';
import type { FieldPlan, SharedField } from '../memory.ts';
import type { Congestion } from './congestion.ts';
import { followField, joinField } from './follow-field.ts';
import type { Graph } from './graph.ts';
import type { Router } from './router.ts';
import { Search, type Seeds } from './search.ts';

/** Agents with the same goals and routing radius. */
export interface Group {
  readonly goals: Goals;
  readonly radius: number;
  readonly members: number[];
}

/** The work of a new field is spread at about this many cells a step, over no more than this many steps. */
const CELLS_A_STEP = 1200;
const MAX_DELAY = 24;

/** The greatest weight at which the heuristic changes no cost. */
const WEIGHT = 0.7;

/** Agents that are cut off from each other can need a search each. Beyond this many for a field, they take paths. */
const MAX_SEARCHES = 3;

/** A goal that has moved farther than this many cells, and radii, is not waited for. */
const LAG_CELLS = 6;
const LAG_RADII = 16;

interface Running {
  readonly search: Search;
  readonly version: number;
}

export class SharedFields {
  readonly #router: Router;
  readonly #denseOf: (congestion: Congestion | undefined) => Int32Array | undefined;
  /** By the `toward` of their plan, which is the plan's own: those asked for in this step, and in the last. */
  #running = new Map<Aabb2, Running[]>();
  #before = new Map<Aabb2, Running[]>();
  #spare: Search[] = [];

  constructor(router: Router, denseOf: (congestion: Congestion | undefined) => Int32Array | undefined) {
    this.#router = router;
    this.#denseOf = denseOf;
  }

  /** Drops the searches that the last step did not use, but keeps the arrays of a few. */
  begin(): void {
    for (const list of this.#before.values()) for (const { search } of list) this.#spare.push(search);
    this.#before = this.#running;
    this.#running = new Map();
    this.#spare.length = Math.min(this.#spare.length, this.#before.size);
  }

  /** Guides a group by the field that follows from its last. Members that it cannot serve are added to `others`. */
  guide(
    agents: Agents,
    group: Group,
    last: SharedField | undefined,
    congestion: Congestion | undefined,
    others: number[],
  ): { field: SharedField; lag: number } {
    const router = this.#router;
    const field = this.#advance(agents, group, last, congestion);
    const { current, next } = field;
    const graphs = router.map.graphsFor(group.radius);
    const asked: Search[] = [];
    const source = (graph: Graph, seeds: Seeds): Search | undefined => {
      const known = asked.find((search) => search.graph === graph && search.seeds === seeds);
      if (known || asked.length === MAX_SEARCHES) return known;
      asked.push(this.#searchOf(current, graph, seeds));
      return asked.at(-1);
    };
    const [graph] = graphs;
    const { terrain } = graph;
    const main = source(graph, router.seedsOf(graph, current.goals)) as Search;
    for (const agent of group.members) {
      const cell = agents.cells[agent];
      if (!terrain.isCovered(cell) && graph.isOpen(cell) && main.reaches(cell)) {
        followField(agents, agent, main, cell);
        continue;
      }
      const way = router.wayFrom(agents.positionOf(agent), cell, current.goals, graphs, source);
      if (way === 'refused') others.push(agent);
      else if (way === 'none' || way.stranded) agents.status[agent] |= STRANDED;
      if (typeof way === 'object') joinField(agents, agent, way);
    }
    if (next) {
      const search = this.#searchOf(next, graph, router.seedsOf(graph, next.goals));
      search.advance((1.05 * main.settled - search.settled) / (next.due - agents.step));
    }
    return { field, lag: this.#lagBehind(current.goals, group.goals) };
  }

  #advance(
    agents: Agents,
    group: Group,
    last: SharedField | undefined,
    congestion: Congestion | undefined,
  ): SharedField {
    const { goals, members } = group;
    const { cellSize } = this.#router.map.terrain.lattice.grid;
    const plan = (): FieldPlan => ({ goals, congestion, toward: this.#boundsOf(agents, members) });
    const field = last?.next && last.next.due <= agents.step ? { current: last.next } : last;
    const maxLag = Math.max(LAG_CELLS * cellSize, LAG_RADII * agents.crowd.radius[members[0]]);
    if (!field || this.#lagBehind(field.current.goals, goals) > maxLag) return { current: plan() };
    const { current } = field;
    if ('next' in field && field.next) return field;
    const walking = (agent: number): boolean => agents.memory.drive[agent] > 0;
    if (current.goals.hash === goals.hash && (current.congestion === congestion || !members.some(walking)))
      return field;
    const next = plan();
    const delay = Math.min(MAX_DELAY, Math.floor(this.#areaOf(next) / CELLS_A_STEP));
    return delay === 0 ? { current: next } : { current, next: { ...next, due: agents.step + delay } };
  }

  /** How far goals have moved, or Infinity if they have changed in another way or passed a wall. */
  #lagBehind(old: Goals, goals: Goals): number {
    if (old.hash === goals.hash) return 0;
    if (old.targets.length !== goals.targets.length) return Infinity;
    const { map } = this.#router;
    let lag = map.terrain.lattice.grid.cellSize;
    for (const [index, { goal, reach }] of goals.targets.entries()) {
      const [from, to] = [old.bodies[index].position, goal.position];
      if (reach !== old.targets[index].reach) return Infinity;
      // An entity may well have walked round the wall.
      const followed = goal.id !== undefined && goal.id === old.bodies[index].id;
      if (!followed && !map.probe.fit.walls.isClear(from, to, map.probe.fit.radius)) return Infinity;
      lag = Math.max(lag, lengthOf(to.x - from.x, to.y - from.y));
    }
    return lag;
  }

  #boundsOf({ crowd }: Agents, members: readonly number[]): Aabb2 {
    const { lattice } = this.#router.map.terrain;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const agent of members) {
      minX = Math.min(minX, crowd.x[agent]);
      minY = Math.min(minY, crowd.y[agent]);
      maxX = Math.max(maxX, crowd.x[agent]);
      maxY = Math.max(maxY, crowd.y[agent]);
    }
    const [least, most] = [lattice.toLocal({ x: minX, y: minY }), lattice.toLocal({ x: maxX, y: maxY })];
    return { minX: least.x, minY: least.y, maxX: most.x, maxY: most.y };
  }

  /** A guess at how many cells a search will settle. */
  #areaOf({ goals, toward }: FieldPlan): number {
    const { lattice } = this.#router.map.terrain;
    const { x, y } =
      goals.bodies.length > 0 ? lattice.toLocal(goals.bodies[0].position) : { x: toward.minX, y: toward.minY };
    const width = Math.max(x, toward.maxX) - Math.min(x, toward.minX);
    const height = Math.max(y, toward.maxY) - Math.min(y, toward.minY);
    return Math.min(lattice.size, (width * width + height * height) / 2);
  }

  #searchOf({ toward, congestion }: FieldPlan, graph: Graph, seeds: Seeds): Search {
    const sameList = (a: readonly number[], b: readonly number[]): boolean =>
      a === b || (a.length === b.length && a.every((value, index) => value === b[index]));
    const earlier = this.#before.get(toward) ?? [];
    const index = earlier.findIndex(
      ({ search, version }) =>
        search.graph === graph &&
        version === graph.version &&
        search.seeds.indirect === seeds.indirect &&
        sameList(search.seeds.cells, seeds.cells) &&
        sameList(search.seeds.costs, seeds.costs),
    );
    let search = index < 0 ? undefined : earlier.splice(index, 1)[0].search;
    if (search) search.seeds = seeds;
    else {
      search = this.#spare.pop() ?? new Search(graph.terrain.lattice.size);
      search.start(graph, seeds, { toward, weight: WEIGHT, congestion: this.#denseOf(congestion) });
    }
    this.#running.set(toward, [...(this.#running.get(toward) ?? []), { search, version: graph.version }]);
    return search;
  }
}

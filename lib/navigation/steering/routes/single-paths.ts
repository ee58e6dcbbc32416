// Agents that share their goals with too few others to be worth a field. Each keeps a path, and heads for the farthest
// point of it that it can walk to straight, as with the path corridors of Mononen's Detour.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { distanceToEdges } from '../../crowd/edges.ts';
import { type Agents, CLOSING, INDIRECT, STRANDED } from '../agents.ts';
import type { Goals } from '../goals.ts';
import type { Path } from '../memory.ts';
import type { FieldSeries } from '../public-fields.ts';
import { corridorOf } from './corridor.ts';
import { LAST_STRETCH } from './follow-field.ts';
import { gallop, pathAlong } from './plan-path.ts';
import type { Router } from './router.ts';
import { Search } from './search.ts';

/**
 * No further search starts in a step once this many cells have been settled for agents that have no path, or this many
 * for those whose paths are only out of date. The others wait their turn.
 */
const BUDGET = 100_000;
const REFRESH_BUDGET = 10_000;

/**
 * What a search is charged besides its cells. One that fails is charged no more: its cost depends on what is cached.
 */
const OVERHEAD = 100;

/** Every so many steps an agent checks that it has not been pushed out of sight of its path. */
const CHECK_EVERY = 8;

/**
 * One that has been held to under half its speed plans again, with crowding, each time that it could have walked this
 * many radii.
 */
const PATIENCE = 16;

/** A path is kept until its goal has moved this fraction of the way that is left. */
const GOAL_DRIFT = 0.1;

/** In cells: how finely the point to aim at is chosen. */
const AIM_STEP = 0.25;

export interface Traveller {
  readonly agent: number;
  readonly goals: Goals;
}

/** The index of the vertex that ends the leg on which a length falls. */
function legOf(vertices: readonly number[], length: number): number {
  let [low, high] = [1, vertices.length / 3 - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (vertices[3 * middle + 2] < length) low = middle + 1;
    else high = middle;
  }
  return 3 * low;
}

function pointAt(vertices: readonly number[], length: number): Vec {
  const at = legOf(vertices, length);
  const back = length < vertices[at + 2] ? (vertices[at + 2] - length) / (vertices[at + 2] - vertices[at - 1]) : 0;
  return {
    x: vertices[at] + back * (vertices[at - 3] - vertices[at]),
    y: vertices[at + 1] + back * (vertices[at - 2] - vertices[at + 1]),
  };
}

export class SinglePaths {
  readonly #router: Router;
  /** A path is not planned again for a change of scenery until it is this many steps old. */
  readonly #minAge: number;
  readonly #maps: () => FieldSeries;
  #search: Search | undefined;

  constructor(router: Router, minAge: number, maps: () => FieldSeries) {
    this.#maps = maps;
    this.#router = router;
    this.#minAge = minAge;
  }

  guide(agents: Agents, travellers: readonly Traveller[], congestion: () => Int32Array | undefined): void {
    const { paths } = agents;
    for (const { agent, goals } of travellers) if (this.#isUseless(agents, agent, goals)) paths[agent] = undefined;
    const ageOf = ({ agent }: Traveller): number => paths[agent]?.step ?? 0;
    const waiting = travellers.filter((each) => this.#isDue(agents, each)).sort((a, b) => ageOf(a) - ageOf(b));
    let spent = 0;
    for (const { agent, goals } of waiting) {
      if (spent >= (paths[agent] ? REFRESH_BUDGET : BUDGET)) break;
      spent += this.#plan(
        agents,
        agent,
        goals,
        paths[agent] && this.#isHeldUp(agents, agent) ? congestion() : undefined,
      );
    }
    for (const { agent } of travellers) this.#follow(agents, agent);
  }

  /** Whether an agent's path leads somewhere else altogether. */
  #isUseless(agents: Agents, agent: number, goals: Goals): boolean {
    const path = agents.paths[agent];
    return path !== undefined && path.goals !== goals.hash && this.#driftOf(agents, agent, path, goals) > 0.5;
  }

  /** How far the goal has moved, as a fraction of the way that is left. */
  #driftOf(agents: Agents, agent: number, path: Path, goals: Goals): number {
    if (goals.bodies.length === 0 || path.vertices.length === 0) return Infinity;
    const { x, y } = goals.bodies[0].position;
    const moved = lengthOf(x - path.goalX, y - path.goalY);
    if (moved === 0 || goals.bodies.length > 1) return 2 * GOAL_DRIFT;
    return moved / lengthOf(path.goalX - agents.crowd.x[agent], path.goalY - agents.crowd.y[agent]);
  }

  #isHeldUp(agents: Agents, agent: number): boolean {
    const { flowX, flowY, drive } = agents.memory;
    const age = agents.step - (agents.paths[agent] as Path).step;
    return drive[agent] === 1 && lengthOf(flowX[agent], flowY[agent]) < 0.5 && age * agents.paceOf(agent) > PATIENCE;
  }

  #isDue(agents: Agents, { agent, goals }: Traveller): boolean {
    const path = agents.paths[agent];
    if (!path) return true;
    const { map } = this.#router;
    const age = agents.step - path.step;
    if (path.goals !== goals.hash && (path.stranded || this.#driftOf(agents, agent, path, goals) > GOAL_DRIFT))
      return true;
    if (path.scenery !== map.hash && age >= this.#minAge) return true;
    if (path.vertices.length === 0) return agents.memory.progress[agent] !== agents.cells[agent];
    if (this.#isHeldUp(agents, agent)) return true;
    // A stranded agent checks on every step, since the game may have put it where it has a way.
    if (!path.stranded && (age % CHECK_EVERY !== 0 || agents.memory.drive[agent] === 0)) return false;
    const aim = pointAt(path.vertices, agents.memory.progress[agent]);
    return !map.sees(agents.positionOf(agent), aim);
  }

  /** Tells whether an agent can walk straight between two points: no nearer to a wall than it should be, or is now. */
  #sightOf(agents: Agents, agent: number, avoidsStanding: boolean): (from: Vec, to: Vec) => boolean {
    const { map } = this.#router;
    const wanted = Math.max(agents.crowd.radius[agent], map.terrain.clearance);
    const walls = map.wallsFor(wanted, avoidsStanding ? 'all' : 'walls');
    const least = map.probe.fit.radius;
    return (from, to) => {
      const room = distanceToEdges(walls.near(from.x, from.y), from.x, from.y);
      return walls.isClear(from, to, Math.max(least, Math.min(0.99 * wanted, 0.9999 * room)));
    };
  }

  /** Returns the work to charge. */
  #plan(agents: Agents, agent: number, goals: Goals, congestion: Int32Array | undefined): number {
    const router = this.#router;
    const { map } = router;
    const { lattice } = map.terrain;
    const start = agents.positionOf(agent);
    const cell = agents.cells[agent];
    const { x, y } = lattice.toLocal(start);
    const guidance = { toward: { minX: x, minY: y, maxX: x, maxY: y }, weight: 1, congestion, corridor: undefined };
    const graphs = map.graphsFor(map.routingRadiusOf(agents.crowd.radius[agent]));
    this.#search ??= new Search(lattice.size);
    const search = this.#search;
    const found = router.wayFrom(start, cell, goals, graphs, (graph, seeds) => {
      const corridor = !congestion && graph.isOpen(cell) && corridorOf(this.#maps, graph, start, seeds);
      if (corridor && search.start(graph, seeds, { ...guidance, corridor }).reaches(cell)) return search;
      return search.start(graph, seeds, guidance);
    });
    const way = typeof found === 'object' ? found : undefined;
    const avoidsStanding = way?.search.graph.fit.standing !== undefined;
    const vertices = way ? pathAlong(way, start, congestion, this.#sightOf(agents, agent, avoidsStanding)) : [];
    const { position } = goals.bodies[0] ?? { position: start };
    agents.memory.progress[agent] = vertices[5] ?? agents.cells[agent];
    agents.paths[agent] = {
      vertices,
      step: agents.step,
      goals: goals.hash,
      scenery: map.hash,
      goalX: position.x,
      goalY: position.y,
      even: way?.search.even ?? true,
      avoidsStanding,
      indirect: way?.search.seeds.indirect ?? false,
      stranded: way?.stranded ?? true,
    };
    return OVERHEAD + (way ? search.settled : 0);
  }

  #follow(agents: Agents, agent: number): void {
    const path = agents.paths[agent];
    if (path?.stranded) agents.status[agent] |= STRANDED;
    if (!path || path.vertices.length === 0) return;
    if (path.indirect) agents.status[agent] |= INDIRECT;
    const { vertices } = path;
    const { compass } = this.#router.map;
    const { cellSize } = compass.lattice.grid;
    const total = vertices[vertices.length - 1];
    const position = agents.positionOf(agent);
    const radius = agents.crowd.radius[agent];
    const step = agents.crowd.maxSpeed[agent] * agents.timeStep;
    const awayFrom = ({ x, y }: Vec): number => lengthOf(x - position.x, y - position.y);
    let progress = agents.memory.progress[agent];
    if (progress < total) {
      const isClear = this.#sightOf(agents, agent, path.avoidsStanding);
      const sees = (length: number): boolean => isClear(position, pointAt(vertices, length));
      const aim = pointAt(vertices, progress);
      if (path.even && compass.smooth) {
        progress += gallop(
          AIM_STEP * cellSize,
          (more) => progress + more < total + AIM_STEP * cellSize && sees(progress + more),
        );
      } else {
        // A shortcut could cross dearer ground, so a leg is begun only near its start, or beyond it.
        const end = vertices[legOf(vertices, progress + AIM_STEP * cellSize) + 2];
        const next = pointAt(vertices, end);
        const passed = awayFrom(next) < lengthOf(next.x - aim.x, next.y - aim.y) - radius;
        if ((passed || awayFrom(aim) < radius + step) && sees(end)) progress = end;
      }
      // Where the path bends round a wall that it grazes, the agent slides along that.
      if (awayFrom(pointAt(vertices, progress)) < AIM_STEP * cellSize + radius / 4) progress += AIM_STEP * cellSize;
    }
    progress = Math.min(progress, total);
    agents.memory.progress[agent] = progress;
    const aim = pointAt(vertices, progress);
    const distance = agents.head(agent, aim.x - position.x, aim.y - position.y);
    agents.left[agent] = distance + total - progress;
    agents.stride[agent] = Math.max(distance, radius);
    if (agents.left[agent] < (path.indirect ? LAST_STRETCH : 0.5) * cellSize) agents.status[agent] |= CLOSING;
  }
}

import type { Entity, Id } from '../../core/types/entities.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Frame } from '../../core/types/frames.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';
import { prepareShape } from '../../geometry2/shapes/prepared-shape.ts';
import { Agents, ARRIVED, BURIED, IDLE, STRANDED } from './agents.ts';
import { arrive } from './arrival.ts';
import { type Footprint, Footprints, type Raster, rasterizer, sameFootprints } from './footprints.ts';
import { idle } from './idling.ts';
import { type CrowdState, columnsOf, NO_HOME, rowOf, rowsFor } from './memory.ts';
import { move } from './motion.ts';
import type { SteeringOptions } from './options.ts';
import { type Order, OrderBook } from './orders.ts';
import { FieldSeries, PublicFields } from './public-fields.ts';
import { Compass } from './routes/compass.ts';
import { Navigator } from './routes/navigator.ts';
import { type Disc, RouteMap, type Scenery } from './routes/route-map.ts';
import { settle } from './settling.ts';
import { Terrain } from './terrain.ts';
import { TerrainWalls } from './terrain-walls.ts';
import { giveWay } from './yielding.ts';

/**
 * Routes take up a change of scenery at once, but then wait a step for each so many cells of the grid, up to a limit.
 */
const CELLS_A_STEP = 4096;
const MAX_WAIT = 8;

/** In radii: how far an agent crowds the ground. Walkers that keep a time gap would weave after every small hole. */
const SPREAD = 3;
const LOOSE_SPREAD = 8;

/** An attached entity goes where its parent does. */
const isFree = ({ attach }: Entity): boolean => attach === undefined;

/** One tick's result. */
export interface StepResult {
  readonly state: CrowdState;
  readonly updates: { readonly op: 'set'; readonly id: Id; readonly position: Vec }[];
  readonly arrived: Entity[];
  readonly settled: Entity[];
  readonly stranded: Entity[];
  field(): FlowField;
  fieldOf(id: Id): FlowField | undefined;
}

/**
 * Walks entities to their goals, a step at a time. It holds only caches: a step's result depends on its arguments
 * alone.
 */
export class Steering {
  readonly #options: SteeringOptions;
  readonly #wait: number;
  readonly #rasterOf: (footprint: Footprint) => Raster;
  readonly #footprints: Footprints;
  readonly #orders: OrderBook;
  readonly #map: RouteMap;
  readonly #navigator: Navigator;
  readonly #publicFields: PublicFields;
  /** The terrain as it is now, for the steps in which that of the routes is behind. */
  #present: Terrain | undefined;
  /** By row: the shape last seen there, and its bounding radius. */
  readonly #shapes: Shape[] = [];
  readonly #reaches: number[] = [];

  constructor(options: SteeringOptions) {
    const { field, approaches, pushes } = options;
    const { lattice } = field;
    this.#options = options;
    this.#wait = Math.min(MAX_WAIT, Math.floor(lattice.size / CELLS_A_STEP));
    this.#rasterOf = rasterizer(lattice);
    this.#footprints = new Footprints(options.obstacles, options.costs);
    this.#orders = new OrderBook(lattice, (entity) => this.#edgeOf(entity));
    this.#map = new RouteMap(this.#newTerrain(), new Compass(lattice, field.smooth), options.byRadius);
    let series: FieldSeries | undefined;
    const maps = (): FieldSeries => (series ??= new FieldSeries(field, field.clearance.distance, this.#rasterOf));
    this.#navigator = new Navigator(this.#map, {
      maps,
      approaches,
      minPathAge: this.#wait,
      spread: pushes ? 0 : options.timeGap > 0 ? LOOSE_SPREAD : SPREAD,
    });
    this.#publicFields = new PublicFields(field, this.#rasterOf);
  }

  step(last: CrowdState, frame: Frame, consecutive: boolean, onUndo: (undo: () => void) => void): StepResult {
    const options = this.#options;
    const map = this.#map;
    const footprints = this.#footprints.follow(frame, consecutive, onUndo);
    const entities = frame.entities({ mask: options.agents }).filter(isFree);
    const rows = rowsFor(entities, last);
    const agents = new Agents(last.step + 1, options.settings.timeStep, columnsOf(rows.numbers), rows.paths);
    this.#orders.begin(frame);
    const standard = this.#orders.orderOf(options.goals);
    const standing = this.#enter(entities, agents, standard);
    this.#publicFields.retain((key) => this.#orders.has(key));

    const scenery = this.#sceneryAfter(last.scenery, { footprints, standing, step: agents.step });
    map.update(scenery);
    const walls = this.#place(
      agents,
      scenery.footprints === footprints ? map.terrain : this.#presentTerrain(footprints),
    );
    const routes = this.#navigator.guide(agents, idle(agents, map), last);
    arrive(agents, rows.ids, map, this.#navigator.lags);
    settle(agents, map);
    giveWay(agents, map);
    move(agents, options, walls);

    const state = { ...rows, ...routes, scenery, step: agents.step };
    const radii = options.byRadius ? agents.crowd.radius.slice() : undefined;
    const result = {
      state,
      ...listsOf(entities, agents),
      ...this.#fieldsOf(footprints, standard, rows.ids, agents.orders, radii),
    };
    agents.release();
    return result;
  }

  #newTerrain(): Terrain {
    const { field, byShape, costs } = this.#options;
    return new Terrain(field, byShape, costs.length > 0, this.#rasterOf);
  }

  #presentTerrain(footprints: readonly Footprint[]): Terrain {
    this.#present ??= this.#newTerrain();
    this.#present.update(footprints);
    return this.#present;
  }

  /** Others meet an agent as a disc, so that is its edge. */
  #edgeOf(entity: Entity): Shape {
    const { agents, radiusOf } = this.#options;
    if ((entity.layer & agents) === 0) return entity.shape;
    return { type: 'circle', radius: radiusOf?.(entity) ?? prepareShape(entity.shape).boundingRadius };
  }

  /** Fills in what the entities and the user's functions tell. Returns the agents that cannot be moved. */
  #enter(entities: readonly Entity[], agents: Agents, standard: Order | undefined): Disc[] {
    const { orderOf, maxSpeedOf, radiusOf } = this.#options;
    const { crowd, memory } = agents;
    const standing: Disc[] = [];
    crowd.bias.set(memory.bias);
    this.#shapes.length = Math.min(this.#shapes.length, entities.length);
    for (let agent = 0; agent < entities.length; agent++) {
      const entity = entities[agent];
      const { shape, position } = entity;
      if (this.#shapes[agent] !== shape) {
        this.#shapes[agent] = shape;
        this.#reaches[agent] = prepareShape(shape).boundingRadius;
      }
      const given = orderOf?.(entity);
      const holds = given === 'hold';
      const order = holds ? undefined : given === undefined ? standard : this.#orders.read(given, entity.id);
      const maxSpeed = holds ? 0 : maxSpeedOf(entity);
      const radius = radiusOf === undefined ? this.#reaches[agent] : radiusOf(entity);
      agents.orders[agent] = order;
      crowd.x[agent] = position.x;
      crowd.y[agent] = position.y;
      crowd.radius[agent] = radius;
      crowd.maxSpeed[agent] = maxSpeed;
      if (order || maxSpeed === 0) memory.escapeX[agent] = memory.escapeY[agent] = 0;
      if (!order) {
        memory.drive[agent] = 1;
        memory.anchored[agent] = 0;
      }
      if (maxSpeed > 0) {
        crowd.velocityX[agent] = memory.velocityX[agent];
        crowd.velocityY[agent] = memory.velocityY[agent];
        if (!order) agents.status[agent] = IDLE;
      } else {
        standing.push({ x: position.x, y: position.y, radius });
        agents.paths[agent] = undefined;
        if (!order) memory.goals[agent] = NO_HOME;
      }
    }
    return standing;
  }

  #sceneryAfter(last: Scenery | undefined, now: Scenery): Scenery {
    if (!last) return now;
    const sameDisc = ({ x, y, radius }: Disc, at: number): boolean =>
      x === last.standing[at].x && y === last.standing[at].y && radius === last.standing[at].radius;
    const sameStanding = now.standing.length === last.standing.length && now.standing.every(sameDisc);
    if (sameStanding && sameFootprints(last.footprints, now.footprints)) {
      return last.footprints === now.footprints ? last : { ...last, footprints: now.footprints };
    }
    if (now.step - last.step < this.#wait) return last;
    return sameStanding ? { ...now, standing: last.standing } : now;
  }

  /** Finds each agent's cell, and the way out for any that is inside a wall or an obstacle. */
  #place(agents: Agents, terrain: Terrain): TerrainWalls {
    const { crowd, cells } = agents;
    const walls = new TerrainWalls(terrain);
    for (let agent = 0; agent < agents.size; agent++) {
      const position = agents.positionOf(agent);
      const cell = terrain.lattice.locate(position);
      const start = walls.startOf(position, cell);
      cells[agent] = cell;
      crowd.x[agent] = start.x;
      crowd.y[agent] = start.y;
      if (!terrain.isSolid(start.x, start.y, cell)) continue;
      const { x, y } = walls.escapeFrom(start, cell);
      // The crowd that streams round an obstacle would otherwise shut in those that it has landed on.
      crowd.ignoresOthers[agent] = +(agents.head(agent, x, y) > 0);
      agents.status[agent] |= BURIED | (crowd.ignoresOthers[agent] ? 0 : STRANDED);
      agents.memory.anchored[agent] = 0;
      agents.paths[agent] = undefined;
    }
    return walls;
  }

  #fieldsOf(
    footprints: readonly Footprint[],
    standard: Order | undefined,
    ids: readonly Id[],
    orders: readonly (Order | undefined)[],
    radii: Float64Array | undefined,
  ): Pick<StepResult, 'field' | 'fieldOf'> {
    const fieldAt = this.#publicFields.at(footprints);
    const map = this.#map;
    const { clearance } = map.terrain;
    return {
      field: () => fieldAt(standard, clearance),
      fieldOf(id) {
        const row = rowOf(ids, id);
        return orders[row] && fieldAt(orders[row], radii ? map.publicClearanceOf(radii[row]) : clearance);
      },
    };
  }
}

function listsOf(
  entities: readonly Entity[],
  agents: Agents,
): Pick<StepResult, 'updates' | 'arrived' | 'settled' | 'stranded'> {
  const { velocityX, velocityY, endX, endY, drive } = agents.memory;
  const lists: ReturnType<typeof listsOf> = { updates: [], arrived: [], settled: [], stranded: [] };
  for (let agent = 0; agent < agents.size; agent++) {
    const entity = entities[agent];
    if (agents.status[agent] & ARRIVED) lists.arrived.push(entity);
    if (agents.status[agent] & STRANDED && agents.orders[agent]) lists.stranded.push(entity);
    if (drive[agent] === 0) lists.settled.push(entity);
    if (velocityX[agent] === 0 && velocityY[agent] === 0) continue;
    lists.updates.push({ op: 'set', id: entity.id, position: { x: endX[agent], y: endY[agent] } });
  }
  return lists;
}

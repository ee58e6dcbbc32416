import type { Entity, Id } from '../../core/types/entities.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';
import type { Ground } from '../../geometry2/grid/read-grid.ts';
import { prepareShape } from '../../geometry2/shapes/prepared-shape.ts';
import { Crowd, quirkOf } from './crowd.ts';
import { Guide, isZero } from './guide.ts';
import type { Habits } from './habits.ts';
import { chooseVelocities } from './orca.ts';
import { type Settler, settle } from './settling.ts';

/** Enough that a crowd comes to true rest. */
const TREMOR = 0.01;

/** One tick's result. */
export interface Stride<D> {
  readonly updates: { readonly op: 'set'; readonly id: Id; readonly position: Vec }[];
  readonly arrived: Entity<D>[];
  readonly settled: Entity<D>[];
}

/** What is remembered of an entity from tick to tick. */
interface Walker extends Settler {
  readonly addedAt: number;
  readonly quirk: number;
  velocityX: number;
  velocityY: number;
  shape: Shape | undefined;
  /** The bounding radius of `shape`. */
  reach: number;
  /** The last round that it took part in. */
  round: number;
}

/** Walks entities down a flow field, a step at a time. */
export class Steering {
  readonly #ground: Ground;
  readonly #habits: Habits;
  readonly #walkers = new Map<Id, Walker>();
  #guide: Guide | undefined;
  /** How many steps there have been. */
  #round = 0;
  /** How many walkers there have ever been. Each takes its quirk from its number. */
  #enrolled = 0;

  constructor(ground: Ground, habits: Habits) {
    this.#ground = ground;
    this.#habits = habits;
  }

  step<D>(entities: readonly Entity<D>[], field: FlowField): Stride<D> {
    const { settings } = this.#habits;
    this.#guide ??= new Guide(this.#ground, field);
    const guide = this.#guide;
    guide.follow(field);
    this.#round++;
    const crowd = new Crowd(entities.length);
    crowd.tremor = TREMOR;
    const walkers = entities.map((entity, agent) => this.#enter(entity, guide, crowd, agent));
    if (this.#walkers.size > walkers.length) {
      for (const [id, { round }] of this.#walkers) if (round !== this.#round) this.#walkers.delete(id);
    }

    settle(crowd, walkers, field.grid.cellSize, settings.timeStep);
    for (let agent = 0; agent < crowd.size; agent++) this.#aim(walkers[agent], crowd, agent);
    chooseVelocities(crowd, settings, guide.walls);

    const stride: Stride<D> = { updates: [], arrived: [], settled: [] };
    for (let agent = 0; agent < crowd.size; agent++) this.#move(entities[agent], walkers[agent], crowd, agent, stride);
    crowd.release();
    return stride;
  }

  /** Fills an entity's row of the crowd, all but its preferred velocity. */
  #enter(entity: Entity, guide: Guide, crowd: Crowd, agent: number): Walker {
    const { id, addedAt, shape } = entity;
    const position = guide.walls.footingAt(entity.position);
    const bearing = guide.bearingAt(position);
    let walker = this.#walkers.get(id);
    if (walker?.addedAt !== addedAt) {
      const quirk = quirkOf(this.#enrolled++);
      const atRest = { velocityX: 0, velocityY: 0, drive: 1, anchored: false };
      walker = { addedAt, quirk, bearing, shape: undefined, reach: 0, round: 0, ...atRest };
      this.#walkers.set(id, walker);
    }
    if (walker.shape !== shape) walker.reach = prepareShape(shape).boundingRadius;
    walker.shape = shape;
    walker.bearing = bearing;
    walker.round = this.#round;

    const maxSpeed = this.#habits.maxSpeedOf(entity);
    crowd.x[agent] = position.x;
    crowd.y[agent] = position.y;
    crowd.radius[agent] = this.#habits.radiusOf?.(entity) ?? walker.reach;
    crowd.maxSpeed[agent] = maxSpeed;
    crowd.velocityX[agent] = maxSpeed > 0 ? walker.velocityX : 0;
    crowd.velocityY[agent] = maxSpeed > 0 ? walker.velocityY : 0;
    crowd.quirk[agent] = walker.quirk;
    // The crowd that streams round an obstacle would otherwise shut in those that it has landed on.
    if (bearing.cost === Infinity && !isZero(bearing.direction)) crowd.heedless[agent] = 1;
    return walker;
  }

  /** An agent brakes within a radius of the goal, and never steps over it. */
  #aim({ bearing, drive }: Walker, crowd: Crowd, agent: number): void {
    const maxSpeed = crowd.maxSpeed[agent];
    const braking = Math.max(crowd.radius[agent], maxSpeed * this.#habits.settings.timeStep);
    const left = bearing.distance === Infinity ? Infinity : bearing.distance / bearing.cost;
    const speed = drive * maxSpeed * (left < braking ? left / braking : 1);
    crowd.prefer(agent, bearing.direction.x * speed, bearing.direction.y * speed);
  }

  /** Remembers an agent's new velocity, and enters it in the result. */
  #move<D>(entity: Entity<D>, walker: Walker, crowd: Crowd, agent: number, stride: Stride<D>): void {
    const { x, y, newX, newY } = crowd;
    const { timeStep } = this.#habits.settings;
    walker.velocityX = newX[agent];
    walker.velocityY = newY[agent];
    if (walker.bearing.distance === 0) stride.arrived.push(entity);
    if (walker.drive === 0) stride.settled.push(entity);
    if (walker.velocityX === 0 && walker.velocityY === 0) return;
    const position = { x: x[agent] + walker.velocityX * timeStep, y: y[agent] + walker.velocityY * timeStep };
    stride.updates.push({ op: 'set', id: entity.id, position });
  }
}

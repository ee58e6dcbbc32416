import type { Entity, Id } from '../../core/types/entities.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';
import type { CostGrid } from '../../geometry2/grid/read-grid.ts';
import { prepareShape } from '../../geometry2/shapes/prepared-shape.ts';
import { biasOf, Crowd } from './crowd.ts';
import { FieldFollower, isZero } from './field-follower.ts';
import { chooseVelocities } from './orca.ts';
import { type Settler, settle } from './settling.ts';
import type { SteeringOptions } from './steering-options.ts';

/** Enough that a crowd comes to true rest. */
const DEAD_ZONE = 0.01;

/** One tick's result. */
export interface StepResult<D> {
  readonly updates: { readonly op: 'set'; readonly id: Id; readonly position: Vec }[];
  readonly arrived: Entity<D>[];
  readonly settled: Entity<D>[];
}

/** What is remembered of an entity from tick to tick. */
interface Walker extends Settler {
  readonly addedAt: number;
  readonly bias: number;
  velocityX: number;
  velocityY: number;
  shape: Shape | undefined;
  /** The bounding radius of `shape`. */
  reach: number;
  /** The last step that it took part in. */
  round: number;
}

/** Walks entities down a flow field, a step at a time. */
export class Steering {
  readonly #ground: CostGrid;
  readonly #options: SteeringOptions;
  readonly #walkers = new Map<Id, Walker>();
  #follower: FieldFollower | undefined;
  /** How many steps there have been. */
  #round = 0;
  /** How many walkers there have ever been. Each takes its bias from its number. */
  #nextSerial = 0;

  constructor(ground: CostGrid, options: SteeringOptions) {
    this.#ground = ground;
    this.#options = options;
  }

  step<D>(entities: readonly Entity<D>[], field: FlowField): StepResult<D> {
    const { settings } = this.#options;
    this.#follower ??= new FieldFollower(this.#ground, field);
    const follower = this.#follower;
    follower.follow(field);
    this.#round++;
    const crowd = new Crowd(entities.length);
    crowd.deadZone = DEAD_ZONE;
    const walkers = entities.map((entity, agent) => this.#enter(entity, follower, crowd, agent));
    if (this.#walkers.size > walkers.length) {
      for (const [id, { round }] of this.#walkers) if (round !== this.#round) this.#walkers.delete(id);
    }

    settle(crowd, walkers, field.grid.cellSize, settings.timeStep);
    for (let agent = 0; agent < crowd.size; agent++) this.#aim(walkers[agent], crowd, agent);
    chooseVelocities(crowd, settings, follower.walls);

    const result: StepResult<D> = { updates: [], arrived: [], settled: [] };
    for (let agent = 0; agent < crowd.size; agent++) this.#move(entities[agent], walkers[agent], crowd, agent, result);
    crowd.release();
    return result;
  }

  /** Fills an entity's row of the crowd, all but its preferred velocity. */
  #enter(entity: Entity, follower: FieldFollower, crowd: Crowd, agent: number): Walker {
    const { id, addedAt, shape } = entity;
    const position = follower.walls.startOf(entity.position);
    const sample = follower.sampleAt(position);
    let walker = this.#walkers.get(id);
    if (walker?.addedAt !== addedAt) {
      const bias = biasOf(this.#nextSerial++);
      const atRest = { velocityX: 0, velocityY: 0, drive: 1, anchored: false };
      walker = { addedAt, bias, sample, shape: undefined, reach: 0, round: 0, ...atRest };
      this.#walkers.set(id, walker);
    }
    if (walker.shape !== shape) walker.reach = prepareShape(shape).boundingRadius;
    walker.shape = shape;
    walker.sample = sample;
    walker.round = this.#round;

    const maxSpeed = this.#options.maxSpeedOf(entity);
    crowd.x[agent] = position.x;
    crowd.y[agent] = position.y;
    crowd.radius[agent] = this.#options.radiusOf?.(entity) ?? walker.reach;
    crowd.maxSpeed[agent] = maxSpeed;
    crowd.velocityX[agent] = maxSpeed > 0 ? walker.velocityX : 0;
    crowd.velocityY[agent] = maxSpeed > 0 ? walker.velocityY : 0;
    crowd.bias[agent] = walker.bias;
    // The crowd that streams round an obstacle would otherwise shut in those that it has landed on.
    if (sample.cost === Infinity && !isZero(sample.direction)) crowd.ignoresOthers[agent] = 1;
    return walker;
  }

  /** An agent brakes within a radius of the goal, and never steps over it. */
  #aim({ sample, drive }: Walker, crowd: Crowd, agent: number): void {
    const maxSpeed = crowd.maxSpeed[agent];
    const braking = Math.max(crowd.radius[agent], maxSpeed * this.#options.settings.timeStep);
    const left = sample.distance === Infinity ? Infinity : sample.distance / sample.cost;
    const speed = drive * maxSpeed * (left < braking ? left / braking : 1);
    crowd.prefer(agent, sample.direction.x * speed, sample.direction.y * speed);
  }

  /** Remembers an agent's new velocity, and enters it in the result. */
  #move<D>(entity: Entity<D>, walker: Walker, crowd: Crowd, agent: number, result: StepResult<D>): void {
    const { x, y, newX, newY } = crowd;
    const { timeStep } = this.#options.settings;
    walker.velocityX = newX[agent];
    walker.velocityY = newY[agent];
    if (walker.sample.distance === 0) result.arrived.push(entity);
    if (walker.drive === 0) result.settled.push(entity);
    if (walker.velocityX === 0 && walker.velocityY === 0) return;
    const position = { x: x[agent] + walker.velocityX * timeStep, y: y[agent] + walker.velocityY * timeStep };
    result.updates.push({ op: 'set', id: entity.id, position });
  }
}

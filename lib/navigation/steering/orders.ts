// Reads orders, and gives agents whose orders are equal by value the same object.
import { describe, isObject, readBits, readChoice, readNumber, readObject, refuse } from '../../core/input/check.ts';
import { readVec } from '../../core/math/vec.ts';
import { readId } from '../../core/order.ts';
import type { Entity, Id } from '../../core/types/entities.ts';
import type { Frame } from '../../core/types/frames.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { prepareShape } from '../../geometry2/shapes/prepared-shape.ts';
import { readRange } from '../flow/field-settings.ts';
import { sameBody } from './footprints.ts';
import { type GoalBody, Goals } from './goals.ts';

type Followed = ({ readonly entity: Id } | { readonly mask: number }) & Pick<GoalBody, 'range' | 'edge'>;

/** A goal that has been checked and copied. */
export type CheckedGoal = GoalBody | Followed;

export function readSteerGoal(value: unknown, name: string): CheckedGoal {
  const goal = readObject(value, name);
  // An entity passed as a goal has a mask too, but stands for its body.
  const follows = !('shape' in goal || 'x' in goal) && ('entity' in goal || 'mask' in goal);
  const edge = goal.stopAt !== undefined && readChoice(goal.stopAt, `${name}.stopAt`, ['edge']) === 'edge';
  if (follows) {
    const range = readRange(goal, name);
    if (!('entity' in goal)) return { mask: readBits(goal.mask, `${name}.mask`), range, edge };
    if (goal.mask !== undefined) throw new TypeError(`${name} must have an entity or a mask, not both`);
    return { entity: readId(goal.entity, `${name}.entity`), range, edge };
  }
  if (goal.shape === undefined) return { position: readVec(goal, name), range: 0, edge };
  const { shape } = prepareShape(goal.shape, `${name}.shape`);
  const angle = readNumber(goal.angle ?? 0, `${name}.angle`);
  return { shape, position: readVec(goal.position, `${name}.position`), angle, range: 0, edge };
}

function keyOf(goal: CheckedGoal): string {
  if ('entity' in goal) return `${typeof goal.entity} ${goal.range} ${goal.edge} ${JSON.stringify(goal.entity)}`;
  return 'position' in goal && !goal.shape
    ? `${goal.position.x},${goal.position.y},${goal.edge}`
    : JSON.stringify(goal);
}

function isPoint(value: unknown, { x, y }: Vec): boolean {
  return isObject(value) && value.x === x && value.y === y && value.shape === undefined && value.stopAt === undefined;
}

/** One or more goals. */
export interface Order {
  readonly key: string;
  readonly goals: Goals;
}

/** The orders of one tick after another. */
export class OrderBook {
  readonly #lattice: Lattice;
  /** The shape at whose edge agents stop. */
  readonly #edgeOf: (entity: Entity) => Shape;
  #frame!: Frame;
  #lastPoint: Order | undefined;
  #before = new Map<string, Order>();
  #byKey = new Map<string, Order>();
  /** Emptied each tick, since the user may change an object in between. */
  readonly #byObject = new Map<unknown, Order | undefined>();

  constructor(lattice: Lattice, edgeOf: (entity: Entity) => Shape) {
    this.#lattice = lattice;
    this.#edgeOf = edgeOf;
  }

  begin(frame: Frame): void {
    this.#frame = frame;
    this.#before = this.#byKey;
    this.#byKey = new Map();
    this.#byObject.clear();
    this.#lastPoint = undefined;
  }

  /** Whether an order has been given in this tick. */
  has(key: string): boolean {
    return this.#byKey.has(key);
  }

  /** Checks what the `orders` option gave for an agent. An empty list gives undefined. */
  read(value: unknown, id: Id): Order | undefined {
    const known = this.#byObject.get(value);
    if (known) return known;
    const last = this.#lastPoint;
    // An army's agents tend to come in a row, and comparing a point is far quicker than making its key.
    if (last && isPoint(value, last.goals.bodies[0].position)) return last;
    let goals: CheckedGoal[];
    try {
      if (typeof value !== 'object' || value === null)
        refuse('', "'hold', a goal, an array of goals or undefined", value);
      goals = Array.isArray(value)
        ? Array.from(value, (goal, index) => readSteerGoal(goal, `[${index}]`))
        : [readSteerGoal(value, '')];
    } catch (error) {
      // The name is built only for a message.
      (error as Error).message = `orders(entity ${describe(id)})${(error as Error).message}`;
      throw error;
    }
    const order = this.orderOf(goals);
    if (goals.length === 1 && 'position' in goals[0] && !goals[0].shape && !goals[0].edge) this.#lastPoint = order;
    // A single point or entity is quick to read again, and may be one object that the user fills anew for each agent.
    if (Array.isArray(value) || 'shape' in (value as object)) this.#byObject.set(value, order);
    return order;
  }

  orderOf(checked: readonly CheckedGoal[]): Order | undefined {
    if (checked.length === 0) return undefined;
    const keys = checked.map(keyOf);
    const key = keys.length === 1 ? keys[0] : [...new Set(keys)].sort().join(' ');
    let order = this.#byKey.get(key);
    if (order) return order;
    const unique = keys.length === 1 ? checked : [...new Set(keys)].sort().map((each) => checked[keys.indexOf(each)]);
    const bodies = unique.flatMap((goal) => this.#bodiesOf(goal));
    order = this.#before.get(key);
    const old = order?.goals.bodies;
    const same = (body: GoalBody, index: number): boolean =>
      body.id === old?.[index].id && (body.id === undefined || sameBody(body as never, old?.[index] as never));
    if (!order || old?.length !== bodies.length || !bodies.every(same)) {
      order = { key, goals: new Goals(bodies, this.#lattice) };
    }
    this.#byKey.set(key, order);
    return order;
  }

  #bodiesOf(goal: CheckedGoal): GoalBody[] {
    if ('position' in goal) return [goal];
    const { range, edge } = goal;
    const entities =
      'mask' in goal ? this.#frame.entities({ mask: goal.mask }) : [this.#frame.get(goal.entity) ?? []].flat();
    return entities.map((entity) => {
      const { id, position, angle } = entity;
      return { id, shape: edge ? this.#edgeOf(entity) : entity.shape, position, angle, range, edge };
    });
  }
}

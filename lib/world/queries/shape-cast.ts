// Shape casts: what a ray, or a body that moves in a straight line, touches.

import type { Aabb } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor, SAFETY } from '../../core/math/tolerance.ts';
import { compareIds, sorted } from '../../core/order.ts';
import {
  atRest,
  centroidOf,
  cursor,
  distanceBetween,
  emptyAabb,
  readMover,
  reversed,
  withTriangle,
} from '../../core/placed.ts';
import type { Placed, Space } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { RayHit } from '../../core/types/frames.ts';
import { admits, type QueryFilter } from '../store/filter.ts';
import { mendJointNormals } from './joint-normals.ts';
import { hitAfterLeaving } from './skip-leaving.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyHit = RayHit<unknown, Dimension>;

/** For a cast of up to this many bounding radii, one search of the swept AABB is faster than an ordered traversal. */
const SHORT_CAST = 12;

/** In a world of up to this many bodies, such as a level alone, testing each costs less than asking the broad phase. */
const FEW_BODIES = 3;

const NO_SHIFT = new Float64Array(3);

function byFraction(a: AnyHit, b: AnyHit): number {
  return a.fraction - b.fraction || compareIds(a.entity.id, b.entity.id);
}

/** The state of one shape cast. Allocating it costs a fifth of a ray, so a caster is reused. */
class ShapeCaster {
  readonly space: Space;
  readonly #mover: Placed;
  readonly #shift: Float64Array;
  readonly #box: Aabb;
  readonly #body = cursor();
  // The cast that is under way.
  #world: WorldAtTime | undefined;
  #filter: QueryFilter | undefined;
  #hits: AnyHit[] | undefined;
  #firstOnly = false;
  #hasSpheres = false;
  #skipLeaving = false;
  /** Hits within this fraction of each other are at the same place. */
  #tie = ANY_DOUBLE;
  #limit = ANY_DOUBLE;
  /** The mover's bounding radius, with a margin for rounding. */
  #radius = ANY_DOUBLE;

  constructor(space: Space) {
    this.space = space;
    this.#mover = atRest(space, space.ball(0));
    this.#shift = new Float64Array(space.dimension);
    this.#box = emptyAabb(space);
  }

  startAt(point: unknown): this {
    this.#mover.prepared = this.space.ball(0);
    this.space.readPosition(point, 'from', this.#mover.poses, 0);
    return this;
  }

  startAs(body: unknown): this {
    readMover(this.space, body, 'body', this.#mover);
    return this;
  }

  /** What it touches on the way, by fraction. With `firstOnly`, later hits may be left out. */
  hits(world: WorldAtTime, to: unknown, filter: QueryFilter, firstOnly: boolean, skipLeaving: boolean): AnyHit[] {
    const { space } = world;
    const mover = this.#mover;
    const shift = this.#shift;
    space.readPosition(to, 'to', shift, 0);
    let size = mover.prepared.boundingRadius;
    let length = 0;
    for (let axis = 0; axis < shift.length; axis++) {
      shift[axis] -= mover.poses[axis];
      size += Math.abs(mover.poses[axis]);
      length += Math.abs(shift[axis]);
    }
    const margin = marginFor(size + length);
    this.#radius = mover.prepared.boundingRadius + margin;
    this.#tie = marginFor(size) / length;
    this.#skipLeaving = skipLeaving;
    this.#limit = 1;
    this.#firstOnly = firstOnly;
    this.#world = world;
    this.#filter = filter;
    const { slotCount } = world.store;
    // The bounding spheres are those of the present, and only the broad phase brings them up to date.
    this.#hasSpheres = slotCount > FEW_BODIES && world.isPresent;
    if (slotCount > FEW_BODIES) this.#visitCandidates(world, filter);
    else for (let slot = 0; slot < slotCount; slot++) this.#visit(slot);
    const hits = this.#hits ? sorted(this.#hits, byFraction) : [];
    // A rounded body has one normal wherever it touches.
    if (hits.length > 1 && mover.prepared.coreBoundingRadius === mover.prepared.boundingRadius)
      mendJointNormals(world, mover, shift, hits, margin);
    // A spare caster must keep no world alive.
    this.#world = this.#filter = this.#hits = undefined;
    this.#body.prepared = mover.prepared;
    this.#body.poses = mover.poses;
    spareCaster = this;
    return hits;
  }

  #visitCandidates(world: WorldAtTime, { mask }: QueryFilter): void {
    const shift = this.#shift;
    const box = this.#box;
    this.space.bounds(this.#mover, box);
    const short = SHORT_CAST * this.#mover.prepared.boundingRadius;
    if (!this.#firstOnly && world.isPresent && distanceBetween(shift.length, shift, 0, NO_SHIFT, 0) < short) {
      for (let axis = 0; axis < shift.length; axis++) box[shift[axis] < 0 ? axis : shift.length + axis] += shift[axis];
      for (const slot of world.candidates().slowMovers(box, mask)) this.#visit(slot);
    } else world.candidates().along(box, shift, this.#visit, mask);
  }

  readonly #visit = (slot: number): number => {
    const world = this.#world as WorldAtTime;
    const filter = this.#filter as QueryFilter;
    if (this.#hasSpheres && world.store.spheres.clearOfCast(slot, this.#mover.poses, this.#shift, this.#radius))
      return 1;
    const attributes = world.read(slot, this.#body);
    const plain =
      attributes && admits(filter, attributes) && this.space.shapeCast(this.#mover, this.#shift, this.#body);
    const impact =
      plain && this.#skipLeaving ? hitAfterLeaving(this.space, this.#mover, this.#shift, this.#body, plain) : plain;
    if (!impact || impact.fraction > this.#limit) return 1;
    const entity = world.entity(slot);
    if (!world.passes(entity, filter.where)) return 1;
    const { fraction, points, normal } = impact;
    const hit = withTriangle({ entity, fraction, point: centroidOf(points), normal: reversed(normal) }, impact);
    if (this.#hits) this.#hits.push(hit);
    else this.#hits = [hit];
    if (this.#firstOnly) this.#limit = Math.min(this.#limit, fraction + fraction * SAFETY + this.#tie);
    return this.#limit;
  };
}

let spareCaster: ShapeCaster | undefined;

/** A getter or a `where` may start another cast during this one. That finds no spare caster, and makes its own. */
export function casterFor(space: Space): ShapeCaster {
  const caster = spareCaster?.space === space ? spareCaster : new ShapeCaster(space);
  spareCaster = undefined;
  return caster;
}

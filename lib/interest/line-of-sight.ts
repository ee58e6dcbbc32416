// What an observer sees when walls may block its view. Any move can change that for every target in range, so nothing
// is kept from one tick to the next.
import { aabbsOverlap, includeSphere, marginOf } from '../core/aabb.ts';
import { circleAbout, cursor, distanceBetween, emptyAabb } from '../core/placed.ts';
import type { Placed, PreparedShape, Region, Space } from '../core/space.ts';
import { resized } from '../core/typed-arrays.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import { INNER, OUTER, SPHERE_SIZE } from '../world/store/bounding-spheres.ts';
import { type Cover, familyOf } from '../world/store/filter.ts';
import { NO_SLOT } from '../world/store/store.ts';
import type { EntityReplica } from './replica.ts';
import type { Turnover } from './report.ts';

export class LineOfSight {
  readonly blockers: EntityReplica;
  readonly #space: Space;
  readonly #targets: EntityReplica;
  readonly #cover: Cover;
  readonly #enter: PreparedShape;
  readonly #leave: PreparedShape;
  /** By target: the number of the last update whose observer saw it before and has not seen it again. */
  #unconfirmed = new Float64Array(0);
  #updates = 0;
  readonly #body = cursor();
  /** By blocker. */
  readonly #blockerBodies: Placed[] = [];
  readonly #area: Float64Array;
  readonly #bounds: Float64Array;

  constructor(targets: EntityReplica, blockers: EntityReplica, radius: number, leaveRadius: number, cover: Cover) {
    const { space } = targets.store;
    this.blockers = blockers;
    this.#space = space;
    this.#targets = targets;
    this.#cover = cover;
    this.#enter = space.ball(radius);
    this.#leave = space.ball(leaveRadius);
    this.#area = emptyAabb(space);
    this.#bounds = emptyAabb(space);
  }

  /** `eye` is at the observer's position, and `seen` has the targets that it saw last. */
  update(observer: AnyEntity, eye: Placed, seen: readonly number[]): Turnover {
    const { store } = this.#targets;
    if (this.#unconfirmed.length !== store.capacity) this.#unconfirmed = resized(this.#unconfirmed, store.capacity);
    const unconfirmed = this.#unconfirmed;
    const update = ++this.#updates;
    for (const target of seen) unconfirmed[target] = update;
    const inRange = this.#targetsInRange(eye, store.find(observer.id));
    const entering: number[] = [];
    if (inRange.length > 0) {
      const blockers = this.#blockersOf(observer);
      const sees = this.#sightFrom(eye, this.#leave, blockers);
      let seesEntering: Region['touches'] | undefined;
      for (const target of inRange) {
        const body = this.#bodyOf(target);
        if (!sees(body)) continue;
        if (unconfirmed[target] === update) {
          unconfirmed[target] = 0;
          continue;
        }
        // The part that shows may be beyond the radius at which targets enter.
        if (
          this.#cover === 'any' &&
          this.#enter.boundingRadius < this.#leave.boundingRadius &&
          this.#sticksOut(eye, body)
        ) {
          seesEntering ??= this.#sightFrom(eye, this.#enter, blockers);
          if (!seesEntering(body)) continue;
        }
        entering.push(target);
      }
    }
    const leaving: number[] = [];
    for (let at = 0; at < seen.length; at++) if (unconfirmed[seen[at]] === update) leaving.push(seen[at]);
    return { entering, leaving };
  }

  /** Also leaves in `#area` a box round every line of sight to them. */
  #targetsInRange(eye: Placed, ownSlot: number): number[] {
    const { store, gathered } = this.#targets;
    const { numbers } = store.spheres;
    const area = this.#area;
    eye.prepared = this.#leave;
    this.#space.bounds(eye, area);
    const margin = marginOf(area);
    const axes = this.#space.dimension;
    const farthest = this.#leave.boundingRadius + margin;
    // About a third are out of range, too many to predict, so each is written and then kept by moving past it.
    let count = 0;
    for (let at = 0, found = this.#targets.gather(area); at < found; at++) {
      const sphere = gathered[at] * SPHERE_SIZE;
      gathered[count] = gathered[at];
      count += +(distanceBetween(axes, numbers, sphere, eye.poses, eye.at) <= farthest + numbers[sphere + OUTER]);
    }
    const inRange: number[] = [];
    for (let at = 0; at < count; at++) {
      const target = gathered[at];
      const sphere = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, sphere, eye.poses, eye.at);
      if (distance >= this.#enter.boundingRadius - margin + Math.min(numbers[sphere + INNER], 0)) {
        const range = this.#unconfirmed[target] === this.#updates ? this.#leave : this.#enter;
        const beyond = distance - range.boundingRadius;
        if (beyond > numbers[sphere + OUTER] + margin) continue;
        if (beyond >= numbers[sphere + INNER] - margin && !this.#targets.touches(target, eye, range)) continue;
        if (this.#cover === 'center') includeSphere(area, numbers, sphere, 0);
      }
      if (target !== ownSlot) inRange.push(target);
    }
    return inRange;
  }

  /** The blockers whose AABBs meet `#area`, but for the observer's own family. */
  #blockersOf(observer: AnyEntity): Placed[] {
    const { store, gathered, entities } = this.blockers;
    const count = this.blockers.gather(this.#area);
    const family = familyOf(observer);
    if (this.#blockerBodies.length > store.slotCount) this.#blockerBodies.length = store.slotCount;
    while (this.#blockerBodies.length < store.slotCount) this.#blockerBodies.push(cursor());
    const bodies: Placed[] = [];
    for (let at = 0; at < count; at++) {
      const slot = gathered[at];
      const body = this.#blockerBodies[slot];
      store.read(slot, store.tick, body);
      if (familyOf(entities[slot] as AnyEntity) !== family && this.#meetsArea(body)) bodies.push(body);
    }
    return bodies;
  }

  /** The index's own boxes will not do: they depend on its history, and the tolerance of sight on its blockers. */
  #meetsArea(body: Placed): boolean {
    const area = this.#area;
    const { dimension } = this.#space;
    let inside = body.prepared.inscribedRadius >= 0;
    for (let axis = 0; inside && axis < dimension; axis++) {
      inside = area[axis] <= body.poses[body.at + axis] && body.poses[body.at + axis] <= area[dimension + axis];
    }
    if (inside) return true;
    this.#space.bounds(body, this.#bounds);
    return aabbsOverlap(area, 0, this.#bounds, 0, dimension);
  }

  /** A target that also blocks must be given as that very blocker, so that it does not hide itself. */
  #bodyOf(target: number): Placed {
    const { store, entities } = this.#targets;
    store.read(target, store.tick, this.#body);
    if ((store.spheres.layers[2 * target] & this.blockers.layers) === 0) return this.#body;
    const slot = this.blockers.store.find((entities[target] as AnyEntity).id);
    if (slot === NO_SLOT) return this.#body;
    this.blockers.store.read(slot, store.tick, this.#blockerBodies[slot]);
    return this.#blockerBodies[slot];
  }

  #sightFrom(eye: Placed, range: PreparedShape, blockers: readonly Placed[]): Region['touches'] {
    eye.prepared = range;
    return this.#space.sight(circleAbout(this.#space, eye), blockers, this.#cover);
  }

  /** Whether a target may reach beyond the entering radius. */
  #sticksOut(eye: Placed, { prepared, poses, at }: Placed): boolean {
    const distance = distanceBetween(this.#space.dimension, poses, at, eye.poses, eye.at);
    return distance + prepared.boundingRadius >= this.#enter.boundingRadius;
  }
}

// What an observer sees when walls may block its view. Any move can change that for every target in range, so nothing
// is kept from one tick to the next.
import { aabbsOverlap, includeSphere } from '../core/aabb.ts';
import { circleAbout, cursor, distanceBetween, emptyAabb } from '../core/placed.ts';
import type { Placed, PreparedShape, Region, Space } from '../core/space.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import { type Cover, familyOf } from '../world/store/filter.ts';
import { NO_SLOT } from '../world/store/slot-table.ts';
import type { Range } from './range.ts';
import type { EntityReplica } from './replica.ts';
import type { Turnover } from './report.ts';

export class LineOfSight {
  readonly blockers: EntityReplica;
  readonly #space: Space;
  readonly #targets: EntityReplica;
  readonly #cover: Cover;
  readonly #range: Range;
  readonly #body = cursor();
  /** By blocker. */
  readonly #blockerBodies: Placed[] = [];
  /** A box round every line of sight of the present observer. */
  readonly #area: Float64Array;
  readonly #bounds: Float64Array;

  constructor(targets: EntityReplica, blockers: EntityReplica, range: Range, cover: Cover) {
    this.blockers = blockers;
    this.#space = targets.bodies.space;
    this.#targets = targets;
    this.#cover = cover;
    this.#range = range;
    this.#area = emptyAabb(this.#space);
    this.#bounds = emptyAabb(this.#space);
  }

  /** `eye` is at the observer's position, and `seen` has the targets that it saw last. */
  turnover(observer: AnyEntity, eye: Placed, seen: readonly number[]): Turnover {
    const byRange = this.#range.turnover(eye, this.#range.candidates(observer.id, eye, seen, 0), false);
    if (seen.length === byRange.leaving.length && byRange.entering.length === 0) return byRange;
    const { enter, leave } = this.#range;
    this.#measureArea(eye, seen, byRange);
    const blockers = this.#blockersOf(observer);
    const sees = this.#sightFrom(eye, leave, blockers);
    const leaving: number[] = [];
    for (let at = 0, gone = 0; at < seen.length; at++) {
      if (gone < byRange.leaving.length && seen[at] === byRange.leaving[gone]) gone++;
      else if (sees(this.#bodyOf(seen[at]))) continue;
      leaving.push(seen[at]);
    }
    const entering: number[] = [];
    let seesEntering: Region['touches'] | undefined;
    for (const target of byRange.entering) {
      const body = this.#bodyOf(target);
      if (!sees(body)) continue;
      // The part that shows may be beyond the radius at which targets enter.
      if (this.#cover === 'any' && enter.boundingRadius < leave.boundingRadius && this.#sticksOut(eye, body)) {
        seesEntering ??= this.#sightFrom(eye, enter, blockers);
        if (!seesEntering(body)) continue;
      }
      entering.push(target);
    }
    return { entering, leaving };
  }

  #measureArea(eye: Placed, seen: readonly number[], { entering, leaving }: Turnover): void {
    eye.prepared = this.#range.leave;
    this.#space.bounds(eye, this.#area);
    if (this.#cover === 'any') return;
    // A target may reach into the range from a centre that is beyond it.
    const { rows, rowSize } = this.#targets.bodies;
    for (let at = 0, gone = 0; at < seen.length; at++) {
      if (gone < leaving.length && seen[at] === leaving[gone]) gone++;
      else includeSphere(this.#area, rows, seen[at] * rowSize, 0);
    }
    for (const target of entering) includeSphere(this.#area, rows, target * rowSize, 0);
  }

  /** The blockers whose AABBs meet `#area`, but for the observer's own family. */
  #blockersOf(observer: AnyEntity): Placed[] {
    const { entities } = this.blockers;
    const { gathered } = this.blockers.bodies;
    const count = this.blockers.bodies.gather(this.#area);
    const family = familyOf(observer);
    if (this.#blockerBodies.length > entities.length) this.#blockerBodies.length = entities.length;
    while (this.#blockerBodies.length < entities.length) this.#blockerBodies.push(cursor());
    const bodies: Placed[] = [];
    for (let at = 0; at < count; at++) {
      const slot = gathered[at];
      const body = this.blockers.bodies.read(slot, this.#blockerBodies[slot]);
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
    const targets = this.#targets;
    const mayBlock = (targets.layers[target] & this.blockers.mask) !== 0;
    const slot = mayBlock ? this.blockers.find(targets.ids[target] as Id) : NO_SLOT;
    return slot === NO_SLOT
      ? targets.bodies.read(target, this.#body)
      : this.blockers.bodies.read(slot, this.#blockerBodies[slot]);
  }

  #sightFrom(eye: Placed, range: PreparedShape, blockers: readonly Placed[]): Region['touches'] {
    eye.prepared = range;
    return this.#space.sight(circleAbout(this.#space, eye), blockers, this.#cover);
  }

  /** Whether a target may reach beyond the entering radius. */
  #sticksOut(eye: Placed, { prepared, poses, at }: Placed): boolean {
    const distance = distanceBetween(this.#space.dimension, poses, at, eye.poses, eye.at);
    return distance + prepared.boundingRadius >= this.#range.enter.boundingRadius;
  }
}

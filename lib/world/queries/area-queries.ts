// Overlap queries: the entities that touch an area.

import type { Aabb } from '../../core/aabb.ts';
import { aabbsOverlap, marginOf } from '../../core/aabb.ts';
import { byId, sorted } from '../../core/order.ts';
import { aabbOf, cursor, distanceBetween, emptyAabb } from '../../core/placed.ts';
import type { Placed, Region } from '../../core/space.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import { INNER, OUTER, SPHERE_SIZE } from '../store/bounding-spheres.ts';
import { admits, type QueryFilter } from '../store/filter.ts';
import type { WorldAtTime } from './world-at-time.ts';

type Area = Omit<Region, 'origin'>;

/** The entities in some slots, by id. `where` comes last, so that it sees the same entities in the same order each run. */
export function entitiesIn(world: WorldAtTime, slots: readonly number[], { where }: QueryFilter): AnyEntity[] {
  const entities = sorted(
    slots.map((slot) => world.entity(slot)),
    byId,
  );
  return where ? entities.filter((entity) => where(entity)) : entities;
}

export function allSlots(world: WorldAtTime, filter: QueryFilter): number[] {
  const body = cursor();
  const slots: number[] = [];
  for (let slot = 0; slot < world.store.slotCount; slot++) {
    const attributes = world.read(slot, body);
    if (attributes && admits(filter, attributes)) slots.push(slot);
  }
  return slots;
}

/**
 * The slots that touch an area. Where the area has a `distanceTo`, which may be too low by up to `slop`, bounding and
 * inscribed spheres decide most candidates without the exact test.
 */
export function slotsTouching(world: WorldAtTime, area: Area, filter: QueryFilter, slop = 0): number[] {
  const { store, isPresent } = world;
  const { numbers } = store.spheres;
  const { mask } = filter;
  const candidates = world.candidates();
  const fastMovers = candidates.fastMovers(area.box, mask);
  const margin = marginOf(area.box);
  const missMargin = candidates.drift + margin;
  const hitMargin = isPresent && filter.anchor === undefined && filter.exclude.length === 0 ? slop + margin : Infinity;
  const body = cursor();
  const slots: number[] = [];
  const test = (slot: number): void => {
    const attributes = world.read(slot, body);
    if (!attributes || !admits(filter, attributes)) return;
    // The stored radii are those of the present, so they fit a past body only if its attributes are still the same.
    const sameRadii = !isPresent && attributes === store.attributesAt(slot, store.tick);
    const distance = sameRadii && area.distanceTo ? area.distanceTo(body.poses, body.at) : Number.NaN;
    const at = slot * SPHERE_SIZE;
    if (distance > numbers[at + OUTER] + margin) return;
    if (distance + slop + margin < numbers[at + INNER] || area.touches(body)) slots.push(slot);
  };
  for (const slot of candidates.slowMovers(area.box, mask)) {
    if (fastMovers?.has(slot)) continue;
    const at = slot * SPHERE_SIZE;
    const distance = area.distanceTo ? area.distanceTo(numbers, at) : Number.NaN;
    if (distance > numbers[at + OUTER] + missMargin) continue;
    if (distance + hitMargin < numbers[at + INNER]) slots.push(slot);
    else test(slot);
  }
  if (fastMovers) for (const slot of fastMovers) test(slot);
  return slots;
}

export function slotsOverlapping(world: WorldAtTime, probe: Placed, filter: QueryFilter): number[] {
  const { space } = world;
  const { boundingRadius, inscribedRadius } = probe.prepared;
  const area: Area = {
    box: aabbOf(space, probe),
    touches: (body) => space.gap(probe, body) <= 0,
    distanceTo: (positions, at) =>
      distanceBetween(space.dimension, positions, at, probe.poses, probe.at) - boundingRadius,
  };
  return slotsTouching(world, area, filter, boundingRadius - inscribedRadius);
}

/**
 * The bodies whose AABBs meet a box, by id, each with its slot. The results of cover depend on the whole set
 * of bodies, so the set must not depend on how fat the index's boxes happen to be.
 */
export function bodiesIn(world: WorldAtTime, box: Aabb, filter: QueryFilter): Map<Placed, number> {
  const { space } = world;
  const bounds = emptyAabb(space);
  const touches = (body: Placed): boolean => {
    space.bounds(body, bounds);
    return aabbsOverlap(box, 0, bounds, 0, space.dimension);
  };
  const entities = entitiesIn(world, slotsTouching(world, { box, touches }, filter), filter);
  const slots = entities.map(({ id }) => world.slotOf(id));
  return new Map(slots.map((slot) => [world.body(slot), slot]));
}

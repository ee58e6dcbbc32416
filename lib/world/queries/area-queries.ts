// Who is in an area.

import type { Aabb } from '../../core/aabb.ts';
import { aabbsOverlap, marginOf } from '../../core/aabb.ts';
import { byId, sorted } from '../../core/order.ts';
import { aabbOf, cursor, distanceBetween, emptyAabb } from '../../core/placed.ts';
import type { Placed, Region } from '../../core/space.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import type { Slide } from '../../core/types/frames.ts';
import { BALL_SIZE, INNER, OUTER } from '../store/bounding-spheres.ts';
import { admits, inLayers, type QueryFilter } from '../store/filter.ts';
import type { WorldAtTime } from './world-at-time.ts';

type Area = Omit<Region, 'origin'>;

/** The entities in some slots, by id. `where` comes last, so that it sees the same entities in the same order each run. */
export function entitiesIn(moment: WorldAtTime, slots: readonly number[], { where }: QueryFilter): AnyEntity[] {
  const entities = sorted(
    slots.map((slot) => moment.entity(slot)),
    byId,
  );
  return where ? entities.filter((entity) => where(entity)) : entities;
}

export function allSlots(moment: WorldAtTime, sieve: QueryFilter): number[] {
  const body = cursor();
  const slots: number[] = [];
  for (let slot = 0; slot < moment.store.slotCount; slot++) {
    const traits = moment.read(slot, body);
    if (traits && admits(sieve, traits)) slots.push(slot);
  }
  return slots;
}

/**
 * The slots that touch an area. Its `distanceTo`, which may fall short by `slop`, lets the balls settle most of them.
 */
export function slotsTouching(moment: WorldAtTime, area: Area, sieve: QueryFilter, slop = 0): number[] {
  const { store, isPresent } = moment;
  const { numbers, layers } = store.spheres;
  const { mask } = sieve;
  const prefilter = moment.prefilter();
  const leapers = prefilter.leapers(area.box);
  const margin = marginOf(area.box);
  const outOfReach = prefilter.drift + margin;
  const withinReach = isPresent && sieve.anchor === undefined && sieve.exclude.length === 0 ? slop + margin : Infinity;
  const body = cursor();
  const slots: number[] = [];
  const test = (slot: number): void => {
    const traits = moment.read(slot, body);
    if (!traits || !admits(sieve, traits)) return;
    // In the past, a body with the traits that it has now also has the same balls, which need only be put where it was.
    const alike = !isPresent && traits === store.traitsAt(slot, store.tick);
    const distance = alike && area.distanceTo ? area.distanceTo(body.poses, body.at) : Number.NaN;
    const at = slot * BALL_SIZE;
    if (distance > numbers[at + OUTER] + margin) return;
    if (distance + slop + margin < numbers[at + INNER] || area.touches(body)) slots.push(slot);
  };
  for (const slot of prefilter.drifters(area.box)) {
    if (isPresent ? !inLayers(layers[2 * slot], mask) : leapers?.has(slot)) continue;
    const at = slot * BALL_SIZE;
    const distance = area.distanceTo ? area.distanceTo(numbers, at) : Number.NaN;
    if (distance > numbers[at + OUTER] + outOfReach) continue;
    if (distance + withinReach < numbers[at + INNER]) slots.push(slot);
    else test(slot);
  }
  if (leapers) for (const slot of leapers) test(slot);
  return slots;
}

export function slotsOverlapping(moment: WorldAtTime, probe: Placed, sieve: QueryFilter): number[] {
  const { space } = moment;
  const { boundingRadius, inscribedRadius } = probe.prepared;
  const area: Area = {
    box: aabbOf(space, probe),
    touches: (body) => space.gap(probe, body) <= 0,
    distanceTo: (positions, at) =>
      distanceBetween(space.dimension, positions, at, probe.poses, probe.at) - boundingRadius,
  };
  return slotsTouching(moment, area, sieve, boundingRadius - inscribedRadius);
}

/**
 * The bodies whose bounds meet a box, by id. Cover and sliding weigh bodies together, so they are given exactly these
 * and not whatever the index offers.
 */
export function bodiesIn(moment: WorldAtTime, box: Aabb, sieve: QueryFilter): Map<Placed, number> {
  const { space } = moment;
  const bounds = emptyAabb(space);
  const touches = (body: Placed): boolean => {
    space.bounds(body, bounds);
    return aabbsOverlap(box, 0, bounds, 0, space.dimension);
  };
  const entities = entitiesIn(moment, slotsTouching(moment, { box, touches }, sieve), sieve);
  const slots = entities.map(({ id }) => moment.slotOf(id));
  return new Map(slots.map((slot) => [moment.body(slot), slot]));
}

export function slideTo(moment: WorldAtTime, body: Placed, to: VecIn<Dimension>, sieve: QueryFilter): Slide {
  const { space } = moment;
  if (!space.slide) throw new TypeError(`moveAndSlide is not offered in ${space.dimension}D`);
  const slots = new Map<Placed, number>();
  const { position, hits } = space.slide(body, to, (box) => {
    const obstacles = bodiesIn(moment, box, sieve);
    for (const [obstacle, slot] of obstacles) slots.set(obstacle, slot);
    return [...obstacles.keys()];
  });
  const entityOf = (obstacle: Placed): AnyEntity => moment.entity(slots.get(obstacle) as number);
  return { position, hits: hits.map(({ obstacle, normal }) => ({ entity: entityOf(obstacle), normal })) } as Slide;
}

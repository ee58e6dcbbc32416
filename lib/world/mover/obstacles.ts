import { type Aabb, aabbsOverlap } from '../../core/aabb.ts';
import { compareIds, sorted } from '../../core/order.ts';
import { cursor } from '../../core/placed.ts';
import type { Attributes, Placed } from '../../core/space.ts';
import type { WorldAtTime } from '../queries/world-at-time.ts';
import { admits, type QueryFilter } from '../store/filter.ts';

/** An entity's body, good for the rest of a query. */
export interface Obstacle extends Placed {
  readonly slot: number;
  readonly attributes: Attributes;
}

/** Gives the obstacles whose bounds meet an AABB of the world, always in the same order. */
export type ObstacleSource = (box: Aabb) => readonly Obstacle[];

const bounds = /* @__PURE__ */ new Float64Array(6);

const byId = (a: Obstacle, b: Obstacle): number => compareIds(a.attributes.id, b.attributes.id);

/** The entities in some slots that pass a filter and a test of their bodies, by id. */
export function obstaclesAmong(
  world: WorldAtTime,
  slots: readonly number[],
  filter: QueryFilter,
  matters: (body: Placed, slot: number) => boolean,
): Obstacle[] {
  const body = cursor();
  const found: Obstacle[] = [];
  for (const slot of slots) {
    const attributes = world.read(slot, body);
    if (!attributes || !admits(filter, attributes) || !matters(body, slot)) continue;
    const { prepared, poses, at } = world.isPresent ? body : world.body(slot);
    found.push({ prepared, poses, at, slot, attributes });
  }
  const obstacles = sorted(found, byId);
  return filter.where ? obstacles.filter(({ slot }) => world.passes(world.entity(slot), filter.where)) : obstacles;
}

/**
 * The entities of a world that pass a filter. Tolerances follow the obstacles that are near, so it gives exactly those
 * whose bounds meet the AABB, however fat the boxes of the broad phase happen to be.
 */
export function obstaclesOf(world: WorldAtTime, filter: QueryFilter): ObstacleSource {
  const { space } = world;
  return (box) =>
    obstaclesAmong(world, world.candidates().within(box, filter.mask), filter, (body) => {
      space.bounds(body, bounds);
      return aabbsOverlap(box, 0, bounds, 0, space.dimension);
    });
}

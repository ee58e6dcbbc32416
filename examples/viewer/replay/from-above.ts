// What a session looks like on a flat page. Solids show as their shadows under a light straight above.
import { polygonHull } from 'd3-polygon';
import type { Body, Sector, Vec } from 'rx-spatial';
import type * as solid from 'rx-spatial/3d';
import { perView, trianglesOf } from './surface.ts';
import type { AnyEntity, AnySector } from './types.ts';
import { AXES, cross, openingOf, plus, swung, times, unit, type Vec3 } from './vec3.ts';

/** The axis that points at the viewer. */
export type Up = 'y' | 'z';

const ORIGIN: Vec = { x: 0, y: 0 };

/** How many steps stand for a curve. */
const STEPS = 32;
const SHARES = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);

export function rotated(point: Vec3, rotation: NonNullable<solid.Body['rotation']>): Vec3 {
  // An entity keeps its rotation as given, at any length.
  const length = Math.hypot(rotation.x, rotation.y, rotation.z, rotation.w);
  const [axis, w] = [times(rotation, 1 / length), rotation.w / length];
  const twice = times(cross(axis, point), 2);
  return plus(plus(point, twice, w), cross(axis, twice));
}

/** A point or a direction on the page, whose y points down. Right-handed coordinates are not mirrored. */
export function flatPoint(point: Vec | Vec3, up: Up): Vec {
  return 'z' in point ? { x: point.x, y: up === 'y' ? point.z : -point.y } : point;
}

function shadowOf(points: readonly Vec3[], position: Vec3, up: Up): Body {
  const flat = points.map((point) => flatPoint(point, up)).map(({ x, y }): [number, number] => [x, y]);
  const ring = (polygonHull(flat) ?? flat).map(([x, y]) => ({ x, y }));
  // A polygon needs three points, and a shadow may have one. Repeats do no harm.
  return { shape: { type: 'polygon', points: [...ring, ring[0], ring[0]] }, position: flatPoint(position, up) };
}

/** The convex outline of a mesh's or a heightfield's shadow. */
const surfaceShadow = perView(({ shape, rotation, position }, up: Up) =>
  shadowOf(
    [...trianglesOf(shape)].flat().map((point) => rotated(point, rotation)),
    position,
    up,
  ),
);

export function flatBody(entity: AnyEntity, up: Up): Body {
  if (!('rotation' in entity)) return entity;
  const { shape, rotation } = entity;
  const position = flatPoint(entity.position, up);
  if (shape.type === 'sphere') return { shape: { type: 'circle', radius: shape.radius }, position };
  if (shape.type === 'capsule') {
    const { x, y } = flatPoint(rotated({ x: shape.length, y: 0, z: 0 }, rotation), up);
    return { shape: { ...shape, length: Math.hypot(x, y) }, position, angle: Math.atan2(y, x) };
  }
  if (shape.type === 'mesh' || shape.type === 'heightfield')
    return { ...surfaceShadow({ ...entity, shape }, up), position };
  const side = (corner: number, bit: number): number => (corner & bit ? 0.5 : -0.5);
  const points =
    shape.type === 'hull'
      ? shape.points
      : Array.from({ length: 8 }, (_, n) => ({
          x: side(n, 1) * shape.width,
          y: side(n, 2) * shape.height,
          z: side(n, 4) * shape.depth,
        }));
  return shadowOf(
    points.map((point) => rotated(point, rotation)),
    entity.position,
    up,
  );
}

/** A cone's shadow, as the hull of points on its round end. That is too wide only behind a cone of over half a turn. */
function coneShadow({ origin, radius, direction, angle }: Extract<solid.Sector, { height?: undefined }>, up: Up): Body {
  const axis = unit(direction);
  const side = unit(cross(axis, Math.abs(axis.y) < 0.9 ? AXES.y : AXES.z));
  const rim = SHARES.map((share) => swung(side, cross(axis, side), 2 * Math.PI * share));
  const end = SHARES.flatMap((share) => rim.map((out) => times(swung(axis, out, (share * angle) / 2), radius)));
  return shadowOf([{ ...ORIGIN, z: 0 }, ...end], origin, up);
}

/** A sector on the page: itself if it lies level, else its shadow. */
export function flatSector(given: AnySector, up: Up): Sector | Body {
  if (!('z' in given.origin)) return given as Sector;
  const sector = given as solid.Sector;
  if (sector.height === undefined) return coneShadow(sector, up);
  const axis = unit(sector.up ?? AXES.y);
  const { direction, angle } = openingOf(sector, axis);
  const spokeAt = (share: number): Vec3 => swung(direction, cross(axis, direction), angle * (share - 0.5));
  const { origin, radius, innerRadius, height } = sector;
  if (Math.abs(axis[up]) > 1 - 1e-9) {
    return { origin: flatPoint(origin, up), radius, innerRadius, direction: flatPoint(direction, up), angle };
  }
  const slice = [{ ...ORIGIN, z: 0 }, ...SHARES.map((share) => times(spokeAt(share), radius))];
  return shadowOf(
    slice.flatMap((point) => [plus(point, axis, height / 2), plus(point, axis, -height / 2)]),
    origin,
    up,
  );
}

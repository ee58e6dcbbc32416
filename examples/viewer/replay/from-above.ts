// What a session looks like on a flat page. Solids show as their shadows under a light straight above.
import { polygonHull } from 'd3-polygon';
import type { Body, Sector, Vec } from 'rx-spatial';
import type * as solid from 'rx-spatial/3d';
import type { AnyEntity, AnySector } from './types.ts';

type Vec3 = solid.Body['position'];

/** The axis that points at the viewer. */
export type Up = 'y' | 'z';

const ORIGIN: Vec = { x: 0, y: 0 };
const AXES: Record<Up, Vec3> = { y: { x: 0, y: 1, z: 0 }, z: { x: 0, y: 0, z: 1 } };

/** How many steps stand for a curve. */
const STEPS = 32;
const SHARES = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);

/** An angle that rounding alone can make, in radians. */
const ROUNDING = 1e-14;

const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});
const times = ({ x, y, z }: Vec3, by: number): Vec3 => ({ x: x * by, y: y * by, z: z * by });
const plus = (a: Vec3, b: Vec3, by = 1): Vec3 => ({ x: a.x + b.x * by, y: a.y + b.y * by, z: a.z + b.z * by });
const unit = (vector: Vec3): Vec3 => times(vector, 1 / Math.hypot(vector.x, vector.y, vector.z));

/** Turns a vector toward another that is square to it, and as long. */
const swung = (from: Vec3, toward: Vec3, angle: number): Vec3 =>
  plus(times(from, Math.cos(angle)), toward, Math.sin(angle));

function rotated(point: Vec3, rotation: NonNullable<solid.Body['rotation']>): Vec3 {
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

export function flatBody(entity: AnyEntity, up: Up): Body {
  if (!('rotation' in entity)) return entity;
  const { shape, rotation } = entity;
  const position = flatPoint(entity.position, up);
  if (shape.type === 'sphere') return { shape: { type: 'circle', radius: shape.radius }, position };
  if (shape.type === 'capsule') {
    const { x, y } = flatPoint(rotated({ x: shape.length, y: 0, z: 0 }, rotation), up);
    return { shape: { ...shape, length: Math.hypot(x, y) }, position, angle: Math.atan2(y, x) };
  }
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

/** The angle from `start` to a direction, by way of `left`. A ray's may round to under 0, and is no full turn. */
function turnTo(direction: Vec3, start: Vec3, left: Vec3): number {
  const angle = Math.atan2(dot(direction, left), dot(direction, start));
  return angle < -ROUNDING ? angle + 2 * Math.PI : Math.max(angle, 0);
}

/** A sector on the page: itself if it lies level, else its shadow. */
export function flatSector(given: AnySector, up: Up): Sector | Body {
  if (!('z' in given.origin)) return given as Sector;
  const sector = given as solid.Sector;
  if (sector.height === undefined) return coneShadow(sector, up);
  const axis = unit(sector.up ?? AXES.y);
  const level = (direction: Vec3): Vec3 => unit(cross(cross(axis, direction), axis));
  const start = 'from' in sector ? level(sector.from) : level(sector.direction);
  const left = cross(axis, start);
  const angle = 'angle' in sector ? sector.angle : turnTo(level(sector.to), start, left);
  const spokeAt = (share: number): Vec3 => swung(start, left, angle * ('angle' in sector ? share - 0.5 : share));
  const { origin, radius, innerRadius, height } = sector;
  if (Math.abs(axis[up]) > 1 - 1e-9) {
    return { origin: flatPoint(origin, up), radius, innerRadius, direction: flatPoint(spokeAt(0.5), up), angle };
  }
  const slice = [{ ...ORIGIN, z: 0 }, ...SHARES.map((share) => times(spokeAt(share), radius))];
  return shadowOf(
    slice.flatMap((point) => [plus(point, axis, height / 2), plus(point, axis, -height / 2)]),
    origin,
    up,
  );
}

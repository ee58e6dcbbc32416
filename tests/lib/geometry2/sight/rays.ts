// Sight by many single rays: the slow oracle for cover.
import { anglesOf, edgesOf, lengthBetween, signedDistance, toward } from '../../../support/geometry.ts';

export const grown = ({ corners, radius }, by) => ({ corners, radius: radius + by });

/** How far along a ray, from `least` on, a core with its radius begins. */
export function entryOf(core, origin, angle, least) {
  if (signedDistance(core, toward(origin, angle, least)) <= 0) return least;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const local = core.corners.map(({ x, y }) => ({
    x: (x - origin.x) * cos + (y - origin.y) * sin,
    y: (y - origin.y) * cos - (x - origin.x) * sin,
  }));
  const depths = local.map(({ x, y }) => x - Math.sqrt(core.radius ** 2 - y ** 2));
  for (const [from, to] of edgesOf(local)) {
    for (const side of [-1, 1]) {
      const scale = (side * core.radius) / lengthBetween(from, to);
      const share = (from.y + scale * (to.x - from.x)) / (from.y - to.y);
      if (share >= 0 && share <= 1) depths.push(from.x + share * (to.x - from.x) - scale * (to.y - from.y));
    }
  }
  return Math.min(...depths.filter((depth) => depth >= least));
}

/** A ray starts a little way out, so that a wall at the origin stops only those that go into it. */
export const reachOf = (walls, origin, angle) =>
  Math.min(...walls.map((wall) => (signedDistance(wall, origin) < -1e-8 ? 0 : entryOf(wall, origin, angle, 1e-5))));

/** Evenly spread angles in a sector, and those just to each side of every corner, where the narrow openings are. */
export function anglesToTry(sector, cores, count) {
  const { start, opening } = anglesOf(sector);
  const { origin } = sector;
  const ends = cores.flatMap(({ corners, radius }) =>
    corners.flatMap((corner) => {
      const middle = Math.atan2(corner.y - origin.y, corner.x - origin.x);
      const half = Math.asin(Math.min(1, radius / lengthBetween(corner, origin) || 0));
      return [middle - half - 1e-6, middle + half + 1e-6];
    }),
  );
  return [
    ...Array.from({ length: count + 1 }, (_, index) => start + (opening * index) / count),
    ...ends.filter((angle) => (angle - start + 8 * Math.PI) % (2 * Math.PI) < opening),
  ];
}

// rx-spatial/3d: the names of the 2D entry point, for solids.
export type { CollideOptions } from '../lib/geometry/types.ts';
export { collide, distance, overlaps } from '../lib/geometry3/bodies.ts';
export { sectorContains, sectorOverlaps } from '../lib/geometry3/sector/sectors.ts';

// rx-spatial/geometry: everything in 2D that needs no world and no rxjs.
export * from './crowd/index.ts';
export * from './flow/index.ts';
export { collide, distance, overlaps } from './geometry/bodies.ts';
export { enclosingCircle } from './geometry/enclosing-circle.ts';
export type { Body, Circle, CollideOptions, Contact, Sector, Shape, Vec } from './geometry/types.ts';
export { type WallOptions, wallsFromTiles } from './movement/tiles.ts';
export { latticeInSector } from './sector/lattice.ts';
export { pointsInSector } from './sector/points.ts';
export { sectorContains, sectorOverlaps } from './sector/sectors.ts';

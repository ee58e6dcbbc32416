// rx-spatial/geometry: everything in 2D that needs no world and no rxjs.

export { type SineAndCosine, sinCos } from './core/math/sin-cos.ts';
export type {
  Body,
  Bounds,
  Circle,
  CollideOptions,
  Contact,
  Sector,
  Shape,
  SweepHit,
  Vec,
} from './core/types/geometry2.ts';
export { bounds } from './geometry2/bounds.ts';
export { collide, distance, overlaps } from './geometry2/contact/bodies.ts';
export { enclosingCircle } from './geometry2/enclosing-circle.ts';
export { latticeInSector } from './geometry2/sector/lattice.ts';
export { pointsInSector } from './geometry2/sector/points.ts';
export { sectorContains, sectorOverlaps } from './geometry2/sector/sectors.ts';
export { type WallOptions, wallsFromTiles } from './movement/walls-from-tiles.ts';
export * from './navigation/crowd/index.ts';
export * from './navigation/flow/index.ts';
export { type FindPathOptions, findPath, type Path } from './navigation/path/find-path.ts';
export { sweep } from './spaces/sweep2.ts';

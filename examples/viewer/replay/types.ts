import type { Entity, Frame, Sector } from 'rx-spatial';
import type * as solid from 'rx-spatial/3d';

export type AnyFrame = Frame | solid.Frame;
export type AnyEntity = Entity | solid.Entity;
export type AnySector = Sector | solid.Sector;

// A session is 2D or 3D, and most of the viewer need not know which.
import type { Body, Entity, Frame, Id, Sector, SectorHits } from 'rx-spatial';
import type * as solid from 'rx-spatial/3d';

export type AnyFrame = Frame | solid.Frame;
export type AnyBody = Body | solid.Body;
export type AnyEntity = Entity | solid.Entity;
export type AnySector = Sector | solid.Sector;
export type AnyPoint = AnySector['origin'];
export type AnyHits = SectorHits | solid.SectorHits;

/** A view of either dimension, for a caller that passes it only what came from the same session. */
export interface AnyView {
  get(id: Id): AnyEntity | undefined;
  entities(): AnyEntity[];
  inCircle(center: AnyPoint, radius: number, filter?: object): AnyEntity[];
  overlapping(body: AnyBody, filter?: object): AnyEntity[];
  inSector(sector: AnySector, filter?: object): AnyEntity[];
  nearest(point: AnyPoint, count: number, filter?: object): { readonly entity: AnyEntity }[];
}

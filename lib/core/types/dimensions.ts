// The types that differ between 2D and 3D. The world's own types take a dimension and look theirs up here.
import type { Body, Sector, Shape, Sight, Vec } from './geometry2.ts';
import type { Body3, Quaternion, Sector3, Shape3, Vec3 } from './geometry3.ts';

export type Dimension = 2 | 3;

type Column = ArrayLike<number>;

interface Kinds {
  2: {
    vec: Vec;
    shape: Shape;
    body: Body;
    sector: Sector;
    sight: Sight;
    pose: { readonly position: Vec; readonly angle: number };
    columns: { readonly xs: Column; readonly ys: Column; readonly angles?: Column };
  };
  3: {
    vec: Vec3;
    shape: Shape3;
    body: Body3;
    sector: Sector3;
    sight: unknown;
    pose: { readonly position: Vec3; readonly rotation: Quaternion };
    columns: {
      readonly xs: Column;
      readonly ys: Column;
      readonly zs: Column;
      /** Four numbers an entity: x, y, z, w. */
      readonly rotations?: Column;
    };
  };
}

export type VecIn<N extends Dimension> = Kinds[N]['vec'];
export type ShapeIn<N extends Dimension> = Kinds[N]['shape'];
export type BodyIn<N extends Dimension> = Kinds[N]['body'];
export type SectorIn<N extends Dimension> = Kinds[N]['sector'];
export type SightIn<N extends Dimension> = Kinds[N]['sight'];
export type PoseIn<N extends Dimension> = Kinds[N]['pose'];
export type ColumnsIn<N extends Dimension> = Kinds[N]['columns'];

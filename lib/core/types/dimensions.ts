// The types that differ between 2D and 3D. The world's own types take a dimension and look theirs up here.
import type { Body, Sector, Shape, Sight, Vec } from './geometry2.ts';
import type { Body3, Quaternion, Sector3, Shape3, Sight3, Vec3 } from './geometry3.ts';

/** Tells the types of a 2D world from those of a 3D one, in code that serves both. */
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
    sight: Sight3;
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

/** A point or a direction in N dimensions. */
export type VecIn<N extends Dimension> = Kinds[N]['vec'];
/** A shape in N dimensions. */
export type ShapeIn<N extends Dimension> = Kinds[N]['shape'];
/** A body in N dimensions. */
export type BodyIn<N extends Dimension> = Kinds[N]['body'];
/** A sector in N dimensions. */
export type SectorIn<N extends Dimension> = Kinds[N]['sector'];
/** The options of cover in N dimensions. */
export type SightIn<N extends Dimension> = Kinds[N]['sight'];
/** A position and an orientation in N dimensions. */
export type PoseIn<N extends Dimension> = Kinds[N]['pose'];
/** The arrays of a `move` update in N dimensions. */
export type ColumnsIn<N extends Dimension> = Kinds[N]['columns'];

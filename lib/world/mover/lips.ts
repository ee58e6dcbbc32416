// Triangles that are meant to be flush may stand a rounding proud of each other, as they do at a T-junction in single
// precision. A rounded body rolls over such a lip, but it would stop a sharp one dead.

import { dot3, plus, scaled } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { MoverContext } from './mover-context.ts';
import type { Impact } from './piece-pair.ts';

/** Normals with a greater cosine belong to one flat surface. */
const SAME_FACE = 0.999;

/** The normals of the triangles whose planes the body rests on, to within a distance. */
function supportsOf({ pairs }: MoverContext, at: Vec3, distance: number): Vec3[] {
  return pairs.flatMap((pair) => {
    const face = pair.mayReach(at, at, distance) && pair.fixed.face?.();
    const sides = face ? [face.normal, scaled(face.normal, -1)] : [];
    return sides.filter((side) => Math.abs(pair.gapAlong(side, at)) <= distance);
  });
}

/** If one of some impacts is with a lip, the offset at which the body is lifted clear of it. */
export function overLip(context: MoverContext, from: Vec3, wanted: Vec3, impacts: readonly Impact[]): Vec3 | undefined {
  for (const { pair, normal } of impacts) {
    const face = pair.isRound ? undefined : pair.fixed.face?.();
    if (!face) continue;
    const height = face.weldDistance;
    for (const outward of supportsOf(context, from, height)) {
      const along = plus(wanted, outward, -dot3(wanted, outward));
      if (dot3(outward, normal) > SAME_FACE || dot3(along, normal) >= -height) continue;
      const lift = scaled(outward, height);
      if (!pair.impactOf(plus(from, lift), along) && context.cast(from, lift).length === 0) return plus(from, lift);
    }
  }
  return undefined;
}

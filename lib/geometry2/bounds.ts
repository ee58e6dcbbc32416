import { sinCos } from '../core/math/trig.ts';
import type { Body, Bounds } from '../core/types/geometry2.ts';
import { aabb2Of, scratchConvex, transformConvex } from './shapes/convex.ts';
import { readBody } from './shapes/placed.ts';

/**
 * The smallest axis-aligned box that holds a body.
 *
 * @example
 * ```ts
 * import { bounds } from 'rx-spatial';
 *
 * const { min, max } = bounds({ shape: { type: 'box', width: 4, height: 2 }, position: { x: 5, y: 5 }, angle: Math.PI / 2 });
 * console.log(min, max); // { x: 4, y: 3 } { x: 6, y: 7 }
 * ```
 */
export function bounds(body: Body): Bounds {
  const { prepared, poses } = readBody(body, 'body');
  const [x, y, angle] = poses;
  const { minX, minY, maxX, maxY } = aabb2Of(transformConvex(prepared, { ...sinCos(angle), x, y }, scratchConvex()));
  return { min: { x: minX + 0, y: minY + 0 }, max: { x: maxX, y: maxY } };
}

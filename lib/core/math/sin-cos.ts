import { readNumber } from '../input/check.ts';
import { sinCos as unchecked } from './trig.ts';

/** What `sinCos` gives. */
export interface SineAndCosine {
  readonly cos: number;
  readonly sin: number;
}

/**
 * The sine and cosine that the library turns bodies by. Unlike `Math.sin` and `Math.cos`, they have the same bits on
 * every engine, and are exactly 0 or ±1 at multiples of `Math.PI / 2`.
 *
 * @example
 * ```ts
 * import { sinCos } from 'rx-spatial';
 *
 * console.log(sinCos(Math.PI / 2)); // { cos: 0, sin: 1 }
 * ```
 */
export function sinCos(angle: number): SineAndCosine {
  return unchecked(readNumber(angle, 'angle'));
}

import { type Convex, STRIDE } from '../shapes/convex.ts';
import { separateByGjk } from './gjk.ts';
import { type Separation, separateBySat } from './sat.ts';

export type Separate = (a: Convex, b: Convex, slack: number, enough: number, out: Separation) => void;

/**
 * SAT's work is the product of the vertex counts, and GJK's their sum times about this much. It is measured on regular
 * polygons of which half overlap: GJK gains sooner on those that are apart, and later on those that need EPA.
 */
const GJK_STEPS = 6;

export const separate: Separate = (a, b, slack, enough, out) => {
  if (a.end * b.end <= GJK_STEPS * STRIDE * (a.end + b.end)) separateBySat(a, b, slack, enough, out);
  else separateByGjk(a, b, slack, enough, out);
};

export const METHODS = { auto: separate, gjk: separateByGjk, sat: separateBySat } as const;

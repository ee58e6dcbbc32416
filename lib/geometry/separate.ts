import { type Convex, STRIDE } from './convex.ts';
import { separateByGjk } from './gjk.ts';
import { type Separation, separateBySat } from './sat.ts';

export type Separate = (a: Convex, b: Convex, slack: number, enough: number, out: Separation) => void;

/** SAT's work is the product of the corner counts, and GJK's their sum times about this much. */
const GJK_STEPS = 12;

export const separate: Separate = (a, b, slack, enough, out) => {
  if (a.end * b.end <= GJK_STEPS * STRIDE * (a.end + b.end)) separateBySat(a, b, slack, enough, out);
  else separateByGjk(a, b, slack, enough, out);
};

export const METHODS = { auto: separate, gjk: separateByGjk, sat: separateBySat } as const;

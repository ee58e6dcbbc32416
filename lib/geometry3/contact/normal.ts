// The normal of a triangle, accurate however thin it is. Bodies that nearly touch or nearly line up make thin triangles
// all the time, and a plain cross product of their sides is mostly rounding. The remedy is to carry each rounding
// error along (Dekker, 1971).
import { orient2d } from 'robust-predicates';
import { Vector } from '../math/vector.ts';

/** Under this squared sine between the sides, a plain cross product has lost two bits or more. */
const THIN = 1 / 16;

/** Under this one, even the carried errors are not enough, and only exact arithmetic tells the normal from zero. */
const DEGENERATE = 1e-48;

/** 2^27 + 1, which splits a double into halves whose products are exact. */
const SPLITTER = 134217729;

const first = new Vector();
const second = new Vector();
const firstError = new Vector();
const secondError = new Vector();
const correction = new Vector();

function errorOfDifference(from: number, to: number): number {
  const difference = to - from;
  const taken = to - difference;
  return to - (difference + taken) + (taken - from);
}

function errorOfSide(from: Vector, to: Vector, out: Vector): void {
  out.set(errorOfDifference(from.x, to.x), errorOfDifference(from.y, to.y), errorOfDifference(from.z, to.z));
}

function errorOfProduct(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aLow * bHigh + aHigh * bLow + aLow * bLow;
}

function correct(a: Vector, b: Vector, c: Vector, out: Vector): Vector {
  out.x += errorOfProduct(first.y, second.z) - errorOfProduct(first.z, second.y);
  out.y += errorOfProduct(first.z, second.x) - errorOfProduct(first.x, second.z);
  out.z += errorOfProduct(first.x, second.y) - errorOfProduct(first.y, second.x);
  errorOfSide(a, b, firstError);
  errorOfSide(a, c, secondError);
  return out.add(correction.cross(first, secondError)).add(correction.cross(firstError, second));
}

function exactly(a: Vector, b: Vector, c: Vector, out: Vector): Vector {
  return out.set(
    orient2d(a.z, a.y, b.z, b.y, c.z, c.y),
    orient2d(a.x, a.z, b.x, b.z, c.x, c.z),
    orient2d(a.y, a.x, b.y, b.x, c.y, c.x),
  );
}

/** Writes (b - a) x (c - a). */
export function normalOf(a: Vector, b: Vector, c: Vector, out: Vector): Vector {
  out.cross(first.between(a, b), second.between(a, c));
  const full = first.dot(first) * second.dot(second);
  if (out.dot(out) >= THIN * full || correct(a, b, c, out).dot(out) >= DEGENERATE * full) return out;
  return exactly(a, b, c, out);
}

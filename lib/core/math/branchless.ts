// Engines compile Math.min and Math.max to branches, which cost most where their outcome cannot be predicted.

/** Math.min of finite numbers, but for a rounding of the larger. */
export function lesser(a: number, b: number): number {
  return (a + b - Math.abs(a - b)) * 0.5;
}

/** Math.max of a finite number and 0. */
export function positivePart(value: number): number {
  return (value + Math.abs(value)) * 0.5;
}

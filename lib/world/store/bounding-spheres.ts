// Each body's bounding sphere and inscribed sphere, both about its position. They settle most questions from one cache
// line, where the prepared shape is several objects away. Both have a margin for rounding, so they never decide a close call.
import { marginFor } from '../../core/math/tolerance.ts';
import type { Attributes } from '../../core/space.ts';
import { resized } from '../../core/typed-arrays.ts';

/** The numbers of a slot. They start with its position, whose z is 0 in 2D. */
export const SPHERE_SIZE = 8;
export const OUTER = 3;
export const INNER = 4;
const BOUNDING_RADIUS = 5;
const INSCRIBED_RADIUS = 6;
export const CORE_RADIUS = 7;

/** The spheres and layers of each slot, as of the last closed tick. Positions are current once the broad phase is. */
export class BoundingSpheres {
  numbers = new Float64Array(0);
  /** A layer and a mask for each slot; none for an empty one. */
  layers = new Int32Array(0);
  /** The slot of each one's root, or its own. */
  families = new Int32Array(0);
  readonly #dimension: number;

  constructor(dimension: number) {
    this.#dimension = dimension;
  }

  resize(capacity: number): void {
    if (capacity === this.families.length) return;
    this.numbers = resized(this.numbers, capacity * SPHERE_SIZE);
    this.layers = resized(this.layers, capacity * 2);
    this.families = resized(this.families, capacity);
  }

  describe(slot: number, attributes: Attributes | undefined, family: number): void {
    this.families[slot] = family;
    this.layers[2 * slot] = attributes?.layer ?? 0;
    this.layers[2 * slot + 1] = attributes?.mask ?? 0;
    if (!attributes) return;
    const at = slot * SPHERE_SIZE;
    this.numbers[at + BOUNDING_RADIUS] = attributes.prepared.boundingRadius;
    this.numbers[at + INSCRIBED_RADIUS] = attributes.prepared.inscribedRadius;
    this.numbers[at + CORE_RADIUS] = attributes.prepared.coreBoundingRadius;
  }

  place(slot: number, poses: Float64Array, poseAt: number): void {
    const { numbers } = this;
    const at = slot * SPHERE_SIZE;
    const x = poses[poseAt];
    const y = poses[poseAt + 1];
    const z = this.#dimension === 3 ? poses[poseAt + 2] : 0;
    const margin = marginFor(numbers[at + BOUNDING_RADIUS] + Math.abs(x) + Math.abs(y) + Math.abs(z));
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
    numbers[at + OUTER] = numbers[at + BOUNDING_RADIUS] + margin;
    numbers[at + INNER] = numbers[at + INSCRIBED_RADIUS] - margin;
  }

  canTouchAny(slot: number): boolean {
    return this.layers[2 * slot] !== 0 && this.layers[2 * slot + 1] !== 0;
  }

  canTouch(a: number, b: number): boolean {
    const { layers, families } = this;
    return (
      (layers[2 * a + 1] & layers[2 * b]) !== 0 &&
      (layers[2 * b + 1] & layers[2 * a]) !== 0 &&
      families[a] !== families[b]
    );
  }

  /**
   * How far two bodies must move, between them, before they can cease to be apart (`touching` 0) or to touch (1). It is
   * not positive where the spheres cannot confirm that they are so now.
   */
  separationBound(a: number, b: number, touching: number): number {
    const { numbers } = this;
    const first = a * SPHERE_SIZE;
    const second = b * SPHERE_SIZE;
    const x = numbers[first] - numbers[second];
    const y = numbers[first + 1] - numbers[second + 1];
    const z = numbers[first + 2] - numbers[second + 2];
    const radius = OUTER + touching * (INNER - OUTER);
    return (1 - 2 * touching) * (Math.sqrt(x * x + y * y + z * z) - numbers[first + radius] - numbers[second + radius]);
  }

  /** Whether a slot's bounding sphere stays clear of a sphere of some radius that goes from `start` by `shift`. */
  clearOfCast(slot: number, start: Float64Array, shift: Float64Array, radius: number): boolean {
    const { numbers } = this;
    const at = slot * SPHERE_SIZE;
    const hasZ = this.#dimension === 3;
    const x = numbers[at] - start[0];
    const y = numbers[at + 1] - start[1];
    const z = hasZ ? numbers[at + 2] - start[2] : 0;
    const shiftX = shift[0];
    const shiftY = shift[1];
    const shiftZ = hasZ ? shift[2] : 0;
    const ahead = x * shiftX + y * shiftY + z * shiftZ;
    const squared = shiftX * shiftX + shiftY * shiftY + shiftZ * shiftZ;
    const fraction = ahead <= 0 ? 0 : ahead >= squared ? 1 : ahead / squared;
    const asideX = x - fraction * shiftX;
    const asideY = y - fraction * shiftY;
    const asideZ = z - fraction * shiftZ;
    const radii = numbers[at + OUTER] + radius;
    return asideX * asideX + asideY * asideY + asideZ * asideZ > radii * radii;
  }
}

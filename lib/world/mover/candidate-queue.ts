import FlatQueue from 'flatqueue';
import { dot3, length3, minus, plus, scaled, unit3, ZERO3 } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { HalfSpace, Nearest } from './half-spaces.ts';

/** Mixes a vector, rounded to whole numbers, into a 32-bit hash. */
function hashOf({ x, y, z }: Vec3, start: number): number {
  const mix = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ Math.round(value), 0x9e3779b1);
  return mix(mix(mix(start + 1, x), y), z);
}

/** The open nodes of the search for an exit, nearest first and each once. Of those that are equally near, the one toward `wanted` is first. */
export class CandidateQueue<H extends HalfSpace> {
  readonly #queue = new FlatQueue<Nearest<H>>();
  readonly #seen = new Set<number>();
  readonly #from: Vec3;
  readonly #heading: Vec3;
  readonly #skin: number;

  constructor(from: Vec3, wanted: Vec3, skin: number) {
    this.#from = from;
    this.#heading = length3(wanted) > 0 ? unit3(wanted) : ZERO3;
    this.#skin = skin;
  }

  push(candidate: Nearest<H>): void {
    const { point, distance, active } = candidate;
    const skin = this.#skin;
    const normals = active.reduce((sum, { normal }) => plus(sum, normal), ZERO3);
    // A rare collision of two hashes loses one candidate, and the exit may then be a little longer.
    const key = hashOf(scaled(normals, 1e6), hashOf(scaled(point, 1 / (4 * skin)), 0));
    if (this.#seen.size === this.#seen.add(key).size) return;
    this.#queue.push(candidate, distance - (skin * dot3(minus(point, this.#from), this.#heading)) / (distance + skin));
  }

  /** The next one, if it is nearer than a limit. */
  pop(limit: number): Nearest<H> | undefined {
    return (this.#queue.peekValue() ?? Infinity) < limit ? this.#queue.pop() : undefined;
  }
}

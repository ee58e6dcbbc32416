import { lengthOf } from '../../../core/math/vec.ts';
import { Lattice, type Step } from '../../../geometry2/grid/lattice.ts';

/** A heading is one byte: a step, and how many of this many parts it is turned toward the next step. */
export const PARTS = 32;

/** The steps of a lattice in order round a cell, and the headings between them. */
export class Compass {
  readonly lattice: Lattice;
  /** Whether headings between the steps are used. */
  readonly smooth: boolean;
  readonly steps: readonly Step[];
  readonly offsets: Int32Array;
  /** The unit vector of each heading, in the world's axes. */
  readonly x: Float64Array;
  readonly y: Float64Array;

  constructor(lattice: Lattice, smooth: boolean) {
    // Diagonals connect nothing new, and the triangles of the search need them.
    const { steps } = smooth ? new Lattice({ ...lattice.grid, diagonals: true }) : lattice;
    const turnOf = ({ direction: { x, y } }: Step): number => (y >= 0 ? 1 - x : 3 + x);
    this.lattice = lattice;
    this.smooth = smooth;
    this.steps = [...steps].sort((a, b) => turnOf(a) - turnOf(b));
    this.offsets = Int32Array.from(this.steps, ({ offset }) => offset);
    this.x = new Float64Array(steps.length * PARTS);
    this.y = new Float64Array(steps.length * PARTS);
    for (let heading = 0; heading < this.x.length; heading++) {
      const step = Math.floor(heading / PARTS);
      const [from, to] = [this.steps[step], this.steps[(step + 1) % steps.length]];
      const [near, far] = [from.length * (PARTS - (heading % PARTS)), to.length * (heading % PARTS)];
      const x = near * from.direction.x + far * to.direction.x;
      const y = near * from.direction.y + far * to.direction.y;
      const unit = lattice.orient({ x: x / lengthOf(x, y), y: y / lengthOf(x, y) });
      this.x[heading] = unit.x;
      this.y[heading] = unit.y;
    }
  }

  /** The step nearest to a heading. */
  stepOf(heading: number): number {
    return Math.floor(heading / PARTS + 0.5) % this.steps.length;
  }
}

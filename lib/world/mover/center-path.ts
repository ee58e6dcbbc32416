import { plus, ZERO3 } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { MoverContext } from './mover-context.ts';
import type { PiecePair } from './piece-pair.ts';

/** Follows the body's centre, to tell an exit that leads out of a wall from one that leads through it. */
export class CenterPath {
  /** Whether the centre starts inside an obstacle. */
  readonly isBuried: boolean;
  readonly #probe: MoverContext;
  readonly #start: Vec3;

  constructor(context: MoverContext, from: Vec3) {
    this.#probe = context.probe();
    this.#start = plus(from, context.pieces[0].center());
    this.isBuried = this.#probe.deepestOverlap(this.#start) !== undefined;
  }

  /** Whether a move takes the centre into nothing but the obstacles that it starts in, and perhaps those joined to them. */
  isOpen(move: Vec3, throughJoined: boolean): boolean {
    const probe = this.#probe;
    const start = this.#start;
    probe.prepareFor(start, move);
    const end = plus(start, move);
    const entries: { pair: PiecePair; fraction: number }[] = [];
    for (const pair of probe.pairs) {
      if (!pair.mayReach(start, end, 0) || probe.oneWay?.isOneWay(pair.obstacle)) continue;
      const entry = pair.measure(start) <= 0 ? { pair, fraction: -1 } : pair.impactOf(start, move);
      if (entry) entries.push(entry);
    }
    return entries
      .sort((a, b) => a.fraction - b.fraction)
      .every(
        ({ pair, fraction }, index) => fraction < 0 || this.#joinsAny(pair, entries.slice(0, index), throughJoined),
      );
  }

  #joinsAny({ obstacle, fixed }: PiecePair, earlier: { pair: PiecePair }[], byTouching: boolean): boolean {
    const { slack, slop } = this.#probe.tolerances;
    const axis = { gap: Infinity, x: 0, y: 0, z: 0 };
    return earlier.reverse().some(({ pair }) => {
      if (pair.obstacle === obstacle) return true;
      if (byTouching) fixed.separate(pair.fixed, ZERO3, slack, axis);
      return axis.gap <= slop;
    });
  }
}

// Chooses, tick by tick, between the pair cache, which costs what moved, and the kernel, which costs what there is.
// Starting either has a price. So a finder is replaced only once it has lost that much to the other, which is the
// classic answer to the ski rental problem. The choice decides speed alone, never an answer.

import type { PairKernels } from '../../core/pair-kernel.ts';
import { cursor } from '../../core/placed.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Store } from '../store/store.ts';
import { KernelFinder } from './kernel-finder.ts';
import { PairCache } from './pair-cache.ts';
import { overlapAt, type PairFinder } from './pair-finder.ts';

// Rough costs, in units of what one body costs the kernel in a tick.
const CACHE_PER_MOVER = 7;
const CACHE_START_PER_BODY = 50;
const KERNEL_PER_TICK = 600;
const KERNEL_START_PER_BODY = 10;

/** After the kernel has given up, it is taken to cost this many times its estimate. That memory fades with each tick. */
const PENALTY = 1000;
const FADING = 0.98;

const SAMPLES = 31;

/** A sample stands for up to this many ticks, while as many entities change in each. */
const TICKS_PER_SAMPLE = 7;

/** The grid takes bodies up to this many times the size of most. Larger ones would make its cells too crowded. */
const SIZE_SPREAD = 2.5;
const MOST = 0.8;

/** What the last tick says of the bodies that suit the kernel. */
export interface Movers {
  readonly count: number;
  readonly maxRadius: number;
}

function sampleMovers(store: Store, kernels: PairKernels): Movers {
  const { count, slots, poses, attributes } = store.journal(store.tick);
  const body = cursor();
  const samples = Math.min(count, SAMPLES);
  const radii: number[] = [];
  for (let sample = 0; sample < samples; sample++) {
    // The golden ratio keeps the samples out of step with any pattern in the entities.
    const entry = Math.floor(count * ((sample * 0.618033988749895) % 1));
    if (!store.read(slots[entry], store.tick, body) || !kernels.isSimple(body.prepared)) continue;
    const rests = attributes[entry] && sameNumbers(poses, entry * store.poseSize, body.poses, body.at, store.poseSize);
    if (!rests) radii.push(body.prepared.boundingRadius);
  }
  radii.sort((a, b) => a - b);
  const maxRadius = SIZE_SPREAD * (radii[Math.floor(MOST * radii.length)] ?? 0);
  return { count: (count * radii.length) / Math.max(samples, 1), maxRadius };
}

export class FinderChoice {
  readonly #broadPhase: BroadPhase;
  /** How much more the present finder has cost than the other would have, since it was last the better. */
  #loss = 0;
  /** What the kernel is expected to cost for each entity. */
  #kernelPerBody = 1;
  /** The last sample, and how many entities had changed then. */
  #movers: Movers = { count: 0, maxRadius: 0 };
  #changed = 0;

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
  }

  /** The finder for the ticks to come: the present one, which has just advanced, or a new one. */
  next(present: PairFinder | undefined): PairFinder {
    const { store } = this.#broadPhase;
    const kernels = store.space.pairKernels;
    const verdict = kernels && this.decide(present, this.#moversOf(store, kernels));
    if (verdict === 'keep') return present as PairFinder;
    if (kernels && typeof verdict === 'object') {
      const kernel = kernels.start(verdict.maxRadius, (a, b) => overlapAt(store, store.tick, a, b));
      if (kernel) return new KernelFinder(store, kernel, verdict.maxRadius);
      this.penalizeKernel();
    }
    return present instanceof PairCache ? present : new PairCache(this.#broadPhase);
  }

  penalizeKernel(): void {
    this.#kernelPerBody = PENALTY;
  }

  /** To keep the present finder, to use the cache, or to start a kernel. Tests replace this, to force each path. */
  decide(present: PairFinder | undefined, { count, maxRadius }: Movers): 'keep' | 'cache' | { maxRadius: number } {
    const bodies = Math.max(this.#broadPhase.store.size, 1);
    const onKernel = present instanceof KernelFinder;
    this.#kernelPerBody = onKernel ? present.kernel.work / bodies : Math.max(1, this.#kernelPerBody * FADING);
    const kernelCost = KERNEL_PER_TICK + this.#kernelPerBody * bodies;
    const saving = CACHE_PER_MOVER * count - kernelCost;
    // A grid that was made for bodies of another size saves nothing.
    const misfit = onKernel && (maxRadius > SIZE_SPREAD * present.maxRadius || 8 * maxRadius < present.maxRadius);
    this.#loss = Math.max(0, this.#loss + (misfit ? kernelCost : onKernel ? -saving : saving));
    if (present && this.#loss < bodies * (onKernel ? CACHE_START_PER_BODY : KERNEL_START_PER_BODY)) return 'keep';
    this.#loss = 0;
    return saving > 0 ? { maxRadius } : 'cache';
  }

  #moversOf(store: Store, kernels: PairKernels): Movers {
    const { tick, count } = store.journal(store.tick);
    // The first tick adds every entity, which says nothing of how many will move.
    if (tick > store.firstTick && (count !== this.#changed || tick % TICKS_PER_SAMPLE === 0)) {
      this.#movers = sampleMovers(store, kernels);
      this.#changed = count;
    }
    return this.#movers;
  }
}

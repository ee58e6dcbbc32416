// Takes the choice of pair finder from the world, so that small tests reach every path, and checks the finders.
import { FinderChoice } from '../../lib/world/contacts/finder-choice.ts';
import { KernelFinder } from '../../lib/world/contacts/kernel-finder.ts';
import { overlapAt, pairKey } from '../../lib/world/contacts/pair-finder.ts';
import { NO_END } from '../../lib/world/contacts/pair-graph.ts';
import { random } from './scenes.ts';

/** Runs `work` with a `decide` of its own. */
export function withFinders(decide, work) {
  const original = FinderChoice.prototype.decide;
  FinderChoice.prototype.decide = decide;
  try {
    return work();
  } finally {
    FinderChoice.prototype.decide = original;
  }
}

/** Switches between the cache and kernels, whose grids take anything from the smallest bodies to all of them. */
export function withRandomFinders(seed, work, unit = 1) {
  const next = random(seed);
  return withFinders((present) => {
    if (present && next() < 0.85) return 'keep';
    return next() < 0.3 ? 'cache' : { maxRadius: unit * 0.5 * 40 ** next() };
  }, work);
}

function partnersOf({ first, next, slots }, slot) {
  const partners = [];
  for (let end = first[slot]; end !== NO_END; end = next[end]) partners.push(slots[end ^ 1]);
  return partners;
}

/** The two invariants in pair-cache.ts. */
function validateCache({ broadPhase, graph }) {
  const { store } = broadPhase;
  const { count, slots, touching } = graph;
  const neighbors = new Int32Array(store.capacity + 1);
  for (let slot = 0; slot < store.slotCount; slot++) {
    const found = neighbors.subarray(0, broadPhase.neighborsOf(slot, neighbors));
    const partners = found.filter((other) => other !== slot && store.spheres.canTouch(slot, other));
    if (partners.sort().join() !== Int32Array.from(partnersOf(graph, slot)).sort().join()) {
      throw new Error(`the pairs of slot ${slot} are not those of its fat AABB`);
    }
  }
  for (let pair = 0; pair < count; pair++) {
    if (+overlapAt(store, store.tick, slots[2 * pair], slots[2 * pair + 1]) !== touching[pair]) {
      throw new Error(`the verdict on slots ${slots[2 * pair]} and ${slots[2 * pair + 1]} is out of date`);
    }
  }
}

function sortedKeys(pairs) {
  const keys = Float64Array.from({ length: pairs.length / 2 }, (_, at) => pairKey(pairs[2 * at], pairs[2 * at + 1]));
  return keys.sort().join();
}

/** Throws unless a finder that has caught up is well formed, and has the pairs that a fresh search finds. */
function validateFinder(overlaps) {
  const { finder, tick, count } = overlaps;
  if (!(finder instanceof KernelFinder)) validateCache(finder);
  else if (finder.obstacles) {
    finder.obstacles.broadPhase.validate();
    validateCache(finder.obstacles);
  }
  const pairs = finder.overlapping();
  if (pairs.length !== 2 * count || sortedKeys(pairs) !== sortedKeys(overlaps.afresh(tick))) {
    throw new Error(`the pair finder is wrong about tick ${tick}`);
  }
}

/** Checks the invariants of a frame's broad phase and contact manager. */
export function validate(frame) {
  const { broadPhase, contacts } = frame.backing();
  const { overlaps } = contacts;
  if (overlaps.finder && overlaps.tick === broadPhase.store.tick) validateFinder(overlaps);
  broadPhase.validate();
}

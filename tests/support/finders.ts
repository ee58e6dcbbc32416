// Takes the choice of pair finder from the world, so that small tests reach every path.
import { FinderChoice } from '../../lib/world/contacts/finder-choice.ts';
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

/** Checks the invariants of a frame's broad phase and contact manager. */
export function validate(frame) {
  const { broadPhase, contacts } = frame.backing();
  contacts.validate();
  broadPhase.validate();
}

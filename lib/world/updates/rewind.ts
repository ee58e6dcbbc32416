// An accepted cast's `at` is clamped to the history. What it asked for is kept aside for sessions, in which a clamp is
// often the answer to a disputed miss. A replay clamps it again, to the same tick.
import type { Fields } from '../../core/input/check.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Cast } from '../../core/types/entities.ts';

const requestedTicks = /* @__PURE__ */ new WeakMap<object, number>();

export function clampRewind(cast: Cast<Dimension>, earliest: number, latest: number): Cast<Dimension> {
  const { at } = cast;
  if (at === undefined) return cast;
  const clamped = { ...cast, at: Math.min(Math.max(at, earliest), latest) };
  // JSON has no infinity.
  if (clamped.at !== at && Number.isFinite(at)) requestedTicks.set(clamped, at);
  return clamped;
}

/** An accepted update, with the `at` that it asked for if it is a cast that was clamped. */
export function asRequested(update: Fields): Fields {
  const at = update.op === 'cast' ? requestedTicks.get(update) : undefined;
  return at === undefined ? update : { ...update, at };
}

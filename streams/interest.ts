import type { OperatorFunction } from 'rxjs';
import { readBits, readLength, readObject, refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import type { Dimension, SightIn } from '../lib/core/types/dimensions.ts';
import type { Entity, Filter } from '../lib/core/types/entities.ts';
import type { Changes } from '../lib/core/types/frames.ts';
import { InterestManager, type Role } from '../lib/interest/interest-manager.ts';
import { admitsEntity, type QueryFilter, readFilter } from '../lib/world/store/filter.ts';
import { changesBetween } from './changes-between.ts';
import { type AnyFrame, type Arrival, isConsecutive, type OnUndo, perFrame } from './per-frame.ts';

/** Options of `interest`. The filter picks the entities that can be seen; its `where` is asked when one changes. */
export interface InterestOptions<D = unknown, N extends Dimension = 2> extends Filter<D, N> {
  /** The layers whose entities observe. */
  readonly observers: number;
  /** An entity enters once any part of it is this near an observer's position. */
  readonly radius: number;
  /** It leaves once none is this near, so that it does not flicker at the edge. Default: `radius`. */
  readonly leaveRadius?: number;
  /** The layers that block an observer's sight. What is hidden behind them does not enter, or leaves. */
  readonly blockedBy?: number;
  /** How much of an entity must show, as for a sector. */
  readonly cover?: SightIn<N>['cover'];
}

/** What one observer needs to be told about one tick. Each list is by id, and none holds the observer. */
export interface InterestUpdate<D = unknown, N extends Dimension = 2, E = unknown> {
  readonly tick: number;
  readonly observer: Entity<D, N>;
  readonly entered: readonly (Entity<D, N> & E)[];
  /** Those that stayed in range and moved, or changed in any other way. */
  readonly changed: readonly (Entity<D, N> & E)[];
  /** Apply these first: an id that was removed and added again is both here and in `entered`. */
  readonly left: readonly Entity<D, N>[];
}

type AnyChanges = Changes<unknown, Dimension>;

/** A frame's changes, in which an entity that the filter turns down counts as removed. */
function filteredChanges(frame: AnyFrame, checked: QueryFilter): AnyChanges {
  const changes = frame.changes(checked);
  const { where, exclude } = checked;
  if (!where && exclude.length === 0) return changes;
  const unwanted = new Set(
    [...changes.added, ...changes.changed].filter(
      (entity) => !admitsEntity(checked, entity, frame) || (where && !where(entity)),
    ),
  );
  return {
    added: changes.added.filter((entity) => !unwanted.has(entity)),
    changed: changes.changed.filter((entity) => !unwanted.has(entity)),
    removed: [...changes.removed, ...changes.changed.filter((entity) => unwanted.has(entity))],
  };
}

/** `interest`, given the space. The entry points add the types. */
export function interestIn(
  space: Space,
  options: unknown,
): OperatorFunction<AnyFrame, InterestUpdate<unknown, Dimension>> {
  const fields = readObject(options, 'options');
  const observers = readBits(fields.observers, 'observers');
  const radius = readLength(fields.radius, 'radius');
  const leaveRadius = readLength(fields.leaveRadius ?? radius, 'leaveRadius');
  if (leaveRadius < radius) refuse('leaveRadius', `at least the radius, ${radius}`, leaveRadius);
  const checked = readFilter(space, fields);
  if (checked.anchor !== undefined) throw new TypeError('anchor does not apply to interest: it follows its observers');
  const settings = { ...checked, observers, radius, leaveRadius };
  const filters: Record<Role, QueryFilter> = {
    observer: readFilter(space, { mask: observers }),
    target: { ...checked, blockedBy: undefined },
    // `where` picks targets; a wall that it would not pick still blocks.
    blocker: readFilter(space, { mask: checked.blockedBy, exclude: checked.exclude }),
  };
  const start = () => {
    const manager = new InterestManager(space, settings);
    return (frame: AnyFrame, arrival: Arrival, onUndo: OnUndo) =>
      manager.update(
        frame.tick,
        (role, replica) =>
          isConsecutive(arrival)
            ? filteredChanges(frame, filters[role])
            : changesBetween(replica.known(), frame.entities(filters[role])),
        onUndo,
      );
  };
  return perFrame(start);
}

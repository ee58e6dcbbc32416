import { enablePatches, type Patch } from 'immer';
import type { Observable } from 'rxjs';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { Entity, Id } from '../lib/core/types/entities.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import { ownImmer } from '../lib/world/updates/edit.ts';
import { changesBetween } from './changes-between.ts';
import { type AnyFrame, type FrameReader, isConsecutive, perFrame } from './per-frame.ts';

/** A whole world as one value. It never changes, and shares with the state before it all that did not. */
export interface WorldState<D = unknown, N extends Dimension = 2> {
  readonly entities: ReadonlyMap<Id, Entity<D, N>>;
}

/** What `snapshots()` emits. */
export interface Snapshot<D = unknown, N extends Dimension = 2> {
  readonly tick: number;
  readonly state: WorldState<D, N>;
  /** immer patches, an entity each, from the state before. The first snapshot's start from an empty Map. */
  readonly patches: readonly Patch[];
}

/** immer keeps some memory for each call of `enablePatches`. */
let patchesEnabled = false;

function start(): FrameReader<AnyFrame, Snapshot<unknown, Dimension>> {
  if (!patchesEnabled) enablePatches();
  patchesEnabled = true;
  let state: WorldState<unknown, Dimension> = { entities: new Map() };
  return (frame, arrival, onUndo) => {
    const before = state;
    onUndo(() => {
      state = before;
    });
    const { added, changed, removed } = isConsecutive(arrival)
      ? frame.changes()
      : changesBetween(state.entities, frame.entities());
    let patches: Patch[];
    [state, patches] = ownImmer().produceWithPatches(state, (draft) => {
      const entities = draft.entities as Map<Id, unknown>;
      for (const { id } of removed) entities.delete(id);
      for (const entity of added) entities.set(entity.id, entity);
      for (const entity of changed) entities.set(entity.id, entity);
    });
    return [{ tick: frame.tick, state, patches }];
  };
}

/**
 * Emits the whole world on each frame, as a state that never expires. immer copies the Map whenever anything changed,
 * so thin the frames of a large world first.
 */
export function snapshots(): <D, N extends Dimension>(frames: Observable<FrameIn<D, N>>) => Observable<Snapshot<D, N>> {
  return perFrame(start) as never;
}

// Interest management: who is in range of each of many observers, kept up from each frame's changes. This file decides
// which observers must be updated in a tick, and undoes a tick.

import { compareIds } from '../core/order.ts';
import { cursor } from '../core/placed.ts';
import type { Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import type { QueryFilter } from '../world/store/filter.ts';
import { LineOfSight } from './line-of-sight.ts';
import { visitObserversNear } from './observers-near.ts';
import { Range } from './range.ts';
import { EntityReplica, renumbered, WRITTEN } from './replica.ts';
import { applyTurnover, type Report, reportOf, type Turnover } from './report.ts';
import { VerletLists } from './verlet-lists.ts';

/** The side of a cell in the targets' grid, in leaving radii. */
const TARGET_CELL = 0.5;

export interface InterestSettings extends Pick<QueryFilter, 'mask' | 'blockedBy' | 'cover'> {
  readonly observers: number;
  readonly radius: number;
  readonly leaveRadius: number;
}

/** What an entity is to the manager. One entity may be all three. */
export type Role = 'observer' | 'target' | 'blocker';

type AnyChanges = Changes<unknown, Dimension>;
type ChangesOf = (role: Role, replica: EntityReplica) => AnyChanges;

/** Who entered and left the views of some observers, in three lists of the same order. */
interface Sightings {
  readonly observers: Id[];
  readonly entered: AnyEntity[][];
  readonly left: AnyEntity[][];
}

function sightingsOf(reports: readonly Report[]): Sightings {
  const sightings: Sightings = { observers: [], entered: [], left: [] };
  for (const { observer, entered, left } of reports) {
    if (entered.length + left.length === 0) continue;
    sightings.observers.push(observer.id);
    sightings.entered.push(entered);
    sightings.left.push(left);
  }
  return sightings;
}

export class InterestManager {
  readonly #observers: EntityReplica;
  readonly #targets: EntityReplica;
  readonly #settings: InterestSettings;
  #lists!: VerletLists;
  /** Takes the place of the lists if anything blocks sight. */
  #sight: LineOfSight | undefined;
  /** By observer: the slots of the targets that it sees, in the order of their ids. */
  #seen: (number[] | undefined)[] = [];
  #eye = cursor();

  constructor(space: Space, settings: InterestSettings) {
    const { observers, mask, blockedBy, leaveRadius } = settings;
    this.#settings = settings;
    // Observers are searched for with boxes as large as any body, which only a tree answers at the cost of what it finds.
    this.#observers = new EntityReplica(space, observers, 0, space.ball(0));
    this.#targets = new EntityReplica(space, mask, TARGET_CELL * leaveRadius);
    // Sight picks blockers by their AABBs, of which a grid knows nothing.
    this.#startSearches(blockedBy ? new EntityReplica(space, blockedBy, 0) : undefined);
  }

  /** Takes one tick's changes to each replica, and reports by observer. `onUndo` is given a way to take them back. */
  update(tick: number, changesOf: ChangesOf, onUndo: (undo: () => void) => void): Report[] {
    const observers = this.#observers;
    const targets = this.#targets;
    this.#apply(changesOf);
    const reports = observers.removed.map((slot) => this.#lastReport(tick, slot));
    for (const slot of this.#observersToUpdate()) {
      const observer = observers.entities[slot] as AnyEntity;
      const seen = this.#seenBy(slot);
      const eye = observers.bodies.read(slot, this.#eye);
      const turnover = this.#sight?.turnover(observer, eye, seen) ?? this.#lists.turnover(slot, eye, seen);
      const report = reportOf(tick, observer, seen, turnover, targets);
      const { entered, changed, left } = report;
      if (observers.changeKinds[slot] === WRITTEN || entered.length + changed.length + left.length > 0)
        reports.push(report);
    }
    this.#forgetChanges();
    this.#compact();
    const inverses = { observer: observers.inverse, target: targets.inverse, blocker: this.#sight?.blockers.inverse };
    onUndo(this.#undo.bind(this, inverses, sightingsOf(reports)));
    // The sort is stable, so the last report of an observer stays before the first of a new one with its id.
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id));
  }

  /** Makes anew all that is sized by the replicas' slots, or points into their arrays. */
  #startSearches(blockers: EntityReplica | undefined): void {
    const { radius, leaveRadius, cover } = this.#settings;
    const range = new Range(this.#targets, radius, leaveRadius);
    this.#lists = new VerletLists(this.#observers, this.#targets, range);
    this.#sight = blockers && new LineOfSight(this.#targets, blockers, range, cover);
    this.#eye = cursor();
  }

  #apply(changesOf: ChangesOf): void {
    const blockers = this.#sight?.blockers;
    this.#observers.apply(changesOf('observer', this.#observers));
    this.#targets.apply(changesOf('target', this.#targets));
    if (blockers) blockers.apply(changesOf('blocker', blockers));
    else this.#lists.age(this.#seen);
  }

  /** Those that changed, or are near something that did. After many changes it is cheaper to take all. */
  #observersToUpdate(): Iterable<number> {
    const observers = this.#observers;
    const targets = this.#targets;
    const blockers = this.#sight?.blockers;
    if (targets.changeCount + (blockers?.changeCount ?? 0) >= observers.size) return observers.slots();
    const slots = new Set(observers.written.subarray(0, observers.writtenCount));
    const { leaveRadius } = this.#settings;
    const add = (observer: number) => slots.add(observer);
    const addNear = (replica: EntityReplica, reach: number): boolean =>
      visitObserversNear(observers, reach, replica, replica.changedSlots(), add);
    // A target's centre may be out of range, and so may the wall that hides it.
    const found =
      addNear(targets, leaveRadius) && (!blockers || addNear(blockers, leaveRadius + targets.bodies.maxRadius));
    return found ? slots : observers.slots();
  }

  #seenBy(observer: number): number[] {
    this.#seen[observer] ??= [];
    return this.#seen[observer];
  }

  #lastReport(tick: number, slot: number): Report {
    const left = this.#seenBy(slot).map((target) => this.#targets.entities[target] as AnyEntity);
    return { tick, observer: this.#observers.entities[slot] as AnyEntity, entered: [], changed: [], left };
  }

  #forgetChanges(): void {
    for (const slot of this.#observers.removed) this.#seen[slot] = undefined;
    for (const replica of [this.#observers, this.#targets, this.#sight?.blockers]) replica?.forgetChanges();
  }

  #compact(): void {
    const blockers = this.#sight?.blockers;
    const blockerNumbers = blockers?.compact();
    const observerNumbers = this.#observers.compact();
    if (observerNumbers) this.#seen = renumbered(this.#seen, observerNumbers);
    const numbers = this.#targets.compact();
    if (numbers) this.#seen = this.#seen.map((seen) => seen?.map((slot) => numbers[slot]));
    if (observerNumbers || numbers || blockerNumbers) this.#startSearches(blockers);
  }

  /** Who was seen cannot be worked out from the positions, since it depends on who was seen before. */
  #undo(inverses: Partial<Record<Role, AnyChanges>>, { observers, entered, left }: Sightings): void {
    const slotsOf = (targets: readonly AnyEntity[]) => targets.map(({ id }) => this.#targets.find(id));
    for (const [at, id] of observers.entries()) this.#amend(id, { entering: [], leaving: slotsOf(entered[at]) });
    this.#apply((role) => inverses[role] as AnyChanges);
    for (const [at, id] of observers.entries()) this.#amend(id, { entering: slotsOf(left[at]), leaving: [] });
    this.#forgetChanges();
  }

  /** Changes what an observer sees, without a report. */
  #amend(id: Id, turnover: Turnover): void {
    if (turnover.entering.length + turnover.leaving.length === 0) return;
    const slot = this.#observers.find(id);
    applyTurnover(this.#seenBy(slot), turnover, this.#targets);
    this.#lists.invalidate(slot);
  }
}

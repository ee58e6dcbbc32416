// All that a crowd carries from one step to the next. A step makes a new state and leaves the old one as it was, so a
// rollback or a save only has to keep a reference. Everything else that steering holds is a cache.
import type { Aabb2 } from '../../core/aabb.ts';
import { compareIds } from '../../core/order.ts';
import type { Entity, Id } from '../../core/types/entities.ts';
import { biasOf } from '../crowd/crowd.ts';
import type { Goals } from './goals.ts';
import type { Congestion } from './routes/congestion.ts';
import type { Scenery } from './routes/route-map.ts';

/** The numbers that are remembered of each agent. Their order is part of the saved format. */
export const COLUMNS = [
  'addedAt',
  'bias',
  'velocityX',
  'velocityY',
  // A moving average of the velocity, as a fraction of top speed.
  'flowX',
  'flowY',
  // For how long it has got nowhere, as the radii that it could have walked.
  'stalled',
  // The fraction of its speed that it still uses. 0 is at rest.
  'drive',
  // The hash of its goals, or 0 while it idles, or NO_HOME before it has begun to.
  'goals',
  // 1 if it has reached its goal, at `home`, and at most been jostled off since. STOPPED_SHORT if it got no nearer.
  'anchored',
  'homeX',
  'homeY',
  // For how long an idle agent has been kept just short of its home, in the same measure as `stalled`.
  'crowdedOut',
  // The way in which an idle agent that plugs a gap is getting out of it, times the radii that it will go on for.
  'escapeX',
  'escapeY',
  // Where its last step was to end.
  'endX',
  'endY',
  // On a field, 1 more than that field's index. On a path, how far along it the agent aims. With no way, the cell in
  // which it had none.
  'progress',
] as const;

export const NO_HOME = 0.5;
export const STOPPED_SHORT = 2;

export type Columns = { readonly [Name in (typeof COLUMNS)[number]]: Float64Array };

/** What a shared field is computed from. */
export interface FieldPlan {
  readonly goals: Goals;
  readonly congestion: Congestion | undefined;
  /** The bounds of its agents when it was planned, in the lattice's coordinates. */
  readonly toward: Aabb2;
}

export interface SharedField {
  readonly current: FieldPlan;
  /** Replaces it in step `due`. Until then it is computed a little in each step. */
  readonly next?: FieldPlan & { readonly due: number };
}

/** The way of one agent, as plain data. */
export interface Path {
  /** For each vertex x, y, and the length up to it. Empty if there is no way. */
  readonly vertices: readonly number[];
  /** The step in which it was planned, and the hashes of the goals and the scenery then. */
  readonly step: number;
  readonly goals: number;
  readonly scenery: number;
  /** The position of the first goal then. */
  readonly goalX: number;
  readonly goalY: number;
  /** Whether all the ground near it costs the same, so that any shortcut is a gain. */
  readonly even: boolean;
  readonly avoidsStanding: boolean;
  /** Whether it ends short of the goal. */
  readonly indirect: boolean;
  readonly stranded: boolean;
}

export interface CrowdState {
  /** How many steps there have been. */
  readonly step: number;
  /** How many agents there have ever been. Each takes its bias from its number. */
  readonly serial: number;
  /** In order. */
  readonly ids: readonly Id[];
  /** Column after column. */
  readonly numbers: Float64Array;
  readonly paths: readonly (Path | undefined)[];
  readonly fields: readonly SharedField[];
  readonly scenery: Scenery | undefined;
  readonly congestion: Congestion | undefined;
  /** The step in which congestion was last measured. */
  readonly measured: number;
}

export function emptyState(): CrowdState {
  const nothing = { ids: [], paths: [], fields: [], scenery: undefined, congestion: undefined };
  return { step: 0, serial: 0, measured: 0, numbers: new Float64Array(0), ...nothing };
}

export function columnsOf(numbers: Float64Array): Columns {
  const size = numbers.length / COLUMNS.length;
  return Object.fromEntries(COLUMNS.map((name, at) => [name, numbers.subarray(at * size, (at + 1) * size)])) as Columns;
}

type Rows = Pick<CrowdState, 'serial' | 'ids' | 'numbers'> & { readonly paths: (Path | undefined)[] };

/** A copy of what is remembered, with a row for each entity. An id that was removed and added again starts afresh. */
export function rowsFor(entities: readonly Entity[], state: CrowdState): Rows {
  const { ids } = state;
  const size = entities.length;
  let same = size === ids.length;
  for (let row = 0; same && row < size; row++) {
    same = entities[row].id === ids[row] && entities[row].addedAt === state.numbers[row];
  }
  if (same) return { serial: state.serial, ids, numbers: state.numbers.slice(), paths: state.paths.slice() };

  let { serial } = state;
  const numbers = new Float64Array(COLUMNS.length * size);
  const columns = columnsOf(numbers);
  const paths = new Array<Path | undefined>(size).fill(undefined);
  for (let row = 0, old = 0; row < size; row++) {
    const { id, addedAt } = entities[row];
    while (old < ids.length && compareIds(ids[old], id) < 0) old++;
    if (ids[old] === id && state.numbers[old] === addedAt) {
      for (let at = 0; at < COLUMNS.length; at++) numbers[at * size + row] = state.numbers[at * ids.length + old];
      paths[row] = state.paths[old];
    } else {
      columns.addedAt[row] = addedAt;
      columns.bias[row] = biasOf(serial++);
      columns.drive[row] = 1;
      columns.goals[row] = NO_HOME;
    }
  }
  return { serial, ids: entities.map(({ id }) => id), numbers, paths };
}

/** The row of an id, or -1. */
export function rowOf(ids: readonly Id[], id: Id): number {
  let [low, high] = [0, ids.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareIds(ids[middle], id) < 0) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}

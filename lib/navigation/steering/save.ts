// A crowd's state as plain JSON. It is stored data: a change to its layout needs a new version, and old ones must open.
import { describe, isObject, readObject, refuse } from '../../core/input/check.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { type GoalBody, Goals } from './goals.ts';
import { checksumOf } from './hash.ts';
import type { CrowdState, FieldPlan, Path } from './memory.ts';
import type { Congestion } from './routes/congestion.ts';

const FORMAT = 'rx-spatial crowd';
const VERSION = 1;

/** What a `steer` event's `save()` gives, and its option `from` takes. It is plain JSON. */
export interface SavedCrowd {
  readonly format: 'rx-spatial crowd';
  readonly version: number;
  /** That of the event. */
  readonly tick: number;
  /** Opaque. */
  readonly state: unknown;
  /** Of the rest, in any order of keys. */
  readonly checksum: number;
}

interface SavedPlan extends Pick<FieldPlan, 'toward'> {
  readonly goals: readonly GoalBody[];
  /** An index into `congestions`, or -1. */
  readonly congestion: number;
}

interface SavedState extends Pick<CrowdState, 'step' | 'serial' | 'ids' | 'scenery' | 'measured'> {
  readonly grid: string;
  readonly numbers: readonly number[];
  readonly paths: readonly (Path | null)[];
  readonly fields: readonly { readonly current: SavedPlan; readonly next?: SavedPlan & { readonly due: number } }[];
  readonly congestion: number;
  readonly congestions: readonly { readonly cells: readonly number[]; readonly values: readonly number[] }[];
}

function describeGrid({ grid: { width, height, layout, cellSize, origin } }: Lattice): string {
  return `${width} x ${height} ${layout} cells of size ${cellSize} at (${origin.x}, ${origin.y})`;
}

export function saveCrowd(crowd: CrowdState, tick: number, lattice: Lattice): SavedCrowd {
  const { step, serial, ids, scenery, measured } = crowd;
  const congestions: Congestion[] = [];
  const indexOf = (congestion: Congestion | undefined): number => {
    if (congestion && !congestions.includes(congestion)) congestions.push(congestion);
    return congestions.indexOf(congestion as Congestion);
  };
  const planOf = ({ goals, congestion, toward }: FieldPlan): SavedPlan => ({
    goals: goals.bodies,
    congestion: indexOf(congestion),
    toward,
  });
  const saved: SavedState = {
    grid: describeGrid(lattice),
    step,
    serial,
    ids,
    scenery,
    measured,
    numbers: [...crowd.numbers],
    paths: crowd.paths.map((path) => path ?? null),
    fields: crowd.fields.map(({ current, next }) => ({
      current: planOf(current),
      next: next && { ...planOf(next), due: next.due },
    })),
    congestion: indexOf(crowd.congestion),
    congestions: congestions.map(({ cells, values }) => ({ cells: [...cells], values: [...values] })),
  };
  // A copy that shares nothing with the running crowd, and is what JSON will give back.
  const state: unknown = JSON.parse(JSON.stringify(saved));
  return { format: FORMAT, version: VERSION, tick, state, checksum: checksumOf([tick, state]) };
}

/** Checks and copies a saved crowd. */
export function restoreCrowd(value: unknown, lattice: Lattice): CrowdState {
  if (typeof value === 'string') refuse('from', 'a saved crowd that has been through JSON.parse', value);
  const { format, version, tick, state, checksum } = readObject(value, 'from');
  if (format !== FORMAT)
    throw new TypeError(`from must be what a steer event's save() gave, but its format is ${describe(format)}`);
  if (version !== VERSION) {
    throw new RangeError(
      `from is a crowd of version ${describe(version)}, and this rx-spatial reads version ${VERSION}: a newer one may read it`,
    );
  }
  if (!isObject(state) || checksumOf([tick, state]) !== checksum) {
    throw new RangeError('from has been cut off or edited since it was saved: its checksum does not match');
  }
  const saved: SavedState = JSON.parse(JSON.stringify(state));
  if (saved.grid !== describeGrid(lattice)) {
    throw new RangeError(`from was saved on a grid of ${saved.grid}, not ${describeGrid(lattice)}`);
  }
  const { step, serial, ids, scenery, measured } = saved;
  const congestions = saved.congestions.map(({ cells, values }) => ({
    cells: Int32Array.from(cells),
    values: Int32Array.from(values),
  }));
  const planOf = ({ goals, congestion, toward }: SavedPlan): FieldPlan => ({
    goals: new Goals(goals, lattice),
    congestion: congestions[congestion],
    toward,
  });
  return {
    step,
    serial,
    ids,
    scenery,
    measured,
    numbers: Float64Array.from(saved.numbers),
    paths: saved.paths.map((path) => path ?? undefined),
    fields: saved.fields.map(({ current, next }) => ({
      current: planOf(current),
      next: next && { ...planOf(next), due: next.due },
    })),
    congestion: congestions[saved.congestion],
  };
}

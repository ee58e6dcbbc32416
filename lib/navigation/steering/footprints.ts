import { byId } from '../../core/order.ts';
import type { Entity, Id } from '../../core/types/entities.ts';
import type { Frame } from '../../core/types/frames.ts';
import type { Body } from '../../core/types/geometry2.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { type Placed2, readBody } from '../../geometry2/shapes/placed.ts';
import type { Stamp } from '../flow/cost-field.ts';
import type { CostRule } from '../flow/cost-rules.ts';
import { OBSTACLE, stampsOf } from '../flow/field-settings.ts';

/** A body that is an obstacle or raises costs, as plain data. */
export interface Footprint extends Required<Body> {
  readonly id: Id;
  readonly solid: boolean;
  /** A cost of 0 stands for Infinity, which JSON lacks. */
  readonly zones: readonly { readonly cost: number; readonly range: number }[];
}

export function sameBody(a: Body, b: Body): boolean {
  if (a.angle !== b.angle || a.position.x !== b.position.x || a.position.y !== b.position.y) return false;
  // A shape that has been saved and read back is another object.
  return a.shape === b.shape || JSON.stringify(a.shape) === JSON.stringify(b.shape);
}

function sameFootprint(a: Footprint | undefined, b: Footprint | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  if (!sameBody(a, b) || a.solid !== b.solid || a.zones.length !== b.zones.length) return false;
  return a.zones.every(({ cost, range }, index) => cost === b.zones[index].cost && range === b.zones[index].range);
}

export function sameFootprints(a: readonly Footprint[], b: readonly Footprint[]): boolean {
  return a === b || (a.length === b.length && a.every((footprint, index) => sameFootprint(footprint, b[index])));
}

/** Keeps the footprints of a world's obstacles and cost layers, as a list that is replaced when any changes. */
export class Footprints {
  readonly #obstacles: number;
  readonly #costs: readonly CostRule[];
  readonly #filter: { readonly mask: number };
  readonly #byId = new Map<Id, Footprint>();
  /** The entities that changed in ticks that have been undone. */
  #undone: Id[] = [];
  #list: readonly Footprint[] = [];

  constructor(obstacles: number, costs: readonly CostRule[]) {
    this.#obstacles = obstacles;
    this.#costs = costs;
    this.#filter = { mask: costs.reduce((all, { mask }) => all | mask, obstacles) };
  }

  /** The footprints of a frame, by id. */
  follow(frame: Frame, consecutive: boolean, onUndo: (undo: () => void) => void): readonly Footprint[] {
    if (this.#filter.mask === 0) return this.#list;
    const lists = consecutive ? frame.changes(this.#filter) : [this.#list, frame.entities(this.#filter)];
    const ids = (Object.values(lists) as { id: Id }[][]).flat().map(({ id }) => id);
    onUndo(() => (this.#undone = this.#undone.concat(ids)));
    let changed = false;
    for (const id of ids.concat(this.#undone.splice(0))) {
      const footprint = this.#footprintOf(frame.get(id));
      if (sameFootprint(footprint, this.#byId.get(id))) continue;
      changed = true;
      if (footprint) this.#byId.set(id, footprint);
      else this.#byId.delete(id);
    }
    if (changed) this.#list = [...this.#byId.values()].sort(byId);
    return this.#list;
  }

  #footprintOf(entity: Entity | undefined): Footprint | undefined {
    if (!entity || (entity.layer & this.#filter.mask) === 0) return undefined;
    const { id, shape, position, angle, layer } = entity;
    const zones = this.#costs
      .filter(({ mask }) => (mask & layer) !== 0)
      .map((rule) => rule.effectOf(entity))
      .map(({ cost, range }) => ({ cost: cost === Infinity ? 0 : cost, range }));
    return { id, shape, position, angle, solid: (layer & this.#obstacles) !== 0, zones };
  }
}

/** A footprint on one grid. */
export interface Raster {
  readonly body: Placed2;
  readonly solid: readonly Stamp[];
  readonly zones: readonly Stamp[];
}

/** Rasterizes each footprint once. */
export function rasterizer(lattice: Lattice): (footprint: Footprint) => Raster {
  const known = new WeakMap<Footprint, Raster>();
  return (footprint) => {
    const raster = known.get(footprint) ?? {
      body: readBody(footprint, 'obstacle'),
      solid: footprint.solid ? stampsOf(footprint, 'obstacle', OBSTACLE, lattice) : [],
      zones: footprint.zones.flatMap(({ cost, range }) =>
        stampsOf(footprint, 'zone', { cost: cost || Infinity, range }, lattice),
      ),
    };
    known.set(footprint, raster);
    return raster;
  };
}

/** The items of the first list that the second lacks, and the other way round. */
export function difference<T>(before: readonly T[], after: readonly T[]): { removed: T[]; added: T[] } {
  if (before === after) return { removed: [], added: [] };
  const removed = new Set(before);
  const added = after.filter((item) => !removed.delete(item));
  return { removed: [...removed], added };
}

// The flow fields that an event offers. Agents do not need them, so each is computed only if it is asked for, from the
// footprints and goals of its own tick. One that is asked for tick after tick is repaired, as in `flowFields`.
import type { FlowField } from '../../core/types/flow-fields.ts';
import { Clearance } from '../flow/clearance.ts';
import { GOAL_COST, type Stamp } from '../flow/cost-field.ts';
import type { FieldSettings } from '../flow/field-settings.ts';
import { IncrementalField } from '../flow/incremental-field.ts';
import { difference, type Footprint, type Raster } from './footprints.ts';
import type { Goals } from './goals.ts';
import type { Order } from './orders.ts';

/** The fields of one order and clearance. */
export class FieldSeries {
  readonly #fields: IncrementalField;
  readonly #rasterOf: (footprint: Footprint) => Raster;
  #footprints: readonly Footprint[] = [];
  #goals: Goals | undefined;
  #goalStamps: Stamp[] = [];
  #latest: FlowField | undefined;

  constructor(settings: FieldSettings, clearance: number, rasterOf: (footprint: Footprint) => Raster) {
    this.#fields = new IncrementalField({ ...settings, clearance: new Clearance(settings.lattice, clearance) });
    this.#rasterOf = rasterOf;
  }

  fieldOf(footprints: readonly Footprint[], goals: Goals | undefined): FlowField {
    const { costField } = this.#fields;
    const { removed, added } = difference(this.#footprints, footprints);
    for (const { solid, zones } of removed.map(this.#rasterOf)) costField.remove([...solid, ...zones]);
    for (const { solid, zones } of added.map(this.#rasterOf)) costField.add([...solid, ...zones]);
    this.#footprints = footprints;
    if (goals !== this.#goals) {
      costField.remove(this.#goalStamps);
      this.#goals = goals;
      this.#goalStamps = (goals?.targets ?? []).flatMap(({ runs }) => runs.map((run) => ({ ...run, cost: GOAL_COST })));
      costField.add(this.#goalStamps);
    }
    this.#latest = this.#fields.nextField() ?? (this.#latest as FlowField);
    return this.#latest;
  }
}

/** How many series are kept for repair. Each holds several numbers a cell. */
const KEPT = 16;

export class PublicFields {
  readonly #settings: FieldSettings;
  readonly #rasterOf: (footprint: Footprint) => Raster;
  /** By clearance and order, the least recently used first. */
  readonly #series = new Map<string, FieldSeries>();

  constructor(settings: FieldSettings, rasterOf: (footprint: Footprint) => Raster) {
    this.#settings = settings;
    this.#rasterOf = rasterOf;
  }

  /** Gives the fields of one tick, each the same object whenever it is asked for. */
  at(footprints: readonly Footprint[]): (order: Order | undefined, clearance: number) => FlowField {
    const known = new Map<string, FlowField>();
    return (order, clearance) => {
      const key = `${clearance} ${order?.key ?? ''}`;
      if (!known.has(key)) known.set(key, this.#seriesOf(key, clearance).fieldOf(footprints, order?.goals));
      return known.get(key) as FlowField;
    };
  }

  /** Drops the series of orders that nobody has any more. */
  retain(isFollowed: (orderKey: string) => boolean): void {
    for (const key of this.#series.keys()) {
      const orderKey = key.slice(key.indexOf(' ') + 1);
      if (orderKey !== '' && !isFollowed(orderKey)) this.#series.delete(key);
    }
  }

  #seriesOf(key: string, clearance: number): FieldSeries {
    const series = this.#series.get(key) ?? new FieldSeries(this.#settings, clearance, this.#rasterOf);
    this.#series.delete(key);
    this.#series.set(key, series);
    if (this.#series.size > KEPT) this.#series.delete(this.#series.keys().next().value as string);
    return series;
  }
}

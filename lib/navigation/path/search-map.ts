import type { Lattice } from '../../geometry2/grid/lattice.ts';
import type { Clearance } from '../flow/clearance.ts';
import type { IntegrationField } from '../flow/integration-field.ts';
import type { PersistentArray } from '../flow/persistent-array.ts';
import { BLOCKED } from '../flow/step-cost.ts';
import { BitSet } from './bit-set.ts';
import { ConnectedComponents } from './connected-components.ts';
import { GridSearch } from './grid-search.ts';
import { LineOfSight } from './line-of-sight.ts';
import { SubgoalGraph } from './subgoal-graph.ts';

/**
 * A field's blocked cells and costs, indexed for path searches. The successive fields of one stream share a map, which
 * reads again only the lines that differ. Nothing that it remembers changes an answer.
 */
export class SearchMap {
  readonly lattice: Lattice;
  /** By the lattice's indices, with the padding round the grid. */
  readonly blocked: BitSet;
  readonly sight: LineOfSight;
  readonly gridSearch: GridSearch;
  /** For square cells only. */
  readonly subgoals: SubgoalGraph | undefined;
  costs: PersistentArray;
  /** The least and greatest costs of the open cells. */
  minCost = Infinity;
  maxCost = 0;
  /** The same for each line. */
  readonly #minCosts: Float64Array;
  readonly #maxCosts: Float64Array;
  #components: ConnectedComponents | undefined;

  constructor(field: IntegrationField) {
    const { lattice } = field;
    this.lattice = lattice;
    this.costs = field.costs;
    this.blocked = new BitSet(lattice.size).fill();
    this.sight = new LineOfSight(lattice, this.blocked);
    this.gridSearch = new GridSearch(lattice, this.blocked);
    this.subgoals = lattice.hex ? undefined : new SubgoalGraph(lattice, this.blocked);
    this.#minCosts = new Float64Array(lattice.lines);
    this.#maxCosts = new Float64Array(lattice.lines);
    this.#load(field, new Uint8Array(lattice.lines).fill(1));
  }

  get components(): ConnectedComponents {
    this.#components ??= new ConnectedComponents(this.lattice, this.blocked);
    return this.#components;
  }

  /** Catches up with another field of the same grid and clearance. Which cells are blocked follows from the costs. */
  update(field: IntegrationField): void {
    if (field.costs === this.costs) return;
    const { lattice } = this;
    const dirty = new Uint8Array(lattice.lines);
    field.costs.forEachDifference(this.costs, (cell) => {
      const [first, last] = field.clearance.linesNear(lattice.lineOf(cell));
      dirty.fill(1, first, last + 1);
    });
    this.costs = field.costs;
    this.#load(field, dirty);
  }

  #load(field: IntegrationField, dirty: Uint8Array): void {
    const changed: number[] = [];
    this.minCost = Infinity;
    this.maxCost = 0;
    for (let line = 0; line < dirty.length; line++) {
      if (dirty[line] === 1 && this.#loadLine(field, line)) changed.push(line);
      this.minCost = Math.min(this.minCost, this.#minCosts[line]);
      this.maxCost = Math.max(this.maxCost, this.#maxCosts[line]);
    }
    if (changed.length === 0) return;
    this.#components = undefined;
    this.subgoals?.invalidate(changed);
  }

  /** Tells whether any cell of the line was blocked or opened. */
  #loadLine({ costs, distances }: IntegrationField, line: number): boolean {
    const { lattice, blocked } = this;
    let changed = false;
    let minCost = Infinity;
    let maxCost = 0;
    for (let cell = lattice.indexOf(0, line), end = cell + lattice.places; cell < end; cell++) {
      const isBlocked = distances.at(cell) === BLOCKED;
      if (isBlocked !== blocked.has(cell)) {
        blocked.set(cell, isBlocked);
        changed = true;
      }
      if (isBlocked) continue;
      const cost = costs.at(cell);
      if (cost < minCost) minCost = cost;
      if (cost > maxCost) maxCost = cost;
    }
    this.#minCosts[line] = minCost;
    this.#maxCosts[line] = maxCost;
    return changed;
  }
}

/** The fields of one stream have one `Clearance` object, so that serves as the key. */
let maps: WeakMap<Clearance, SearchMap> | undefined;

/** The map of a field. It is valid until the next call for another field of the same stream. */
export function searchMapOf(field: IntegrationField): SearchMap {
  maps ??= new WeakMap();
  let map = maps.get(field.clearance);
  if (map === undefined) {
    map = new SearchMap(field);
    maps.set(field.clearance, map);
  }
  map.update(field);
  return map;
}

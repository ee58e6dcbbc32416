import type { Aabb2 } from '../../core/aabb.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Lattice, OUTSIDE } from '../../geometry2/grid/lattice.ts';
import { BodyWalls } from '../crowd/body-walls.ts';
import type { EdgeSink } from '../crowd/wall-constraints.ts';
import { Clearance } from '../flow/clearance.ts';
import { CostField } from '../flow/cost-field.ts';
import type { FieldSettings } from '../flow/field-settings.ts';
import { CellWalls } from './cell-walls.ts';
import { difference, type Footprint, type Raster } from './footprints.ts';
import { mix } from './hash.ts';

/** The grid with some footprints on it: its costs, and its walls both as cells and as true shapes. */
export class Terrain {
  readonly lattice: Lattice;
  /** Whether agents meet an obstacle's shape, not its cells. */
  readonly byShape: boolean;
  /** The option of that name, if it is a number. */
  readonly clearance: number;
  /** With obstacles and clearance, as a flow field has them. */
  readonly cells: CostField;
  /** The costs without obstacles. */
  readonly groundCosts: Float64Array;
  readonly cellWalls: CellWalls;
  /** Those of the grid itself, which hold even for an agent that an obstacle has landed on. */
  readonly gridWalls: CellWalls;
  footprints: readonly Footprint[] = [];
  /** Of the footprints, in any order. */
  hash = 0;
  readonly #gridCosts: Float64Array;
  readonly #ground: CostField | undefined;
  readonly #groundWalls: CellWalls;
  readonly #rasterOf: (footprint: Footprint) => Raster;
  #shapes: BodyWalls | undefined;

  constructor(settings: FieldSettings, byShape: boolean, hasZones: boolean, rasterOf: (of: Footprint) => Raster) {
    const { lattice, costs } = settings;
    this.lattice = lattice;
    this.byShape = byShape;
    this.clearance = settings.clearance.distance;
    this.#rasterOf = rasterOf;
    this.#gridCosts = costs;
    this.cells = new CostField(settings, settings.clearance, costs.slice());
    this.cells.refresh();
    this.#ground = hasZones ? new CostField(settings, new Clearance(lattice, 0), costs.slice()) : undefined;
    this.groundCosts = this.#ground?.costs ?? costs;
    this.cellWalls = new CellWalls(lattice, this.cells.costs);
    this.gridWalls = new CellWalls(lattice, costs);
    this.#groundWalls = hasZones ? new CellWalls(lattice, this.groundCosts) : this.gridWalls;
  }

  /** Takes on other footprints. Returns boxes round what differs, and whether that can change a route. */
  update(footprints: readonly Footprint[]): { boxes: Aabb2[]; reroutes: boolean } {
    const { removed, added } = difference(this.footprints, footprints);
    this.footprints = footprints;
    const boxes: Aabb2[] = [];
    for (const footprint of removed) boxes.push(this.#stamp(footprint, 'remove'));
    for (const footprint of added) boxes.push(this.#stamp(footprint, 'add'));
    if (boxes.length === 0) return { boxes, reroutes: false };
    const changed = this.cells.refresh().length + (this.#ground?.refresh().length ?? 0) > 0;
    if (changed) this.cellWalls.forget();
    if (changed && this.#ground) this.#groundWalls.forget();
    const moved = [...removed, ...added].some(({ solid }) => solid);
    if (moved) this.#shapes = undefined;
    return { boxes, reroutes: changed || (moved && this.byShape) };
  }

  get shapes(): BodyWalls {
    this.#shapes ??= new BodyWalls(this.footprints.filter(({ solid }) => solid).map((of) => this.#rasterOf(of).body));
    return this.#shapes;
  }

  centerOf(cell: number): Vec {
    return this.lattice.toWorld(this.lattice.centerOf(cell));
  }

  /** Whether a cell is a wall of the grid itself, or outside it. */
  isWall(cell: number): boolean {
    return cell === OUTSIDE || this.#gridCosts[cell] === Infinity;
  }

  /** The same, or reached by an obstacle. */
  isCovered(cell: number): boolean {
    return cell === OUTSIDE || this.cells.costs[cell] === Infinity;
  }

  /** Whether a point, which lies in `cell`, is inside a wall or an obstacle. */
  isSolid(x: number, y: number, cell: number, byShape = this.byShape): boolean {
    if (!this.isCovered(cell)) return false;
    return !byShape || cell === OUTSIDE || this.groundCosts[cell] === Infinity || this.shapes.contains(x, y);
  }

  /** Reports the edges of the walls near a point. */
  gather(x: number, y: number, sink: EdgeSink, byShape = this.byShape): void {
    (byShape ? this.#groundWalls : this.cellWalls).gather(x, y, sink);
    if (byShape) this.shapes.gatherEdges(x, y, sink);
  }

  #stamp(footprint: Footprint, action: 'add' | 'remove'): Aabb2 {
    const { body, solid, zones } = this.#rasterOf(footprint);
    const { x, y } = footprint.position;
    const { cellSize } = this.lattice.grid;
    this.cells[action](solid);
    this.cells[action](zones);
    this.#ground?.[action](zones);
    let hash = this.byShape ? mix(0, x / cellSize, y / cellSize, footprint.angle) : 0;
    for (const { line, from, to, cost } of [...solid, ...zones]) hash = mix(hash, line, from, to, cost);
    this.hash = (this.hash + (action === 'add' ? hash : -hash)) | 0;
    const reach =
      body.prepared.boundingRadius + Math.max(0, ...footprint.zones.map(({ range }) => range)) + 2 * cellSize;
    return { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
  }
}

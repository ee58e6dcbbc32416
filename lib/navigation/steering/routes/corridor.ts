// A long search is first confined to the cells along the path that `findPath` gives, which is far quicker to find. That
// path knows neither an agent's size nor who stands in the way, so the search may fail there, and then runs in full.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { Field } from '../../flow/field.ts';
import { pathOn } from '../../path/find-path.ts';
import type { FieldSeries } from '../public-fields.ts';
import type { Graph } from './graph.ts';
import type { Seeds } from './search.ts';

/** In cells. A shorter way is quick to search in full, and so does not cost the preparation of a map. */
const MIN_LENGTH = 64;

/**
 * Seeds that lie farther apart than this many cells are different places, and one path cannot tell which is nearest.
 */
const MAX_SPREAD = 8;

/** The cells to search, or undefined if there is no quick way to know. */
export function corridorOf(maps: () => FieldSeries, graph: Graph, from: Vec, { cells }: Seeds): number[] | undefined {
  const { terrain, compass, fit } = graph;
  const { lattice } = terrain;
  const { cellSize } = lattice.grid;
  if (lattice.hex || !compass.smooth || !terrain.cells.uniform) return undefined;
  const to = terrain.centerOf(cells[0]);
  const cellsTo = ({ x, y }: Vec): number => lengthOf(x - to.x, y - to.y) / cellSize;
  if (cellsTo(from) < MIN_LENGTH || cells.some((cell) => cellsTo(terrain.centerOf(cell)) > MAX_SPREAD))
    return undefined;
  const path = pathOn(Field.integrationOf(maps().fieldOf(terrain.footprints, undefined)), from, to, false);
  if (!path) return undefined;

  const corridor: number[] = [];
  const reach = 1 + Math.ceil(fit.radius / cellSize);
  const points = path.points.map((point) => lattice.toLocal(point));
  for (let at = 1; at < points.length; at++) {
    const [a, b] = [points[at - 1], points[at]];
    const samples = Math.ceil(lengthOf(b.x - a.x, b.y - a.y) / reach) || 1;
    for (let sample = 0; sample <= samples; sample++) {
      const place = Math.round(a.x + ((b.x - a.x) * sample) / samples);
      const middle = Math.round(a.y + ((b.y - a.y) * sample) / samples);
      for (let line = Math.max(0, middle - reach); line <= Math.min(lattice.lines - 1, middle + reach); line++) {
        const last = lattice.indexOf(Math.min(lattice.places - 1, place + reach), line);
        for (let cell = lattice.indexOf(Math.max(0, place - reach), line); cell <= last; cell++) corridor.push(cell);
      }
    }
  }
  return corridor;
}

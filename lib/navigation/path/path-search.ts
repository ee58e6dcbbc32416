// One path between two open points: a straight line if that is best, and otherwise a search whose result is pulled taut.
import type { Local } from '../../geometry2/grid/lattice.ts';
import { clampToCell, clampToOpen, type Endpoint, marginAt } from './endpoints.ts';
import type { SearchMap } from './search-map.ts';
import { pathCost, segmentCost } from './segment-cost.ts';
import { StringPuller } from './string-pulling.ts';
import { SKIN, type Waypoint, waypointAt } from './waypoint.ts';

/** The widest margins, in cell sizes, that leave a way between the centres of any two neighbouring open cells. */
const MAX_SQUARE_MARGIN = 0.5;
const MAX_HEX_MARGIN = 0.25;

/** An end of the path as given; the nearest point that keeps the full margin; and the margin that the first has. */
interface End {
  readonly cell: number;
  readonly outer: Waypoint;
  readonly inner: Waypoint;
  readonly margin: number;
}

/**
 * Searches a map for units of one radius. A field blocks the cells whose centres are too near a wall, so a path that
 * keeps half a cell from blocked cells is as far from walls as those centres are. A smaller radius is itself the margin.
 */
export class PathSearch {
  /** How far the finished path keeps from blocked cells, in cell sizes. */
  readonly exactMargin: number;
  readonly #margin: number;
  readonly #map: SearchMap;

  /** `radius` is in cell sizes. */
  constructor(map: SearchMap, radius: number) {
    const widest = map.lattice.hex ? MAX_HEX_MARGIN : MAX_SQUARE_MARGIN;
    this.#map = map;
    this.exactMargin = Math.min(radius, widest);
    this.#margin = Math.min(radius + SKIN, widest);
  }

  /** Undefined if the two are not connected. */
  between(from: Endpoint, to: Endpoint): Waypoint[] | undefined {
    const map = this.#map;
    const [start, goal] = [this.#endAt(from), this.#endAt(to)];
    const straight = [start.outer, goal.outer];
    const inSight = map.sight.isClear(start.outer, goal.outer, Math.min(start.margin, goal.margin));
    if (inSight && this.#isCheapest(straight)) return straight;
    if (!inSight && map.components.labelOf(start.cell) !== map.components.labelOf(goal.cell)) return undefined;

    // The shortest path is also the cheapest if it keeps to the cheapest ground, and it is far quicker to find.
    if (!inSight && map.subgoals !== undefined) {
      const centersInSight = map.sight.isClear(
        map.lattice.centerOf(start.cell),
        map.lattice.centerOf(goal.cell),
        this.#margin,
      );
      const cells = centersInSight
        ? [start.cell, goal.cell]
        : map.subgoals.search(start.cell, start.inner, goal.cell, goal.inner);
      const shortest = this.#pull(start, cells, goal, false);
      if (this.#isCheapest(shortest)) return shortest;
    }
    const cells = map.gridSearch.search(start.cell, goal.cell, map.costs, map.minCost);
    const pulled = this.#pull(start, cells, goal, map.minCost < map.maxCost);
    return inSight && pathCost(map, straight) <= pathCost(map, pulled) ? straight : pulled;
  }

  #endAt({ cell, point }: Endpoint): End {
    const map = this.#map;
    const inside = clampToCell(map.lattice, cell, point, SKIN);
    const outer = waypointAt(inside, point);
    const margin = this.#margin > SKIN ? marginAt(map, inside, this.#margin) : SKIN;
    const inner = margin < this.#margin ? waypointAt(clampToOpen(map, cell, point, this.#margin, SKIN)) : outer;
    return { cell, outer, inner, margin };
  }

  #pull(start: End, cells: readonly number[], goal: End, weighted: boolean): Waypoint[] {
    const { lattice } = this.#map;
    const points = [start.inner];
    for (const cell of cells) points.push(waypointAt(lattice.centerOf(cell)));
    points.push(goal.inner);
    const pulled = new StringPuller(this.#map, this.#margin, this.exactMargin, weighted).pull(points);
    return this.#extend(this.#extend(pulled, start, weighted).reverse(), goal, weighted).reverse();
  }

  /** Makes a path start at an end's given point. The first leg may keep just the margin that this point has. */
  #extend(points: Waypoint[], { outer, inner, margin }: End, weighted: boolean): Waypoint[] {
    if (outer === inner) return points;
    const direct = [outer, points[1]];
    const cuts =
      this.#map.sight.isClear(outer, points[1], margin) &&
      (!weighted || pathCost(this.#map, direct) <= pathCost(this.#map, [outer, inner, points[1]]));
    return [outer, ...points.slice(cuts ? 1 : 0)];
  }

  #isCheapest(points: readonly Local[]): boolean {
    const map = this.#map;
    return (
      map.minCost === map.maxCost ||
      points.every((point, at) => at === 0 || segmentCost(map, points[at - 1], point).max <= map.minCost)
    );
  }
}

import { readFlag, readObject } from '../../core/input/check.ts';
import { lengthOf, readVec } from '../../core/math/vec.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Local, OUTSIDE } from '../../geometry2/grid/lattice.ts';
import { Field } from '../flow/field.ts';
import type { IntegrationField } from '../flow/integration-field.ts';
import { BORDER_SLACK } from '../flow/rasterize.ts';
import {
  cellTouching,
  clampToCell,
  clampToOpen,
  type Endpoint,
  nearestConnectedCell,
  routeToOpen,
} from './endpoints.ts';
import { PathSearch } from './path-search.ts';
import { type SearchMap, searchMapOf } from './search-map.ts';
import { pathCost } from './segment-cost.ts';
import { SKIN, type Waypoint, waypointAt } from './waypoint.ts';

/** Options of `findPath`. */
export interface FindPathOptions {
  /** If `to` cannot be reached, gives the path to the nearest point that can. Default false. */
  readonly nearest?: boolean;
}

/** What `findPath` returns. */
export interface Path {
  /** The start, each corner, and the end. */
  readonly points: Vec[];
  /** In world units. */
  readonly length: number;
  /** The sum, over the cells that it crosses, of the cell's cost times the length within it. */
  readonly cost: number;
}

/** Whether b lies on the way from a to c, but for rounding. */
function isBetween(a: Local, b: Local, c: Local): boolean {
  const [inX, inY, outX, outY] = [b.x - a.x, b.y - a.y, c.x - b.x, c.y - b.y];
  const slack = (BORDER_SLACK / 100) * (Math.abs(inX + outX) + Math.abs(inY + outY));
  return Math.abs(inX * outY - inY * outX) <= slack && inX * outX + inY * outY >= -slack;
}

function pathThrough(map: SearchMap, waypoints: readonly Waypoint[], from: Vec, to: Vec, uniform: boolean): Path {
  const { lattice } = map;
  const points = [from];
  for (let at = 1, corner = waypoints[0].exact; at < waypoints.length - 1; at++) {
    if (isBetween(corner, waypoints[at].exact, waypoints[at + 1].exact)) continue;
    corner = waypoints[at].exact;
    points.push(lattice.toWorld(corner));
  }
  points.push(to);
  let length = 0;
  for (let at = 1; at < points.length; at++) {
    length += lengthOf(points[at].x - points[at - 1].x, points[at].y - points[at - 1].y);
  }
  return { points, length, cost: uniform ? length * map.minCost : pathCost(map, waypoints) * lattice.grid.cellSize };
}

/** Where the search starts, and the points that lead there from a start that is too near a wall. */
function startOf(map: SearchMap, from: Vec): { start: Endpoint; leadIn: Waypoint[] } | undefined {
  const { lattice, blocked, costs } = map;
  const point = lattice.toLocal(from);
  const open = cellTouching(lattice, from, (cell) => !blocked.has(cell));
  if (open !== OUTSIDE) return { start: { cell: open, point }, leadIn: [] };
  const inflated = cellTouching(lattice, from, (cell) => costs.at(cell) < Infinity);
  const route = inflated === OUTSIDE ? undefined : routeToOpen(map, inflated);
  if (route === undefined) return undefined;
  const cell = route[route.length - 1];
  // Two squares side by side are convex, so on squares the first centre can be skipped.
  const centers = route.slice(lattice.hex ? 0 : 1, -1).map((each) => waypointAt(lattice.centerOf(each)));
  const leadIn = [waypointAt(clampToCell(lattice, inflated, point, SKIN), point), ...centers];
  return { start: { cell, point: lattice.centerOf(cell) }, leadIn };
}

/** `findPath` for arguments that have been checked. */
export function pathOn(field: IntegrationField, from: Vec, to: Vec, nearest: boolean): Path | undefined {
  const map = searchMapOf(field);
  const { lattice, blocked } = map;
  const beginning = startOf(map, from);
  if (beginning === undefined) return undefined;
  const { start, leadIn } = beginning;
  const search = new PathSearch(map, field.clearance.distance / lattice.grid.cellSize);
  const target = lattice.toLocal(to);
  const goal = cellTouching(lattice, to, (cell) => !blocked.has(cell));
  let waypoints = goal === OUTSIDE ? undefined : search.between(start, { cell: goal, point: target });
  let end = to;
  if (waypoints === undefined && nearest) {
    const cell = nearestConnectedCell(map, start.cell, target);
    // A hair inside the cell, so that the field calls the point open.
    const point = clampToOpen(map, cell, target, search.exactMargin, BORDER_SLACK / 4);
    waypoints = search.between(start, { cell, point });
    end = lattice.toWorld(point);
  }
  if (waypoints === undefined) return undefined;
  if (leadIn.length > 0) return pathThrough(map, [...leadIn, ...waypoints], from, end, false);
  return pathThrough(map, waypoints, from, end, map.minCost === map.maxCost);
}

/**
 * A path between two points, at any angle, round a field's walls and with its costs and clearance. The field's goals
 * play no part, so `computeFlowField(grid, [])` serves as a prepared map. Undefined if there is no path.
 *
 * @example
 * ```ts
 * import { computeFlowField, findPath } from 'rx-spatial/geometry';
 *
 * const map = computeFlowField({ width: 3, height: 2, costs: [1, null, 1, 1, 1, 1] }, []);
 * const path = findPath(map, { x: 0.5, y: 0.5 }, { x: 2.5, y: 0.5 });
 * console.log(path?.points.length); // 4
 * ```
 */
export function findPath(field: FlowField, from: Vec, to: Vec, options: FindPathOptions = {}): Path | undefined {
  const { nearest = false } = readObject(options, 'options');
  return pathOn(Field.integrationOf(field), readVec(from, 'from'), readVec(to, 'to'), readFlag(nearest, 'nearest'));
}

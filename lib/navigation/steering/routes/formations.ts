// A strategy game gives each unit of a selection its own place. For most of the way those routes are one, so the units
// share the field of the first, which costs less than their paths would and keeps up with crowding.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import type { Agents } from '../agents.ts';
import type { RouteMap } from './route-map.ts';
import type { Group } from './shared-fields.ts';

/** In cells: how near to the first's its goal and its position must be, and how far it must still have to go. */
const GOAL_SPREAD = 24;
const SPREAD = 96;
const FAR = 40;

/** An agent is compared with no more formations than this. */
const MAX_FORMATIONS = 64;

/** Replaces the lone agents that make up a formation of at least `least` by one group. */
export function mergeFormations(agents: Agents, groups: Group[], map: RouteMap, least: number): Group[] {
  if (groups.length < least) return groups;
  const { cellSize } = map.terrain.lattice.grid;
  const cellsBetween = (a: Vec, b: Vec): number => lengthOf(a.x - b.x, a.y - b.y) / cellSize;
  const formations: Group[][] = [];
  const others: Group[] = [];
  for (const group of groups) {
    const { bodies } = group.goals;
    const position = agents.positionOf(group.members[0]);
    const isLone = group.members.length < least && bodies.length === 1 && !bodies[0].shape;
    if (!isLone || cellsBetween(position, bodies[0].position) < FAR) {
      others.push(group);
      continue;
    }
    const goal = bodies[0].position;
    const radius = Math.max(agents.crowd.radius[group.members[0]], map.terrain.clearance, map.probe.fit.radius);
    const formation = formations.find(([first]) => {
      const shared = first.goals.bodies[0].position;
      if (first.radius !== group.radius || cellsBetween(shared, goal) > GOAL_SPREAD) return false;
      if (cellsBetween(agents.positionOf(first.members[0]), position) > SPREAD) return false;
      return map.wallsFor(radius, 'walls').isClear(shared, goal, radius);
    });
    if (formation) formation.push(group);
    else if (formations.length < MAX_FORMATIONS) formations.push([group]);
    else others.push(group);
  }
  const merged = formations.flatMap((parts) => {
    const members = parts.flatMap((part) => part.members);
    return members.length < least ? parts : [{ ...parts[0], members }];
  });
  return [...others, ...merged];
}

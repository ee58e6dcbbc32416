import { type Agents, BURIED } from '../agents.ts';
import type { Goals } from '../goals.ts';
import type { CrowdState, SharedField } from '../memory.ts';
import type { FieldSeries } from '../public-fields.ts';
import { type Congestion, CongestionMeter } from './congestion.ts';

import { mergeFormations } from './formations.ts';
import type { RouteMap } from './route-map.ts';
import { Router } from './router.ts';
import { type Group, SharedFields } from './shared-fields.ts';
import { SinglePaths, type Traveller } from './single-paths.ts';

/** Fewer agents than this take a path each. */
const MIN_GROUP = 8;

/** The largest groups get fields: as many as have this many cells together, within these bounds. */
const FIELD_CELLS = 1 << 23;
const MIN_FIELDS = 2;
const MAX_FIELDS = 64;

/** Congestion is measured each time that an agent could have walked this many radii. */
const MEASURE_EVERY = 8;

type Measurement = Pick<CrowdState, 'congestion' | 'measured'>;
type Routes = Measurement & Pick<CrowdState, 'fields'>;

export interface NavigatorOptions {
  readonly approaches: boolean;
  readonly minPathAge: number;
  /** Gives the fields without goals on which long paths are first looked for. */
  readonly maps: () => FieldSeries;
  /** Over how many of its radii an agent makes the ground crowded. 0 if routes ignore crowding. */
  readonly spread: number;
}

/** Gives each agent that has goals a heading, from a field that it shares or a path of its own. */
export class Navigator {
  /** For the goals of each field that is behind them, by how far. */
  readonly lags = new Map<Goals, number>();
  readonly #map: RouteMap;
  readonly #options: NavigatorOptions;
  readonly #fields: SharedFields;
  readonly #paths: SinglePaths;
  #meter: CongestionMeter | undefined;
  #dense: { readonly of: Congestion; readonly values: Int32Array } | undefined;

  constructor(map: RouteMap, options: NavigatorOptions) {
    const router = new Router(map, options.approaches);
    this.#map = map;
    this.#options = options;
    this.#fields = new SharedFields(router, (congestion) => this.#denseOf(congestion));
    this.#paths = new SinglePaths(router, options.minPathAge, options.maps);
  }

  /** `returning` are the idle agents that need a path home. */
  guide(agents: Agents, returning: readonly Traveller[], last: Routes): Routes {
    const { progress } = agents.memory;
    const groups = this.#groupsOf(agents);
    const { congestion, measured } = this.#measure(agents, groups, last);
    const most = Math.max(MIN_FIELDS, Math.min(MAX_FIELDS, Math.floor(FIELD_CELLS / this.#map.terrain.lattice.size)));
    const large = groups.filter(({ members }) => members.length >= MIN_GROUP);
    const sharing = new Set(large.sort((a, b) => b.members.length - a.members.length).slice(0, most));
    const unclaimed: (SharedField | undefined)[] = [...last.fields];
    const fields: SharedField[] = [];
    const travellers = [...returning];
    this.#fields.begin();
    this.lags.clear();
    for (const group of groups) {
      const { goals, members } = group;
      const others = sharing.has(group) ? [] : members;
      if (sharing.has(group)) {
        // A group goes on with the field that it followed, so an order that changes a little each tick is a moving
        // goal.
        const veteran = members.find((agent) => !agents.paths[agent] && unclaimed[progress[agent] - 1]);
        const index = veteran === undefined ? unclaimed.length : progress[veteran] - 1;
        const { field, lag } = this.#fields.guide(agents, group, unclaimed[index], congestion, others);
        unclaimed[index] = undefined;
        fields.push(field);
        if (lag > 0) this.lags.set(goals, Math.max(lag, this.lags.get(goals) ?? 0));
        let skipped = 0;
        for (const agent of members) {
          if (agent === others[skipped]) skipped++;
          else {
            progress[agent] = fields.length;
            agents.paths[agent] = undefined;
          }
        }
      }
      for (const agent of others) travellers.push({ agent, goals: agents.orders[agent]?.goals ?? goals });
    }
    this.#paths.guide(agents, travellers, () => this.#denseOf(congestion));
    return { fields, congestion, measured };
  }

  #groupsOf(agents: Agents): Group[] {
    const { size, orders, crowd, status } = agents;
    const groups: Group[] = [];
    const byGoals = new Map<Goals, Group[]>();
    let group: Group | undefined;
    let [ownRadius, radius] = [-1, -1];
    for (let agent = 0; agent < size; agent++) {
      const goals = orders[agent]?.goals;
      if (!goals || crowd.maxSpeed[agent] === 0 || status[agent] & BURIED) continue;
      if (crowd.radius[agent] !== ownRadius) radius = this.#map.routingRadiusOf(crowd.radius[agent]);
      ownRadius = crowd.radius[agent];
      if (group?.goals !== goals || group.radius !== radius) {
        const sizes = byGoals.get(goals) ?? [];
        group = sizes.find((each) => each.radius === radius);
        if (!group) {
          group = { goals, radius, members: [] };
          groups.push(group);
          byGoals.set(goals, [...sizes, group]);
        }
      }
      group.members.push(agent);
    }
    return mergeFormations(agents, groups, this.#map, MIN_GROUP);
  }

  #measure(agents: Agents, groups: readonly Group[], last: Measurement): Measurement {
    const { flowX, flowY, drive } = agents.memory;
    const isWalking = (agent: number): boolean => drive[agent] > 0;
    const walker = groups.find(({ members }) => members.some(isWalking))?.members.find(isWalking);
    if (this.#options.spread === 0 || walker === undefined || agents.size < MIN_GROUP) {
      return { congestion: agents.size < MIN_GROUP ? undefined : last.congestion, measured: last.measured };
    }
    if ((agents.step - last.measured) * agents.paceOf(walker) < MEASURE_EVERY) return last;
    this.#meter ??= new CongestionMeter(this.#map.terrain.lattice, this.#options.spread);
    return {
      congestion: this.#meter.measure(
        agents.crowd,
        flowX,
        flowY,
        last.congestion,
        groups.every(({ goals }) => goals === groups[0].goals),
      ),
      measured: agents.step,
    };
  }

  #denseOf(congestion: Congestion | undefined): Int32Array | undefined {
    if (!congestion) return undefined;
    if (this.#dense?.of !== congestion) {
      const values = new Int32Array(this.#map.terrain.lattice.size);
      for (let at = 0; at < congestion.cells.length; at++) values[congestion.cells[at]] = congestion.values[at];
      this.#dense = { of: congestion, values };
    }
    return this.#dense.values;
  }
}

import type { Entity, Id } from '../../core/types/entities.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Frame } from '../../core/types/frames.ts';
import { type Effect, type Plan, patchesOf } from './plan.ts';
import { Planner } from './planner.ts';
import type { Role, Roles } from './roles.ts';
import type { Patch } from './terrain.ts';

/** What one entity has laid on the grid, and what that came from. */
interface Footprint {
  readonly body: Pick<Entity, 'shape' | 'position' | 'angle'>;
  readonly effects: readonly Effect[];
  readonly patches: readonly Patch[];
}

function stillFits({ body, effects }: Footprint, { shape, position, angle }: Entity, now: readonly Effect[]): boolean {
  if (shape !== body.shape || angle !== body.angle) return false;
  if (position.x !== body.position.x || position.y !== body.position.y || now.length !== effects.length) return false;
  return now.every(({ cost, range }, index) => cost === effects[index].cost && range === effects[index].range);
}

/** Keeps a flow field in step with the entities of one world. */
export class Tracker {
  readonly #planner: Planner;
  readonly #roles: readonly Role[];
  /** Every layer that has a role. */
  readonly #filter: { readonly mask: number };
  readonly #footprints = new Map<Id, Footprint>();

  constructor(plan: Plan, { roles, fixedGoals }: Roles) {
    this.#roles = roles;
    this.#filter = { mask: roles.reduce((all, { mask }) => all | mask, 0) };
    this.#planner = new Planner(plan);
    this.#planner.terrain.add(fixedGoals);
  }

  /** The field of a frame, or undefined if it is that of the last frame followed. */
  follow(frame: Frame, consecutive: boolean): FlowField | undefined {
    if (consecutive) {
      const { added, changed, removed } = frame.changes(this.#filter);
      for (const { id } of removed) this.#lift(id);
      for (const entity of added) this.#lay(entity);
      for (const entity of changed) this.#lay(entity);
    } else {
      const entities = frame.entities(this.#filter);
      const present = new Set(entities.map(({ id }) => id));
      for (const id of this.#footprints.keys()) if (!present.has(id)) this.#lift(id);
      for (const entity of entities) this.#lay(entity);
    }
    // Those that are followed by id may be in any layer, so the filter can miss them.
    for (const { id } of this.#roles) {
      if (id === undefined) continue;
      const entity = frame.get(id);
      if (entity === undefined) this.#lift(id);
      else this.#lay(entity);
    }
    return this.#planner.nextField();
  }

  #lift(id: Id): void {
    this.#planner.terrain.remove(this.#footprints.get(id)?.patches ?? []);
    this.#footprints.delete(id);
  }

  #lay(entity: Entity): void {
    const { id, layer, shape, position, angle } = entity;
    const effects: Effect[] = [];
    for (const role of this.#roles)
      if ((role.mask & layer) !== 0 || role.id === id) effects.push(role.effectOf(entity));
    const known = this.#footprints.get(id);
    if (known !== undefined && stillFits(known, entity, effects)) return;
    const { terrain } = this.#planner;
    const patches: Patch[] = [];
    for (const effect of effects) {
      for (const patch of patchesOf(entity, 'entity', effect, terrain.lattice)) patches.push(patch);
    }
    this.#lift(id);
    terrain.add(patches);
    this.#footprints.set(id, { body: { shape, position, angle }, effects, patches });
  }
}

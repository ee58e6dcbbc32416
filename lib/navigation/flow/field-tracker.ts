import type { Entity, Id } from '../../core/types/entities.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Frame } from '../../core/types/frames.ts';
import type { Stamp } from './cost-field.ts';
import type { CostRule, CostRules } from './cost-rules.ts';
import { type Effect, type FieldSettings, stampsOf } from './field-settings.ts';
import { IncrementalField } from './incremental-field.ts';

/** The stamps of one entity, and the body and effects that they were made from. */
interface Footprint {
  readonly body: Pick<Entity, 'shape' | 'position' | 'angle'>;
  readonly effects: readonly Effect[];
  readonly stamps: readonly Stamp[];
}

function isCurrent({ body, effects }: Footprint, { shape, position, angle }: Entity, now: readonly Effect[]): boolean {
  if (shape !== body.shape || angle !== body.angle) return false;
  if (position.x !== body.position.x || position.y !== body.position.y || now.length !== effects.length) return false;
  return now.every(({ cost, range }, index) => cost === effects[index].cost && range === effects[index].range);
}

/** Keeps a flow field in step with the entities of one world. */
export class FieldTracker {
  readonly #field: IncrementalField;
  readonly #rules: readonly CostRule[];
  /** Every layer that some rule applies to. */
  readonly #filter: { readonly mask: number };
  readonly #footprints = new Map<Id, Footprint>();
  /** What the frame being followed has overwritten, in order. */
  #replaced: [Id, Footprint | undefined][] = [];
  #undone = false;

  constructor(settings: FieldSettings, { rules, fixedGoals }: CostRules) {
    this.#rules = rules;
    this.#filter = { mask: rules.reduce((all, { mask }) => all | mask, 0) };
    this.#field = new IncrementalField(settings);
    this.#field.costField.add(fixedGoals);
  }

  /**
   * The field of a frame, or undefined if it is that of the last frame followed and not undone. `onUndo` is given a
   * function that takes the frame back.
   */
  follow(frame: Frame, consecutive: boolean, onUndo?: (undo: () => void) => void): FlowField | undefined {
    // The frame is to be compared with the field that a rollback returned to.
    if (this.#undone) this.#field.nextField();
    this.#undone = false;
    if (consecutive) {
      const { added, changed, removed } = frame.changes(this.#filter);
      for (const { id } of removed) this.#unstamp(id);
      for (const entity of added) this.#stamp(entity);
      for (const entity of changed) this.#stamp(entity);
    } else {
      const entities = frame.entities(this.#filter);
      const present = new Set(entities.map(({ id }) => id));
      for (const id of this.#footprints.keys()) if (!present.has(id)) this.#unstamp(id);
      for (const entity of entities) this.#stamp(entity);
    }
    // Those that are followed by id may be in any layer, so the filter can miss them.
    for (const { id } of this.#rules) {
      if (id === undefined) continue;
      const entity = frame.get(id);
      if (entity === undefined) this.#unstamp(id);
      else this.#stamp(entity);
    }
    const replaced = this.#replaced;
    this.#replaced = [];
    if (replaced.length > 0) onUndo?.(() => this.#undo(replaced));
    return this.#field.nextField();
  }

  #undo(replaced: [Id, Footprint | undefined][]): void {
    for (const [id, footprint] of replaced.reverse()) this.#put(id, footprint);
    this.#undone = true;
  }

  #put(id: Id, footprint: Footprint | undefined): void {
    const { costField } = this.#field;
    costField.remove(this.#footprints.get(id)?.stamps ?? []);
    costField.add(footprint?.stamps ?? []);
    if (footprint) this.#footprints.set(id, footprint);
    else this.#footprints.delete(id);
  }

  #unstamp(id: Id): void {
    if (!this.#footprints.has(id)) return;
    this.#replaced.push([id, this.#footprints.get(id)]);
    this.#put(id, undefined);
  }

  #stamp(entity: Entity): void {
    const { id, layer, shape, position, angle } = entity;
    const effects: Effect[] = [];
    for (const rule of this.#rules)
      if ((rule.mask & layer) !== 0 || rule.id === id) effects.push(rule.effectOf(entity));
    const known = this.#footprints.get(id);
    if (known !== undefined && isCurrent(known, entity, effects)) return;
    const { costField } = this.#field;
    const stamps: Stamp[] = [];
    for (const effect of effects) {
      for (const stamp of stampsOf(entity, 'entity', effect, costField.lattice)) stamps.push(stamp);
    }
    this.#replaced.push([id, known]);
    this.#put(id, { body: { shape, position, angle }, effects, stamps });
  }
}

import type { Draft } from 'immer';
import { extended } from '../../core/hidden-classes.ts';
import { isObject } from '../../core/input/check.ts';
import type { BodyIn, ColumnsIn, Dimension, SectorIn } from '../../core/types/dimensions.ts';
import type {
  AddUpdate,
  BodyCast,
  Cast,
  EditUpdate,
  Id,
  MoveUpdate,
  PartUpdate,
  PutUpdate,
  RemoveUpdate,
  SetUpdate,
  Uninferred,
} from '../../core/types/entities.ts';

/** `data` stands apart so that D is inferred from it, and is `never`, which fits any world, where there is none. */
type FieldsOf<U, D> = Omit<U, 'op' | 'id' | 'data'> & { readonly data?: D };

/** Builds updates. They are plain objects; these only spare you `as const` inside `map`. */
export interface Ops<N extends Dimension = 2> {
  add<D = never>(id: Id, fields: FieldsOf<PartUpdate<never, N>, D>): PartUpdate<D, N>;
  add<D = never>(id: Id, fields: FieldsOf<AddUpdate<never, N>, D>): AddUpdate<D, N>;
  set<D = never>(id: Id, fields: FieldsOf<SetUpdate<never, N>, D>): SetUpdate<D, N>;
  put<D = never>(id: Id, fields: FieldsOf<PartUpdate<never, N>, D>): PartUpdate<D, N>;
  put<D = never>(id: Id, fields: FieldsOf<PutUpdate<never, N>, D>): PutUpdate<D, N>;
  edit<D>(id: Id, recipe: (data: Draft<D>) => void): EditUpdate<D>;
  remove(id: Id): RemoveUpdate;
  move(ids: ArrayLike<Id>, columns: ColumnsIn<N> & { readonly teleport?: boolean }): MoveUpdate<N>;
  cast<C = unknown>(
    id: Id,
    body: BodyIn<N>,
    options?: Omit<BodyCast<N>, 'op' | 'id' | 'body' | 'data'> & { readonly data?: Uninferred<C> },
  ): BodyCast<N>;
  cast<C = unknown>(
    id: Id,
    sector: SectorIn<N>,
    options?: Omit<Cast<N>, 'op' | 'id' | 'sector' | 'data'> & { readonly data?: Uninferred<C> },
  ): Cast<N>;
}

/** The same functions serve both dimensions; each entry point gives them its types. */
export const untypedOps: Record<keyof Ops, (...values: never[]) => object> = {
  add: (id: Id, fields: object) => extended(fields, { op: 'add', id }),
  set: (id: Id, fields: object) => extended(fields, { op: 'set', id }),
  put: (id: Id, fields: object) => extended(fields, { op: 'put', id }),
  edit: (id: Id, recipe: unknown) => ({ op: 'edit', id, recipe }),
  remove: (id: Id) => ({ op: 'remove', id }),
  move: (ids: unknown, columns: object) => extended(columns, { op: 'move', ids }),
  cast: (id: Id, area: unknown, options?: object) =>
    extended(
      options,
      isObject(area) && 'shape' in area ? { op: 'cast', id, body: area } : { op: 'cast', id, sector: area },
    ),
};

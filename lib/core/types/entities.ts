// What goes into a world.
import type { Draft } from 'immer';
import type { BodyIn, ColumnsIn, Dimension, PoseIn, SectorIn, ShapeIn, SightIn, VecIn } from './dimensions.ts';

/** Names an entity or a cast. 1 and '1' are different ids. Ids are ordered numbers first, then strings. */
export type Id = string | number;

/** What an entity has beside its body. */
export interface Properties<D> {
  /** The layers that it is in, as 32 bits. Default 1. */
  readonly layer: number;
  /** The layers that it can touch; two entities touch only if each admits the other. Default: all. */
  readonly mask: number;
  /** Yours. Held by reference, so change it by `set` or `edit`. */
  readonly data: D;
  /** Whether it gets contacts along its whole step, not just at the end. Default false. */
  readonly continuous: boolean;
}

/** Fixes an entity to a parent, at a pose in the parent's own coordinates. What is left out of the pose is zero. */
export type Attach<N extends Dimension = 2> = { readonly to: Id } & Partial<PoseIn<N>>;

/** A body in a world, as it was at one tick. It never changes. */
export type Entity<D = unknown, N extends Dimension = 2> = {
  readonly id: Id;
  readonly shape: ShapeIn<N>;
  /** The tick that added it. With `id`, it tells an entity from an earlier one of the same name. */
  readonly addedAt: number;
  /** Only on an attached entity. Its own pose is still in the world's coordinates. */
  readonly attach?: { readonly to: Id } & PoseIn<N>;
  /** Only on an attached entity: the ancestor that is attached to nothing. */
  readonly root?: Id;
  /** Only where it has been set. */
  readonly sweepTurns?: true;
} & PoseIn<N> &
  Properties<D>;

type Turning = {
  /** If it is continuous, it turns the short way during its sweep. Default false. */
  readonly sweepTurns?: boolean;
};

type Firing<N extends Dimension> = {
  /** In the tick that adds it, it is swept from this position, as a bullet is from the muzzle. */
  readonly sweptFrom?: VecIn<N>;
};

type Attaching<N extends Dimension> = {
  /** Attaches it, and null detaches it. A pose that is given too must be the very one where this puts it. */
  readonly attach?: Attach<N> | null;
};

type Part<N extends Dimension> = { readonly shape: ShapeIn<N>; readonly attach: Attach<N> };

/** An entity to add. */
export type NewEntity<D = unknown, N extends Dimension = 2> = { readonly id: Id } & BodyIn<N> &
  Partial<Properties<D>> &
  Turning;

/** An attached entity to add. Its parent places it. */
export type NewPart<D = unknown, N extends Dimension = 2> = { readonly id: Id } & Part<N> & Partial<Properties<D>>;

type Teleport = {
  /** The entity jumps: it is neither swept nor interpolated along this move. */
  readonly teleport?: boolean;
};

/** `data` sits beside `op`, so that the compiler infers D from updates of this kind alone and not from a cast's. */
type Write<Op, D> = { readonly op: Op; readonly id: Id; readonly data?: D } & Partial<Omit<Properties<never>, 'data'>> &
  Turning;

/** Adds an entity under an id that is free. */
export type AddUpdate<D = unknown, N extends Dimension = 2> = Write<'add', D> & BodyIn<N> & Attaching<N> & Firing<N>;

/** Changes the given fields of an entity. `data` is replaced whole. */
export type SetUpdate<D = unknown, N extends Dimension = 2> = Write<'set', D> &
  Partial<BodyIn<N>> &
  Attaching<N> &
  Teleport;

/** Adds an entity if it is absent, else sets the given fields. */
export type PutUpdate<D = unknown, N extends Dimension = 2> = Write<'put', D> &
  BodyIn<N> &
  Attaching<N> &
  Firing<N> &
  Teleport;

/** Adds or puts an attached entity. Its parent places it. */
export type PartUpdate<D = unknown, N extends Dimension = 2> = (Write<'add', D> | Write<'put', D>) & Part<N> & Teleport;

/** Changes an entity's `data` through an immer draft, so that two edits in one tick both count. */
export interface EditUpdate<D = unknown> {
  readonly op: 'edit';
  readonly id: Id;
  // Typed as a method, so that an edit for one member of a union fits a world of the whole union.
  readonly recipe: { method(data: Draft<D>): void }['method'];
}

/** Removes an entity, if it is there. */
export interface RemoveUpdate {
  readonly op: 'remove';
  readonly id: Id;
}

/** Moves many entities from arrays, a row an id. One bad row rejects the whole update. */
export type MoveUpdate<N extends Dimension = 2> = { readonly op: 'move'; readonly ids: ArrayLike<Id> } & ColumnsIn<N> &
  Teleport;

/** Casts a sector once the tick's other updates have applied. */
export type Cast<N extends Dimension = 2> = {
  readonly op: 'cast';
  /** Names the cast, not an entity. */
  readonly id: Id;
  readonly sector: SectorIn<N>;
  /** The sector is in this entity's own coordinates, and leaves out the entity's whole family. */
  readonly anchor?: Id;
  /** The layers that can be hit. */
  readonly mask?: number;
  /** Keeps only the nearest hit among a root and its parts. Default false. */
  readonly oncePerRoot?: boolean;
  /** Leaves out these entities, and all that is attached to them. */
  readonly exclude?: Id | readonly Id[];
  /** Hits targets where they were at this tick, which may be fractional. It is clamped to the history kept. */
  readonly at?: number;
  /** Yours, such as the skill's damage. `op.cast<C>` and `sectorHits<C>` give it a type. */
  readonly data?: unknown;
} & SightIn<N>;

/** Casts a body. Distance and sight are from its position. */
export type BodyCast<N extends Dimension = 2> = Omit<Cast<N>, 'sector'> & { readonly body: BodyIn<N> };

/** A cast as a frame tells it. That of a body has the `body`, and the full circle that holds it as its `sector`. */
export type AcceptedCast<N extends Dimension = 2> = Cast<N> & { readonly body?: BodyIn<N> };

/** An update that is plain data: anything but an edit. */
export type PlainUpdate<D = unknown, N extends Dimension = 2> =
  AddUpdate<D, N> | SetUpdate<D, N> | PutUpdate<D, N> | RemoveUpdate | MoveUpdate<N> | Cast<N>;

/** One change to a world, or a cast. */
export type Update<D = unknown, N extends Dimension = 2> = PlainUpdate<D, N> | EditUpdate<D>;

/** Anything that a world takes: an update, or a short form of one that the world completes. */
export type Input<D = unknown, N extends Dimension = 2> = Update<D, N> | PartUpdate<D, N> | BodyCast<N>;

/** An update that was dropped, and why. */
export interface Rejection {
  /** The very object that was sent. */
  readonly update: unknown;
  readonly code: 'invalid' | 'duplicate-id' | 'unknown-id' | 'recipe-failed';
  /** Names the id and the field. */
  readonly reason: string;
}

/** Narrows a query. An entity must pass all that is given. */
export interface Filter<D = unknown, N extends Dimension = 2> {
  /** Keeps entities in any of these layers. */
  readonly mask?: number;
  /** Leaves out these entities, and all that is attached to them. */
  readonly exclude?: Id | readonly Id[];
  readonly where?: (entity: Entity<D, N>) => boolean;
}

/** A filter whose `where` may be a type guard, which proves that an entity is an E. */
export interface GuardFilter<D, N extends Dimension, E> extends Omit<Filter<D, N>, 'where'> {
  readonly where?: Filter<D, N>['where'] | ((entity: Entity<D, N>) => entity is Extract<E, Entity<D, N>>);
}

/** T, in a place from which the compiler must not infer it. This is `NoInfer`, for TypeScript before 5.4. */
export type Uninferred<T> = [T][T extends unknown ? 0 : never];

/** What a guard proved of a query's results. Nothing, for the library's own classes, which serve both dimensions. */
export type Proved<E, N extends Dimension> = Dimension extends N ? unknown : Uninferred<E>;

/** Ties a sector or a body to an entity. */
export interface Anchored {
  /** The sector or body is in this entity's own coordinates, and leaves out the entity's whole family. */
  readonly anchor?: Id;
}

export type AnyEntity = Entity<unknown, Dimension>;

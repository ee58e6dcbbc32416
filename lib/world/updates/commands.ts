// Updates once they are checked and copied, and the way back from there to plain data.
import { type Fields, readBits, readChoice, readFlag, refuse } from '../../core/input/check.ts';
import { readId } from '../../core/order.ts';
import { circleAbout, plainBody, readPlaced } from '../../core/placed.ts';
import { ORIENTATION, POSITION, type PreparedShape, type Space } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Cast, Id } from '../../core/types/entities.ts';
import { readFilter } from '../store/filter.ts';
import type { IdList } from '../store/slot-table.ts';
import { type Joint, readJoint } from './attach.ts';
import { withoutDrafts } from './edit.ts';
import { type Move, readMove } from './move.ts';

/** All of an add, set or put but its id and pose. What the update left out is undefined. */
export interface Write {
  readonly op: 'add' | 'set' | 'put';
  readonly prepared?: PreparedShape;
  readonly layer?: number;
  readonly mask?: number;
  readonly data?: unknown;
  readonly continuous?: boolean;
  readonly teleport?: boolean;
  readonly sweepTurns?: boolean;
  readonly sweptFrom?: Float64Array;
  /** Null detaches. */
  readonly joint?: Joint | null;
  /** Once a part has been added or put: where its joint placed it. */
  readonly placed?: Float64Array;
}

export interface Edit {
  readonly op: 'edit';
  readonly recipe: (data: unknown) => unknown;
}

export type Command = Write | Move | Edit | Cast<Dimension> | { readonly op: 'remove' };

const OPS = ['add', 'set', 'put', 'edit', 'remove', 'move', 'cast'] as const;

function optional<T>(value: unknown, name: string, read: (value: unknown, name: string) => T): T | undefined {
  return value === undefined ? undefined : read(value, name);
}

/** Without the fields that are undefined, so that it equals its own JSON. */
function defined<T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept as T;
}

function readSweptFrom(space: Space, op: Write['op'], value: unknown): Float64Array {
  if (op === 'set') throw new TypeError('sweptFrom is for an add; a set is swept from where the entity was');
  const position = new Float64Array(space.dimension);
  space.readPosition(value, 'sweptFrom', position, 0);
  return position;
}

function readWrite(space: Space, op: Write['op'], update: Fields): Write {
  const { attach } = update;
  return {
    op,
    prepared: update.shape === undefined ? undefined : space.prepare(update.shape),
    layer: optional(update.layer, 'layer', readBits),
    mask: optional(update.mask, 'mask', readBits),
    data: withoutDrafts(update.data),
    continuous: optional(update.continuous, 'continuous', readFlag),
    teleport: optional(update.teleport, 'teleport', readFlag),
    sweepTurns: optional(update.sweepTurns, 'sweepTurns', readFlag),
    sweptFrom: update.sweptFrom === undefined ? undefined : readSweptFrom(space, op, update.sweptFrom),
    joint: attach === undefined || attach === null ? attach : readJoint(space, attach),
  };
}

/** Any number will do, however far off, since it is clamped. */
function readTime(value: unknown): number {
  return typeof value === 'number' && !Number.isNaN(value) ? value + 0 : refuse('at', 'a tick', value);
}

export function readCast(space: Space, update: Fields): Cast<Dimension> {
  const id = readId(update.id, 'id');
  const body = update.body === undefined ? undefined : readPlaced(space, update.body, 'body');
  const sector = body ? circleAbout(space, body) : space.readSector(update.sector);
  if (update.where !== undefined) throw new TypeError('where cannot be recorded, so a cast has none; filter its hits');
  const { mask, exclude, anchor, blockedBy, cover } = readFilter(space, update);
  const cast: Record<string, unknown> = { op: 'cast', id, sector };
  if (body) cast.body = plainBody(space, body);
  if (anchor !== undefined) cast.anchor = anchor;
  if (update.mask !== undefined) cast.mask = mask;
  if (update.exclude !== undefined) cast.exclude = Array.isArray(update.exclude) ? exclude : exclude[0];
  if (blockedBy !== undefined) cast.blockedBy = blockedBy;
  if (update.cover !== undefined) cast.cover = cover;
  if (update.oncePerRoot !== undefined) cast.oncePerRoot = readFlag(update.oncePerRoot, 'oncePerRoot');
  if (update.at !== undefined) cast.at = readTime(update.at);
  if (update.data !== undefined) cast.data = withoutDrafts(update.data);
  return cast as unknown as Cast<Dimension>;
}

/** Checks and copies all of an update but an entity's id and pose. */
export function readCommand(space: Space, update: Fields, earlierIds?: IdList, sparePoses?: Float64Array): Command {
  const op = readChoice(update.op, 'op', OPS);
  switch (op) {
    case 'move':
      return readMove(space, update, earlierIds, sparePoses);
    case 'cast':
      return readCast(space, update);
    case 'remove':
      return { op };
    case 'edit':
      if (typeof update.recipe !== 'function') refuse('recipe', 'a function', update.recipe);
      return { op, recipe: update.recipe as Edit['recipe'] };
    default:
      return readWrite(space, op, update);
  }
}

export function plainWrite(space: Space, write: Write, id: Id, given: object): object {
  const { op, prepared, joint, placed, sweptFrom, ...rest } = write;
  const pose = placed ? space.writePose(placed, 0, POSITION | ORIENTATION) : given;
  const start = sweptFrom && space.writePose(sweptFrom, 0, POSITION).position;
  return defined({
    op,
    id,
    shape: prepared?.shape,
    ...pose,
    ...rest,
    attach: joint === null ? null : joint?.attach,
    sweptFrom: start,
  });
}

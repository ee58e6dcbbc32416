// A saved world: its state, its queue, and a check over both. docs/session-format.md describes it for users.
import { extended } from '../core/hidden-classes.ts';
import { type Fields, isObject, messageOf, readCount, readObject, refuse } from '../core/input/check.ts';
import type { Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import { Engine } from '../world/engine.ts';
import { parentsFirst } from '../world/updates/parents-first.ts';
import { ENTRY_POINTS } from './entry-points.ts';
import { EntityHash } from './hash.ts';
import { checkOf } from './mixer.ts';
import { engineFrom, enqueueWritten } from './read-state.ts';
import { StateWriter } from './write-state.ts';

const FORMAT = 'rx-spatial-save';
const VERSION = 1;

/** What `world.save()` gives, and `createWorld({ from })` takes. It is plain JSON, with more fields than these. */
export interface SavedWorld<D = unknown, N extends Dimension = 2> {
  readonly format: 'rx-spatial-save';
  readonly version: number;
  readonly dimension: N;
  readonly tick: number;
  readonly history: number;
  /** The hash of the entities at that tick, as a session has it. Peers compare it to find a divergence. */
  readonly hash: string;
  /** As they were at the oldest tick kept. To read the saved tick, make a world from the save. */
  readonly entities: readonly { readonly id: string | number; readonly data?: D }[];
}

/** Each edit as the set of its result, or undefined if it fails. A scratch world finds out, since order matters. */
function withEditsApplied(engine: Engine, queue: readonly (Fields | undefined)[]): readonly (Fields | undefined)[] {
  if (!queue.some((update) => update?.op === 'edit')) return queue;
  const scratch = new Engine(engine.store.space, 0, 0);
  const entities = parentsFirst(engine.frame.entities());
  scratch.enqueue(entities.map((entity) => extended(entity, { op: 'add' })));
  scratch.step();
  scratch.enqueue(queue.filter((update) => update !== undefined));
  const frame = scratch.step();
  const rejected = new Set(frame.rejected.map(({ update }) => update));
  const results = frame.backing().batch.accepted().values();
  return queue.map((update) => {
    const result = update === undefined || rejected.has(update) ? undefined : results.next().value;
    return update?.op === 'edit' ? result : update;
  });
}

export function saveOf(engine: Engine): SavedWorld<unknown, Dimension> {
  const { frame } = engine;
  const { dimension, tick, history } = frame;
  const { updates, reactions } = engine.queued();
  const writer = new StateWriter('save');
  const state = writer.state(frame);
  const queue = writer.rows({ updates: withEditsApplied(engine, updates), reactions }, engine.store, tick + 1);
  const hash = new EntityHash().of(frame);
  const save = { format: FORMAT, version: VERSION, dimension, tick, history, ...state, queue, hash };
  // The copy shares nothing with the world, and has no undefined fields.
  return JSON.parse(JSON.stringify({ ...save, check: checkOf(save) }));
}

/** Throws unless a value is a whole save that this release and this space can open. */
export function readSave(space: Space, value: unknown): Fields {
  if (typeof value === 'string') throw new TypeError('from must be a save, not its text; give it to JSON.parse first');
  if (!isObject(value)) refuse('from', 'what world.save() gave', value);
  if (value.format !== FORMAT) refuse('from.format', `"${FORMAT}", as in what world.save() gave`, value.format);
  const { version, dimension, check } = value;
  if (typeof version === 'number' && version > VERSION) {
    throw new RangeError(
      `The save has version ${version}, and this release reads up to ${VERSION}; upgrade rx-spatial`,
    );
  }
  if (check !== checkOf({ ...value, check: undefined })) {
    throw new TypeError('The save has been edited or cut off: its check does not match its contents');
  }
  if (dimension !== space.dimension) {
    const entryPoint = ENTRY_POINTS[dimension as Dimension];
    throw new TypeError(`The save is ${dimension}D, not ${space.dimension}D; open it with '${entryPoint}'`);
  }
  return value;
}

/** Given a `history`, the world keeps that and not the save's. */
export function engineFromSave(space: Space, save: Fields, history: number | undefined): Engine {
  try {
    const engine = engineFrom(space, save, readCount(save.tick, 'tick'), readCount(save.history, 'history'), history);
    if (new EntityHash().of(engine.frame) !== save.hash) throw new TypeError('its hash does not match its entities');
    enqueueWritten(engine, readObject(save.queue, 'queue'));
    return engine;
  } catch (error) {
    throw new TypeError(`The save cannot be opened: ${messageOf(error)}`, { cause: error });
  }
}

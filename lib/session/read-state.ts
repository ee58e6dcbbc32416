// Brings back the world that write-state.ts describes.
import { extended } from '../core/hidden-classes.ts';
import { type Fields, readArray, readCount, readObject, refuse } from '../core/input/check.ts';
import { readId } from '../core/order.ts';
import type { Space } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { Engine } from '../world/engine.ts';
import type { WorldFrame } from '../world/frame.ts';
import { parentsFirst } from '../world/updates/parents-first.ts';
import { withShapes } from './shared-shapes.ts';

/** Updates that were accepted when they were written must be so again. */
function accepted(frame: WorldFrame, mayFail: (update: unknown) => boolean = () => false): WorldFrame {
  const rejection = frame.rejected.find(({ update }) => !mayFail(update));
  if (rejection) throw new TypeError(`tick ${frame.tick} has a bad update: ${rejection.reason}`);
  return frame;
}

/** Queues updates as they are written. The first `reactions` of them count as left by the last frame's subscribers. */
export function enqueueWritten(engine: Engine, { updates, reactions = 0 }: Fields): void {
  const resolved = withShapes(readArray(updates, 'updates'), engine.store);
  const count = readCount(reactions, 'reactions');
  engine.enqueue(resolved.slice(0, count));
  engine.keepReactions();
  engine.enqueue(resolved.slice(count));
}

export function stepWritten(engine: Engine, fields: Fields): WorldFrame {
  enqueueWritten(engine, fields);
  // A save keeps a reaction that is a cast even if its anchor was missing.
  return accepted(engine.step(), (update) => Boolean(fields.reactions) && (update as Fields | null)?.op === 'cast');
}

function stepFirst(engine: Engine, { entities, casts }: Fields, tick: number): WorldFrame {
  const ages = new Map<Id, number>();
  for (const value of parentsFirst(withShapes(readArray(entities ?? [], 'entities'), engine.store))) {
    const entity = readObject(value, 'each of entities');
    const addedAt = readCount(entity.addedAt ?? tick, 'addedAt');
    if (addedAt > tick) refuse('addedAt', `at most the tick of the entities, ${tick}`, addedAt);
    ages.set(readId(entity.id, 'the id of an entity'), addedAt);
    engine.enqueue(extended(entity, { op: 'add' }));
  }
  for (const cast of readArray(casts ?? [], 'casts')) {
    engine.enqueue(extended(readObject(cast, 'each of casts'), { op: 'cast' }));
  }
  return accepted(engine.step(ages));
}

/** An engine in the state that some fields describe. It may keep another `history` than they did. */
export function engineFrom(space: Space, state: Fields, tick: number, history: number, newHistory = history): Engine {
  const past = readArray(state.past ?? [], 'past');
  if (past.length > tick) refuse('past.length', `at most the tick, ${tick}`, past.length);
  const start = tick - past.length;
  const oldest = readCount(state.oldest ?? Math.max(start, tick - history), 'oldest');
  if (oldest > tick) refuse('oldest', `at most the tick, ${tick}`, oldest);
  const engine = new Engine(space, start, newHistory);
  if (state.redoneUntil !== undefined) engine.latestTick = readCount(state.redoneUntil, 'redoneUntil');
  stepFirst(engine, state, start);
  for (const fields of past) stepWritten(engine, readObject(fields, 'each of past'));
  engine.kept.expireBefore(oldest);
  return engine;
}

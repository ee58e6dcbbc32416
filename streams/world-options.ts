import { extended } from '../lib/core/hidden-classes.ts';
import { type Fields, readCount, readObject, refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import type { Rejection } from '../lib/core/types/entities.ts';
import { engineFromSave, readSave } from '../lib/session/save.ts';
import { Engine } from '../lib/world/engine.ts';
import { parentsFirst } from '../lib/world/updates/parents-first.ts';

/** The options of a world, checked. They can start any number of worlds. */
export interface CheckedOptions {
  readonly space: Space;
  readonly save: Fields | undefined;
  /** An `add` for each initial entity. */
  readonly adds: readonly unknown[];
  readonly tick: number;
  readonly history: number;
  readonly onRejected: ((rejection: Rejection) => void) | undefined;
}

export function checkHandler(handler: unknown, name: string): void {
  if (handler !== undefined && typeof handler !== 'function') refuse(name, 'a function', handler);
}

export function readWorldOptions(space: Space, options: unknown = {}): CheckedOptions {
  const given = readObject(options, 'options');
  const save = given.from === undefined ? undefined : readSave(space, given.from);
  if (save && (given.initial !== undefined || given.tick !== undefined)) {
    throw new TypeError('from cannot be given with initial or tick: a save has its own');
  }
  const { initial = [], tick = 0, history = save?.history ?? 1, onRejected } = given;
  const entities = initial as Iterable<object> | null;
  if (typeof entities?.[Symbol.iterator] !== 'function') refuse('initial', 'an array of entities', initial);
  checkHandler(onRejected, 'onRejected');
  return {
    space,
    save,
    adds: parentsFirst([...entities]).map((entity) => extended(entity, { op: 'add' })),
    tick: readCount(tick, 'tick'),
    history: readCount(history, 'history'),
    onRejected: onRejected as CheckedOptions['onRejected'],
  };
}

/** An engine that has made its first frame. */
export function startEngine({ space, save, adds, tick, history }: CheckedOptions): Engine {
  if (save) return engineFromSave(space, save, history);
  const engine = new Engine(space, tick, history);
  engine.enqueue(adds);
  engine.step();
  return engine;
}

/** The default `onRejected`. */
export function warnOnceACode(): (rejection: Rejection) => void {
  const warned = new Set<string>();
  return ({ code, reason }) => {
    if (warned.has(code)) return;
    warned.add(code);
    console.warn('%s', `rx-spatial dropped an update (${reason}). Pass onRejected to hear of every '${code}' one.`);
  };
}

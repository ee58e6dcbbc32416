import {
  defer,
  EMPTY,
  endWith,
  finalize,
  ignoreElements,
  isObservable,
  map,
  merge,
  mergeMap,
  type Observable,
  type OperatorFunction,
  of,
  Subject,
  Subscription,
  takeWhile,
  tap,
} from 'rxjs';
import { extended } from '../lib/core/hidden-classes.ts';
import { readCount, readObject, refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { Input, NewEntity, NewPart, Rejection, Update } from '../lib/core/types/entities.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import { Engine } from '../lib/world/engine.ts';
import { Lease, WorldFrame } from '../lib/world/frame.ts';
import { parentsFirst } from '../lib/world/updates/parents-first.ts';

/** One update, or several in order. */
export type Updates<D = unknown, N extends Dimension = 2> = Update<D, N> | readonly Update<D, N>[];

/** One input, or several in order. */
export type Inputs<D = unknown, N extends Dimension = 2> = Input<D, N> | readonly Input<D, N>[];

/** Options of `createWorld` and `spatialWorld`. */
export interface WorldOptions<D = unknown, N extends Dimension = 2> {
  /** The entities to start with. */
  readonly initial?: Iterable<NewEntity<D, N>>;
  /** The tick to start at. Default 0. */
  readonly tick?: number;
  /** For how many further ticks a frame answers, and how far back it can look. Default 1. */
  readonly history?: number;
  /** Hears of each update that was dropped. The default is a console warning, once a code. */
  readonly onRejected?: (rejection: Rejection) => void;
}

/** The same options, with attached entities among `initial` too, in any order. */
export interface WorldOptionsWithParts<D = unknown, N extends Dimension = 2>
  extends Omit<WorldOptions<D, N>, 'initial'> {
  readonly initial?: Iterable<NewEntity<D, N> | NewPart<D, N>>;
}

/** Options of `world.connect`. */
export interface ConnectOptions {
  /** Hears of an error in either stream. Without it, the error is reported as RxJS reports any unhandled one. */
  readonly onError?: (error: unknown) => void;
}

/** A world of either dimension, whose frames are of type F. */
export interface WorldIn<D, N extends Dimension, F extends FrameIn<D, N>> {
  /** A frame a tick, to every subscriber, in order. It replays nothing. */
  readonly frames$: Observable<F>;
  /** The latest frame. */
  readonly frame: F;
  /** Checks and copies updates for the next tick. It is safe anywhere, in a subscriber too. */
  enqueue(updates: Inputs<D, N>): void;
  /** Advances one tick: the queued updates, then these. It throws inside a subscriber. */
  step(updates?: Inputs<D, N>): F;
  /** Enqueues each update and steps on each tick, until the ticks end, either stream fails, or you unsubscribe. */
  connect(updates$: Observable<Inputs<D, N>>, ticks$: Observable<unknown>, options?: ConnectOptions): Subscription;
  /** Completes `frames$`, ends the connections, and lets go of the entities. Frames that you hold still answer. */
  dispose(): void;
}

type AnyOptions = WorldOptions<unknown, Dimension>;
type AnyWorld = WorldIn<unknown, Dimension, WorldFrame>;

function warnOnceACode(): (rejection: Rejection) => void {
  const warned = new Set<string>();
  return ({ code, reason }) => {
    if (warned.has(code)) return;
    warned.add(code);
    console.warn('%s', `rx-spatial dropped an update (${reason}). Pass onRejected to hear of every '${code}' one.`);
  };
}

const DISPOSED = 'The world is disposed';

/** Outside any world, since a closure would keep one alive. */
function disposed(): string {
  return DISPOSED;
}

/** Checked, and with `initial` as a list, since an iterator can start only one world. */
function readOptions(options: unknown = {}): Required<Omit<AnyOptions, 'onRejected'>> & AnyOptions {
  const { initial = [], tick = 0, history = 1, onRejected }: AnyOptions = readObject(options, 'options');
  if (typeof initial?.[Symbol.iterator] !== 'function') refuse('initial', 'an array of entities', initial);
  checkHandler(onRejected, 'onRejected');
  return { initial: [...initial], tick: readCount(tick, 'tick'), history: readCount(history, 'history'), onRejected };
}

function checkHandler(handler: unknown, name: string): void {
  if (handler !== undefined && typeof handler !== 'function') refuse(name, 'a function', handler);
}

/** `createWorld`, given the space. The entry points add the types. */
export function worldIn(space: Space, options: unknown): AnyWorld {
  const { initial, tick, history, onRejected = warnOnceACode() } = readOptions(options);
  const engine = new Engine(space, tick, history);
  for (const entity of parentsFirst([...initial])) engine.enqueue(extended(entity, { op: 'add' }));
  return runWorld(engine, onRejected);
}

function runWorld(engine: Engine | undefined, onRejected: (rejection: Rejection) => void): AnyWorld {
  const frames = new Subject<WorldFrame>();
  const connections = new Subscription();
  let frame = (engine as Engine).step();
  let stepping = false;

  function reportRejections(): void {
    // As a subscriber, a handler that throws has its error reported and stops nothing.
    for (const rejection of frame.rejected) of(rejection).subscribe((each) => onRejected(each));
  }

  function release(): void {
    frame = new WorldFrame(frame, new Lease(undefined, disposed));
    frames.complete();
  }

  function step(updates?: unknown): WorldFrame {
    if (!engine) throw new Error(DISPOSED);
    if (stepping) throw new Error('step was called during a step, from a subscriber or a recipe; use enqueue there');
    stepping = true;
    try {
      if (updates !== undefined) engine.enqueue(updates);
      frame = engine.step();
      frames.next(frame);
      return frame;
    } finally {
      stepping = false;
      // A dispose from a subscriber waits until the others have had the frame.
      if (!engine) release();
    }
  }

  function enqueue(updates: unknown): void {
    engine?.enqueue(updates);
  }

  function connect(
    updates$: Observable<unknown>,
    ticks$: Observable<unknown>,
    options: ConnectOptions = {},
  ): Subscription {
    if (!engine) throw new Error(DISPOSED);
    if (!isObservable(updates$)) refuse('updates$', 'an Observable', updates$);
    if (!isObservable(ticks$)) refuse('ticks$', 'an Observable, such as interval(33)', ticks$);
    checkHandler(readObject(options, 'options').onError, 'onError');
    const steps$ = ticks$.pipe(
      map(() => engine !== undefined && Boolean(step())),
      endWith(false),
    );
    const connection = merge(updates$.pipe(tap(enqueue), ignoreElements()), steps$)
      .pipe(takeWhile(Boolean))
      .subscribe({ error: options.onError });
    connections.add(connection);
    return connection;
  }

  function dispose(): void {
    if (!engine) return;
    engine = undefined;
    connections.unsubscribe();
    if (!stepping) release();
  }

  reportRejections();
  // As the first subscriber, so that a subscription made in `onRejected` starts with the frame after `world.frame`.
  frames.subscribe(reportRejections);
  return {
    frames$: frames.asObservable(),
    get frame() {
      return frame;
    },
    enqueue,
    step,
    connect,
    dispose,
  };
}

/** `spatialWorld`, given the space. */
export function spatialWorldIn(space: Space, options: unknown): OperatorFunction<unknown, WorldFrame> {
  const checked = readOptions(options);
  return (batches) =>
    defer(() => {
      const world = worldIn(space, checked);
      // A batch that a subscriber sends waits until everyone has had the frame before it. `concatMap` would see to
      // that, but takes stack for each one that waits.
      const waiting: unknown[] = [];
      function* drain(): Generator<WorldFrame> {
        for (; waiting.length > 0; waiting.shift()) yield world.step(waiting[0] as Updates<unknown, Dimension>);
      }
      return batches.pipe(
        mergeMap((batch) => (waiting.push(batch) === 1 ? drain() : EMPTY)),
        finalize(world.dispose),
      );
    });
}

import {
  endWith,
  ignoreElements,
  isObservable,
  map,
  merge,
  type Observable,
  of,
  Subject,
  Subscription,
  takeWhile,
  tap,
} from 'rxjs';
import { readObject, refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { Input, NewEntity, NewPart, Rejection, Update } from '../lib/core/types/entities.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import { type SavedWorld, saveOf } from '../lib/session/save.ts';
import type { Engine } from '../lib/world/engine.ts';
import { Lease, WorldFrame } from '../lib/world/frame.ts';
import { type CheckedOptions, checkHandler, readWorldOptions, startEngine, warnOnceACode } from './world-options.ts';

/** One update, or several in order. */
export type Updates<D = unknown, N extends Dimension = 2> = Update<D, N> | readonly Update<D, N>[];

/** One input, or several in order. */
export type Inputs<D = unknown, N extends Dimension = 2> = Input<D, N> | readonly Input<D, N>[];

/** Options of `createWorld` and `spatialWorld`. */
export interface WorldOptions<D = unknown, N extends Dimension = 2> {
  /** A save to go on from, in the place of `initial` and `tick`. Its `history` is the default. */
  readonly from?: SavedWorld<D, N>;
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
  /**
   * Returns to a frame that has not expired, and gives it. The later frames expire, the queue is put back as that
   * frame's subscribers left it, and the next step is `tick + 1`. It emits nothing, and throws inside a subscriber.
   */
  rollback(tick: number): F;
  /** The entities, the kept history and the queue as plain JSON, for `createWorld({ from })`. */
  save(): SavedWorld<D, N>;
  /** Enqueues each update and steps on each tick, until the ticks end, either stream fails, or you unsubscribe. */
  connect(updates$: Observable<Inputs<D, N>>, ticks$: Observable<unknown>, options?: ConnectOptions): Subscription;
  /** Completes `frames$`, ends the connections, and lets go of the entities. Frames that you hold still answer. */
  dispose(): void;
}

type AnyWorld = WorldIn<unknown, Dimension, WorldFrame>;

const DISPOSED = 'The world is disposed';

/** Outside any world, since a closure would keep one alive. */
function disposed(): string {
  return DISPOSED;
}

function reportRejections({ rejected }: WorldFrame, onRejected: (rejection: Rejection) => void): void {
  // As a subscriber, a handler that throws has its error reported and stops nothing.
  for (const rejection of rejected) of(rejection).subscribe((each) => onRejected(each));
}

/** `createWorld`, given the space. The entry points add the types. */
export function worldIn(space: Space, options: unknown): AnyWorld {
  return runWorld(readWorldOptions(space, options));
}

export function runWorld(options: CheckedOptions): AnyWorld {
  const engine = startEngine(options);
  const onRejected = options.onRejected ?? warnOnceACode();
  // The world that made a save has reported those of its tick.
  if (!options.save) reportRejections(engine.frame, onRejected);
  return worldOf(engine, onRejected);
}

/** Apart from the options, which its closures would keep alive. */
function worldOf(engine: Engine | undefined, onRejected: (rejection: Rejection) => void): AnyWorld {
  const frames = new Subject<WorldFrame>();
  const connections = new Subscription();
  let frame = (engine as Engine).frame;
  let stepping = false;
  let saving = false;

  function release(): void {
    frame = new WorldFrame(frame, new Lease(undefined, disposed));
    frames.complete();
  }

  /** The engine, for a call that changes the tick. */
  function idleEngine(call: string, advice: string): Engine {
    if (!engine) throw new Error(DISPOSED);
    if (stepping || saving)
      throw new Error(`${call} was called during a step, from a subscriber or a recipe; ${advice}`);
    return engine;
  }

  function step(updates?: unknown): WorldFrame {
    const running = idleEngine('step', 'use enqueue there');
    stepping = true;
    try {
      if (updates !== undefined) running.enqueue(updates);
      frame = running.step();
      frames.next(frame);
      running.keepReactions();
      return frame;
    } finally {
      stepping = false;
      // A dispose from a subscriber waits until the others have had the frame.
      if (!engine) release();
    }
  }

  function enqueue(updates: unknown): void {
    if (!saving) engine?.enqueue(updates);
  }

  function rollback(tick: number): WorldFrame {
    frame = idleEngine('rollback', 'call it between steps').rollback(tick);
    return frame;
  }

  function save(): SavedWorld<unknown, Dimension> {
    if (!engine) throw new Error(DISPOSED);
    if (saving) throw new Error('save was called from a recipe');
    // What the subscribers have queued so far is what a rollback to this frame would put back.
    if (stepping) engine.keepReactions();
    // Queued recipes are tried for their results. They run again in their tick, and may enqueue then.
    saving = true;
    try {
      return saveOf(engine);
    } finally {
      saving = false;
    }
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

  // As the first subscriber, so that a subscription made in `onRejected` starts with the frame after `world.frame`.
  frames.subscribe((each) => reportRejections(each, onRejected));
  return {
    frames$: frames.asObservable(),
    get frame() {
      return frame;
    },
    enqueue,
    step,
    rollback,
    save,
    connect,
    dispose,
  };
}

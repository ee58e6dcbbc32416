import {
  concatMap,
  concatWith,
  defer,
  EMPTY,
  filter,
  from,
  isObservable,
  map,
  Observable,
  type ObservableInput,
} from 'rxjs';
import { readObject, refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import { LineSplitter } from '../lib/session/lines.ts';
import { SessionReader } from '../lib/session/reader.ts';
import type { WorldFrame } from '../lib/world/frame.ts';

/** A session's lines: an array, an iterable or a stream of them, or its whole text. */
export type SessionLines = ObservableInput<string> | string;

/** A session's lines, or its file as bytes: whole, or as a stream of chunks that may be cut anywhere. */
export type SessionSource = SessionLines | ObservableInput<Uint8Array> | Uint8Array;

/** Options of `replay`. */
export interface ReplayOptions {
  /**
   * Plays a tick each time that this emits, such as `interval(33)`, and reads no further ahead than that. Ticks that are
   * redone after a rollback come at once, with the next new one. The replay ends when either it or the session does.
   */
  readonly pace?: Observable<unknown>;
}

type Pullable = Iterable<unknown> | AsyncIterable<unknown>;

function readItems(source: ObservableInput<unknown>): Observable<unknown> {
  try {
    return from(source);
  } catch {
    return refuse('lines', 'text, bytes, or an array, iterable or stream of either', source);
  }
}

function unpaced(reader: SessionReader, items$: Observable<unknown>): Observable<WorldFrame> {
  const splitter = new LineSplitter();
  const end$ = defer(() => {
    reader.end();
    return EMPTY;
  });
  return items$.pipe(
    concatMap((item) => splitter.split(item)),
    concatWith(defer(() => splitter.rest())),
    map((line) => reader.read(line)),
    filter((frame) => frame !== undefined),
    concatWith(end$),
  );
}

async function* linesOf(source: Pullable): AsyncGenerator<unknown> {
  const splitter = new LineSplitter();
  for await (const item of source) yield* splitter.split(item);
  yield* splitter.rest();
}

/** RxJS has no backpressure, so this pulls the lines itself. */
function paced(reader: SessionReader, source: Pullable, pace: Observable<unknown>): Observable<WorldFrame> {
  return new Observable((subscriber) => {
    let ticksDue = 0;
    let wake = (): void => {};
    const beats = pace.subscribe({
      next: () => {
        ticksDue++;
        wake();
      },
      error: (error) => subscriber.error(error),
    });
    beats.add(() => wake());
    subscriber.add(beats);

    async function play(): Promise<void> {
      for await (const line of linesOf(source)) {
        if (ticksDue === 0 && !beats.closed) await new Promise<void>((resolve) => (wake = resolve));
        if (ticksDue === 0 || subscriber.closed) return;
        const frame = reader.read(line);
        if (!frame) continue;
        if (!frame.redone) ticksDue--;
        subscriber.next(frame);
      }
      reader.end();
    }
    play().then(
      () => subscriber.complete(),
      (error) => subscriber.error(error),
    );
  });
}

/** `replay`, given the space. The entry points add the types. */
export function replayIn(space: Space, lines: SessionSource, options: ReplayOptions = {}): Observable<WorldFrame> {
  const { pace }: ReplayOptions = readObject(options, 'options');
  const source = typeof lines === 'string' || ArrayBuffer.isView(lines) ? [lines] : lines;
  if (pace === undefined) {
    const items$ = readItems(source);
    return defer(() => unpaced(new SessionReader(space), items$));
  }
  if (!isObservable(pace)) refuse('pace', 'an Observable, such as interval(33)', pace);
  const pullable = readObject(source, 'lines');
  if (!(Symbol.iterator in pullable || Symbol.asyncIterator in pullable)) {
    throw new TypeError('With a pace, lines must be text, an iterable or an async iterable: nothing else can wait');
  }
  return defer(() => paced(new SessionReader(space), source as Pullable, pace));
}

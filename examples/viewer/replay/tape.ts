// Seeking. A session's lines already are its changes, and any frame can be recorded as the header of a new session.
// So a keyframe is such a header, and a seek replays from the one before the tick. It gives a real frame.
import { type Frame, readSessionHeader, record, replay, type SessionHeader } from 'rx-spatial';
import { replay as replaySolids } from 'rx-spatial/3d';
import { type Observable, of, Subject, tap } from 'rxjs';
import { EventLog, indexFrom } from './events.ts';
import type { AnyFrame } from './types.ts';

export interface Keyframe {
  readonly tick: number;
  readonly line: string;
}

/** A session that has been checked to its end, or to its first fault. */
export interface Tape {
  readonly header: SessionHeader;
  readonly first: number;
  readonly last: number;
  /** A line a tick, from `first` on. */
  readonly lines: readonly string[];
  readonly keyframes: readonly Keyframe[];
  readonly events: EventLog;
  /** Why there are no ticks after `last`, if the file has more lines. */
  readonly fault?: unknown;
}

/** The least text between keyframes, in characters, and what a tick counts for beside its text. */
const LEAST_SPAN = 32_000;
const TICK_COST = 100;

/** A large world gets fewer keyframes: the text between two is this many times the length of the first. */
const SPAN_PER_KEYFRAME = 2;

/** How long loading keeps the page busy at a stretch, in milliseconds. */
const SLICE = 40;

function framesOf(lines$: Observable<string>, dimension: 2 | 3): Observable<AnyFrame> {
  return dimension === 3 ? replaySolids(lines$) : replay(lines$);
}

function headerOf(lines: readonly string[]): SessionHeader | undefined {
  try {
    return readSessionHeader(lines[0]);
  } catch {
    // The replay meets the same fault, and knows its line.
    return undefined;
  }
}

/** Adds a keyframe whenever enough text has gone by since the last. */
function keyframer(keyframes: Keyframe[]): (frame: AnyFrame, line: string) => void {
  let span = 0;
  return (frame, line) => {
    const { tick } = frame;
    const latest = keyframes.at(-1);
    if (!latest) keyframes.push({ tick, line });
    else if (span + line.length < Math.max(LEAST_SPAN, SPAN_PER_KEYFRAME * latest.line.length)) {
      span += line.length + TICK_COST;
    } else {
      span = 0;
      // Data that cannot be written again, such as 1e999, costs only this keyframe.
      record()(of(frame as Frame)).subscribe({ next: (header) => keyframes.push({ tick, line: header }), error() {} });
    }
  };
}

/** Replays a session once, without blocking the page. It rejects if not even the first frame can be had. */
export async function loadTape(
  text: string,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Tape> {
  const given = text.split(/\r\n?|\n/);
  const lines = given.filter((line) => line.trim() !== '');
  const header = headerOf(lines);
  const keyframes: Keyframe[] = [];
  const events = new EventLog();
  const addKeyframe = keyframer(keyframes);
  const lines$ = new Subject<string>();
  let [ticks, fault]: [number, unknown] = [0, undefined];
  const reading = framesOf(lines$, header?.dimension ?? 2)
    .pipe(
      tap((frame) => {
        events.read(frame, ticks === 0);
        addKeyframe(frame, lines[ticks++]);
      }),
    )
    .subscribe({ error: (error) => (fault = error) });

  let pauseAt = performance.now() + SLICE;
  for (let index = 0; index < given.length && !reading.closed; index++) {
    lines$.next(given[index]);
    if (performance.now() < pauseAt) continue;
    onProgress?.(index / given.length);
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE;
  }
  lines$.complete();
  if (!header || ticks === 0) throw fault;
  return { header, first: header.tick, last: header.tick + ticks - 1, lines, keyframes, events, fault };
}

/** Gives the frame of any tick of a tape. A frame is good until the next seek. */
export class Playhead {
  readonly #tape: Tape;
  #lines$ = new Subject<string>();
  #frame: AnyFrame | undefined;

  constructor(tape: Tape) {
    this.#tape = tape;
  }

  seek(tick: number): AnyFrame {
    const { keyframes, lines, first, header } = this.#tape;
    // Never the tick's own keyframe: a pass-through shows only in a frame that has one before it.
    const keyframe = keyframes[Math.max(indexFrom(keyframes, tick) - 1, 0)];
    let now = this.#frame?.tick ?? Infinity;
    if (now > tick || now < keyframe.tick) {
      this.#lines$ = new Subject();
      framesOf(this.#lines$, header.dimension).subscribe((frame) => (this.#frame = frame));
      this.#lines$.next(keyframe.line);
      now = keyframe.tick;
    }
    while (now < tick) this.#lines$.next(lines[++now - first]);
    return this.#frame as AnyFrame;
  }
}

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
  /** A line a tick, from `first` on. After a rollback, those of the timeline that survived. */
  readonly lines: readonly string[];
  readonly keyframes: readonly Keyframe[];
  readonly events: EventLog;
  /** How often the world was rolled back. */
  readonly rollbacks: number;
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

function headerOf(line: string): SessionHeader | undefined {
  try {
    return readSessionHeader(line);
  } catch {
    // The replay meets the same fault, and knows its line.
    return undefined;
  }
}

/** The header of a session that starts at a frame. */
function headerFor(frame: AnyFrame): string {
  let [header, fault]: [string?, unknown?] = [];
  record()(of(frame as Frame)).subscribe({ next: (line) => (header = line), error: (error) => (fault = error) });
  if (header === undefined) throw fault;
  return header;
}

/** Lays frames on a tape as they are replayed. A frame of a tick that is there already takes its place, and all later. */
class TapeWriter {
  first = 0;
  rollbacks = 0;
  readonly lines: string[] = [];
  readonly keyframes: Keyframe[] = [];
  events = new EventLog();
  /** For each line, what it costs to replay from the first. */
  readonly #costs: number[] = [];
  #retryAt = 0;

  write(frame: AnyFrame, line: string): void {
    const { tick } = frame;
    const isHeader = this.lines.length === 0;
    const isRedone = !isHeader && tick < this.first + this.lines.length;
    if (isRedone) this.rollbacks++;
    if (isHeader || tick <= this.first) this.#restart(tick);
    else if (isRedone) this.#undo(tick);
    this.events.read(frame, tick === this.first);
    this.lines.push(line);
    const cost = (this.#costs.at(-1) ?? 0) + line.length + TICK_COST;
    this.#costs.push(cost);

    const latest = this.keyframes.at(-1);
    if (isHeader) this.keyframes.push({ tick, line });
    else if (!latest) this.keyframes.push({ tick, line: headerFor(frame) });
    else if (cost - this.#costs[latest.tick - this.first] >= this.#spanAfter(latest)) this.#tryKeyframe(frame, cost);
  }

  #spanAfter({ line }: Keyframe): number {
    return Math.max(LEAST_SPAN, SPAN_PER_KEYFRAME * line.length);
  }

  /** Data that cannot be written again, such as 1e999, costs only this keyframe. */
  #tryKeyframe(frame: AnyFrame, cost: number): void {
    if (cost < this.#retryAt) return;
    try {
      this.keyframes.push({ tick: frame.tick, line: headerFor(frame) });
    } catch {
      this.#retryAt = cost + this.#spanAfter(this.keyframes.at(-1) as Keyframe);
    }
  }

  #restart(tick: number): void {
    this.first = tick;
    this.lines.length = this.keyframes.length = this.#costs.length = 0;
    this.events = new EventLog();
  }

  #undo(tick: number): void {
    this.lines.length = this.#costs.length = tick - this.first;
    this.keyframes.length = indexFrom(this.keyframes, tick);
    this.events.undo(tick);
  }
}

/** Replays a session once, without blocking the page. It rejects if not even the first frame can be had. */
export async function loadTape(
  text: string,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Tape> {
  const given = text.split(/\r\n?|\n/);
  const header = headerOf(given.find((line) => line.trim() !== '') ?? '');
  const writer = new TapeWriter();
  const lines$ = new Subject<string>();
  let [index, fault]: [number, unknown] = [0, undefined];
  const reading = framesOf(lines$, header?.dimension ?? 2)
    .pipe(tap((frame) => writer.write(frame, given[index])))
    .subscribe({ error: (error) => (fault = error) });

  let pauseAt = performance.now() + SLICE;
  for (; index < given.length && !reading.closed; index++) {
    lines$.next(given[index]);
    if (performance.now() < pauseAt) continue;
    onProgress?.(index / given.length);
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE;
  }
  lines$.complete();
  const { first, lines, keyframes, events, rollbacks } = writer;
  if (!header || lines.length === 0) throw fault;
  return { header, first, last: first + lines.length - 1, lines, keyframes, events, rollbacks, fault };
}

/** Gives the frame of any tick of a tape. A frame is good until the next seek. */
export class Playhead {
  readonly #tape: Tape;
  #lines$ = new Subject<string>();
  #frame: AnyFrame | undefined;
  /** The tick of the keyframe that the replay started from. */
  #start = 0;

  constructor(tape: Tape) {
    this.#tape = tape;
  }

  /** The frame can look back as far as `since`, if the frame of a straight replay could. */
  seek(tick: number, since = tick): AnyFrame {
    const { keyframes, lines, first, header } = this.#tape;
    // Never the tick's own keyframe: a pass-through shows only in a frame that has one before it.
    const keyframe = keyframes[Math.max(indexFrom(keyframes, Math.min(tick, Math.floor(since) + 1)) - 1, 0)];
    let now = this.#frame?.tick ?? Infinity;
    if (now > tick || now < keyframe.tick || this.#start > keyframe.tick) {
      this.#lines$ = new Subject();
      framesOf(this.#lines$, header.dimension).subscribe((frame) => (this.#frame = frame));
      this.#lines$.next(keyframe.line);
      now = this.#start = keyframe.tick;
    }
    while (now < tick) this.#lines$.next(lines[++now - first]);
    return this.#frame as AnyFrame;
  }
}

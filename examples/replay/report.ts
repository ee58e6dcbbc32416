// Turns frames into lines of text. It keeps counts and one picture, so its memory does not grow with the session.
import {
  type ContactEvent,
  contacts,
  type FlowField,
  type Frame,
  type Id,
  type SectorHits,
  sectorHits,
} from 'rx-spatial';
import { connect, EMPTY, filter, map, merge, type Observable, tap } from 'rxjs';
import { counted } from '../shared/terminal.ts';
import type { Level } from './level.ts';
import { type AnyFrame, draw } from './picture.ts';

/** The picture is drawn again when the world has grown by this much, so a handful of times in all. */
const REDRAW_GROWTH = 1.1;

/** Quotes a string that could be taken for a number, or for two ids. */
function nameOf(id: Id): string {
  return typeof id === 'number' || /^\p{L}\S*$/u.test(id) ? String(id) : JSON.stringify(id);
}

function lineOf(tick: number, kind: string, text: string): string {
  return `${String(tick).padStart(6)}  ${kind.padEnd(5)}  ${text}`;
}

export class Report {
  readonly #level: Level;
  readonly #counts = { rollbacks: 0, most: 0, casts: 0, hits: 0, begins: 0, ends: 0, fields: 0 };
  #firstTick = Infinity;
  #lastTick = -1;
  #field: FlowField | undefined;
  #picture: { readonly size: number; readonly lines: readonly string[] } = { size: 0, lines: [] };

  constructor(level: Level) {
    this.#level = level;
  }

  /** A line an event. `connect` lets every operator read one run of the replay. */
  events(frames$: Observable<AnyFrame>): Observable<string> {
    const { fields } = this.#level;
    return frames$.pipe(
      connect((shared$) => {
        // The operators serve both dimensions, and nothing that is printed differs between them.
        const flat$ = shared$ as Observable<Frame>;
        return merge(
          flat$.pipe(
            filter(({ tick }) => tick <= this.#lastTick),
            map(({ tick }) => this.#rollbackLine(tick)),
          ),
          fields
            ? flat$.pipe(
                fields,
                map(({ tick, field }) => this.#fieldLine(tick, field)),
              )
            : EMPTY,
          flat$.pipe(
            tap((frame) => this.#note(frame)),
            sectorHits(),
            map((event) => this.#castLine(event)),
          ),
          flat$.pipe(
            contacts(),
            map((event) => this.#contactLine(event)),
          ),
        );
      }),
    );
  }

  summary(): string[] {
    const { rollbacks, most, casts, hits, begins, ends, fields } = this.#counts;
    const [first, last] = [this.#firstTick, this.#lastTick];
    if (last < first) return [];
    return [
      ...this.#picture.lines,
      '',
      `Ticks     ${last - first + 1} (${first} to ${last})`,
      ...(rollbacks > 0 ? [`Rollbacks ${rollbacks}; what they undid is counted too`] : []),
      `Entities  at most ${most}`,
      `Casts     ${casts}, with ${counted(hits, 'hit')}`,
      `Contacts  ${begins} began, ${ends} ended`,
      ...(this.#level.fields ? [`Fields    ${fields}`] : []),
    ];
  }

  #note(frame: AnyFrame): void {
    this.#lastTick = frame.tick;
    this.#firstTick = Math.min(this.#firstTick, frame.tick);
    this.#counts.most = Math.max(this.#counts.most, frame.size);
    if (frame.size > this.#picture.size * REDRAW_GROWTH) {
      this.#picture = { size: frame.size, lines: ['', ...draw(frame, this.#level, this.#field)] };
    }
  }

  #rollbackLine(tick: number): string {
    this.#counts.rollbacks++;
    return lineOf(tick, 'redo', `ticks ${tick} to ${this.#lastTick} are undone`);
  }

  #castLine({ tick, cast, hits }: SectorHits): string {
    this.#counts.casts++;
    this.#counts.hits += hits.length;
    const targets = hits.map(({ entity }) => nameOf(entity.id)).join(', ');
    return lineOf(tick, 'cast', `${nameOf(cast.id)} ${targets ? `hits ${targets}` : 'misses'}`);
  }

  #contactLine(event: ContactEvent): string {
    this.#counts[event.type === 'end' ? 'ends' : 'begins']++;
    const detail = event.type === 'end' ? event.reason : `depth ${event.depth.toFixed(3)}`;
    return lineOf(event.tick, event.type, `${nameOf(event.a.id)} and ${nameOf(event.b.id)} (${detail})`);
  }

  #fieldLine(tick: number, field: FlowField): string {
    this.#counts.fields++;
    this.#field = field;
    const ways = field.distances().filter(Number.isFinite);
    const longest = ways.reduce((most, way) => Math.max(most, way), 0);
    return lineOf(tick, 'field', `a way from ${counted(ways.length, 'cell')}, the longest ${longest.toFixed(1)}`);
  }
}

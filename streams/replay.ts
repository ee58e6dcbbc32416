import { concatMap, concatWith, defer, EMPTY, filter, from, map, type Observable, type ObservableInput } from 'rxjs';
import { refuse } from '../lib/core/input/check.ts';
import type { Space } from '../lib/core/space.ts';
import { SessionReader } from '../lib/session/reader.ts';
import type { WorldFrame } from '../lib/world/frame.ts';

/** A session's lines: an array, an iterable or a stream of them, or its whole text. */
export type SessionLines = ObservableInput<string> | string;

/** An item may hold several whole lines, and may end with its line break. The reader refuses what is no string. */
function linesIn(item: unknown): unknown[] {
  if (typeof item !== 'string') return [item];
  const lines = item.split(/\r\n?|\n/);
  return lines.length > 1 && lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

function readLines(lines: SessionLines): Observable<unknown> {
  try {
    return from(typeof lines === 'string' ? [lines] : lines);
  } catch {
    return refuse('lines', 'a string, or an array, iterable or stream of strings', lines);
  }
}

/** `replay`, given the space. The entry points add the types. */
export function replayIn(space: Space, lines: SessionLines): Observable<WorldFrame> {
  const items$ = readLines(lines);
  return defer(() => {
    const reader = new SessionReader(space);
    const end$ = defer(() => {
      reader.end();
      return EMPTY;
    });
    return items$.pipe(
      concatMap(linesIn),
      map((line) => reader.read(line)),
      filter((frame) => frame !== undefined),
      concatWith(end$),
    );
  });
}

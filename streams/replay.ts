import { concatWith, defer, EMPTY, filter, from, map, type Observable, type ObservableInput } from 'rxjs';
import { SessionReader } from '../lib/session/reader.ts';
import type { WorldFrame } from '../lib/world/frame.ts';
import type { Space } from '../lib/world/space.ts';

/** A session's lines: an array, an iterable or a stream of them, or its whole text. */
export type SessionLines = ObservableInput<string> | string;

/** `replay`, given the space. The entry points add the types. */
export function replayIn(space: Space, lines: SessionLines): Observable<WorldFrame> {
  return defer(() => {
    const reader = new SessionReader(space);
    const end$ = defer(() => {
      reader.end();
      return EMPTY;
    });
    return from(typeof lines === 'string' ? lines.split(/\r\n?|\n/) : lines).pipe(
      map((line) => reader.read(line)),
      filter((frame) => frame !== undefined),
      concatWith(end$),
    );
  });
}

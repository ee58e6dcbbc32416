// Whose cast it is. Only an anchor says so, but a game that works out its own sectors leaves other signs.
import type { AnyEntity, AnyHits, AnyView } from './types.ts';
import { separation } from './vec3.ts';

/** An id is searched for an entity's only this far, in characters. */
const LONGEST_NAME = 200;

/** The entity whose id starts a cast's, as `tower-3` does `tower-3:fan`. Of several, the longest. */
function namedBy(castId: string, view: AnyView): AnyEntity | undefined {
  const ends = Array.from(castId.slice(0, LONGEST_NAME).matchAll(/[^\p{L}\p{N}]|$/gu), ({ index }) => index);
  for (const name of ends.reverse().map((end) => castId.slice(0, end))) {
    const entity = view.get(name) ?? (`${Number(name)}` === name ? view.get(Number(name)) : undefined);
    if (entity) return entity;
  }
  return undefined;
}

/** Of the entities on a cast's origin, one that it excludes, or else the one whose position is nearest. */
function standingOn({ cast, sector: { origin } }: AnyHits, view: AnyView): AnyEntity | undefined {
  const there = view
    .inCircle(origin, 0)
    .sort((a, b) => separation(a.position, origin) - separation(b.position, origin));
  const excluded = [cast.exclude ?? []].flat();
  return there.find(({ id }) => excluded.includes(id)) ?? there[0];
}

export function casterOf(result: AnyHits, view: AnyView): AnyEntity | undefined {
  const { anchor, id } = result.cast;
  if (anchor !== undefined) return view.get(anchor);
  return (typeof id === 'string' ? namedBy(id, view) : undefined) ?? standingOn(result, view);
}

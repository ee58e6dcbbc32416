import type { CastEvent } from './events.ts';
import { tickText } from './inspector.ts';
import type { Tape } from './tape.ts';

/** The tick that a cast asked for. A frame's cast has only the clamped one, so it is read from the cast's line. */
function requestedTick({ tick, index, at }: CastEvent, { lines, first }: Tape): number {
  type Written = { readonly op?: string; readonly at?: number };
  const { updates, casts }: Record<string, Written[] | undefined> = JSON.parse(lines[tick - first].trim());
  return (updates?.filter(({ op }) => op === 'cast') ?? casts)?.[index]?.at ?? at;
}

/** When a cast's targets were taken, and why not when it asked. */
export function timingOf(event: CastEvent, tape: Tape): string {
  const { tick, at, cast } = event;
  const { history, version } = tape.header;
  const judged = `Cast at tick ${tick}, ${at === tick ? 'and not rewound' : `and judged at tick ${tickText(at)}`}.`;
  const requested = requestedTick(event, tape);
  const clamped = (why: string): string =>
    `${judged} It asked for tick ${tickText(requested)}, and was clamped: ${why}.`;
  const isAtLimit = cast.at === tick - history;
  if (requested > at) return clamped('that was still to come');
  if (requested < at && isAtLimit) return clamped(`the world's history is ${history}`);
  // The first format starts without a past, and holds only the clamped tick.
  if (requested < at)
    return clamped(
      version === 1
        ? 'the session holds nothing earlier, so the live verdict may have differed'
        : 'the world had not begun',
    );
  return isAtLimit && version === 1
    ? `${judged} That is the limit of the world's history, ${history}, so it may have been clamped.`
    : judged;
}

// What converts without a fault, yet is probably not what the user meant.
import type { Id } from 'rx-spatial';
import { counted } from '../shared/terminal.ts';
import type { Sample, Samples } from './samples.ts';

/** How many sets of ids that look alike are listed. */
const MAX_LISTED = 5;

/** Without case, accents, spaces, invisible characters, punctuation at the end, or zeros before a number. */
function looksOf(id: Id): string {
  const text = String(id).normalize('NFKD').toUpperCase();
  return text
    .replace(/[\u0300-\u036f]|[\s\p{Cf}]/gu, '')
    .replace(/(?<=[^.,;:!])[.,;:!]+$/, '')
    .replace(/^0+(?=\d+$)/, '');
}

function idsAlike(samples: readonly Sample[]): string[] {
  const firstLines = new Map<Id, number>();
  for (const { id, line } of samples) if (!firstLines.has(id)) firstLines.set(id, line);
  const groups = new Map<string, string[]>();
  for (const [id, line] of firstLines) {
    const group = groups.get(looksOf(id)) ?? [];
    if (group.length < MAX_LISTED) group.push(`${JSON.stringify(id)} (line ${line})`);
    groups.set(looksOf(id), group);
  }
  const alike = [...groups.values()].filter((group) => group.length > 1);
  const listed = alike
    .slice(0, MAX_LISTED)
    .map((group) => `the ids ${group.join(' and ')} look alike, but are separate entities`);
  const more = alike.length - listed.length;
  return more > 0 ? [...listed, `and so for ${counted(more, 'more set')} of ids`] : listed;
}

/** The mean distance from each sample of a track to its next. NaN if no track has two. */
function meanStride(samples: readonly Sample[], track: 'id' | 'time', order: 'id' | 'time'): number {
  const last = new Map<Id, Sample>();
  let [sum, count] = [0, 0];
  for (const sample of samples.toSorted((a, b) => Number(a[order]) - Number(b[order]))) {
    const { x, y } = last.get(sample[track])?.position ?? sample.position;
    sum += Math.hypot(sample.position.x - x, sample.position.y - y);
    count += Number(last.has(sample[track]));
    last.set(sample[track], sample);
  }
  return sum / count;
}

/** Tracks are smooth. With time and id mixed up, each one jumps from person to person. */
function looksSwapped(samples: readonly Sample[]): boolean {
  const couldBe = samples.every(({ id, time }) => Number.isInteger(time) && !Number.isNaN(Number(id)));
  return couldBe && meanStride(samples, 'id', 'time') > 2 * meanStride(samples, 'time', 'id');
}

export function doubtsAbout({ samples, skipped, layout, midnightLine }: Samples): string[] {
  const doubts = idsAlike(samples);
  if (layout.assumed && looksSwapped(samples))
    doubts.push('the tracks jump about, as if id came before time; if it does, give --id 1 --time 2');
  if (midnightLine !== undefined) {
    doubts.push(
      `the clock starts again, as at midnight, so line ${midnightLine} is played after the later times; --start 0:00 takes the times as they are`,
    );
  }
  if (skipped.length > 0)
    doubts.push(`skipped ${counted(skipped.length, 'row')} without a position, the first on line ${skipped[0]}`);
  return doubts;
}

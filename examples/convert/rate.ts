// How many ticks a second play a table at its own speed.
import { counted } from '../shared/terminal.ts';
import type { Sample, Samples } from './samples.ts';

/** How many of the time column's units make a second, and how that is known. */
interface TimeUnit {
  readonly perSecond: number;
  readonly reason: string;
}

const UNITS: readonly (readonly [names: RegExp, perSecond: number, plural: string])[] = [
  [/^(s|secs?|seconds?)$/, 1, 'seconds'],
  [/^(ms|msecs?|millis|milliseconds?)$/, 1e3, 'milliseconds'],
  [/^([uμ]s|[uμ]secs?|micros|microseconds?)$/, 1e6, 'microseconds'],
  [/^(ns|nsecs?|nanos|nanoseconds?)$/, 1e9, 'nanoseconds'],
  [/^(mins?|minutes?)$/, 1 / 60, 'minutes'],
  [/^(h|hrs?|hours?)$/, 1 / 3600, 'hours'],
];
const STATED_RATES = [
  /(\d+(?:[.,]\d+)?)\s*(?:fps|hz|frames?(?: per second|\/s))\b/i,
  /\b(?:fps|frame[ _]?rate)\W+(\d+(?:[.,]\d+)?)/i,
];

/** A gap of this many times an id's usual one is a pause, which a session without `--step` leaves out. */
const PAUSE = 3;

/** The rates that the viewer plays. */
const [SLOWEST, FASTEST] = [0.1, 1000];

/** The unit at the end of a name such as `Time (ms)`, `t/s`, `time_ms` or `timeMs`. */
function unitIn(name: string): TimeUnit | undefined {
  const words = name
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(/\p{L}+/gu);
  const [, perSecond, plural] = UNITS.find(([names]) => names.test(words?.at(-1) ?? '')) ?? [];
  return perSecond === undefined ? undefined : { perSecond, reason: `times are ${plural}` };
}

/** Undefined for frame numbers of which the table gives no rate. */
function timeUnitOf({ samples, inSeconds, layout, preamble }: Samples): TimeUnit | undefined {
  if (inSeconds) return unitIn('s');
  const { time } = layout.columns;
  const name = layout.names[time] ?? '';
  const unitRow = preamble.find(({ line }) => line > layout.headerLine);
  const named = unitIn(name) ?? unitIn(unitRow?.cells[time] ?? '');
  if (named) return named;

  const whole = samples.every((sample) => Number.isInteger(sample.time));
  const counts = /frame|tick|step/i.test(name);
  // A Unix time of this century has ten digits in seconds, and three more for each finer unit.
  const unix = counts
    ? undefined
    : UNITS.slice(0, 4).find(([, per]) => samples[0].time / per > 9e8 && samples[0].time / per < 5e9);
  if (unix) return unitIn(unix[2]);
  if (!whole && !counts) return unitIn('s');
  for (const { line, cells } of preamble) {
    const stated = STATED_RATES.map((pattern) => pattern.exec(cells.join(' '))?.[1]).find(Boolean);
    const perSecond = Number(stated?.replace(',', '.'));
    if (perSecond > 0) return { perSecond, reason: `line ${line} says ${perSecond} frames a second` };
  }
  return /^t\b|time/i.test(name) && !counts ? unitIn('s') : undefined;
}

/** The mean time from one distinct time to the next, pauses apart. Undefined for a table of one moment. */
function meanStep(samples: readonly Sample[]): number | undefined {
  const ordered = samples.toSorted((a, b) => a.time - b.time);
  const last = new Map<Sample['id'], number>();
  const ownGaps: number[] = [];
  for (const { id, time } of ordered) {
    const gap = time - (last.get(id) ?? time);
    if (gap > 0) ownGaps.push(gap);
    last.set(id, time);
  }
  const usual = Float64Array.from(ownGaps).sort()[(ownGaps.length - 1) >> 1] ?? Infinity;
  const gaps = ordered
    .slice(1)
    .map(({ time }, index) => time - ordered[index].time)
    .filter((gap) => gap > 0 && gap <= PAUSE * usual);
  return gaps.length === 0 ? undefined : gaps.reduce((sum, gap) => sum + gap) / gaps.length;
}

/** `step` and `rate` are the flags. The `account` tells the user what was taken, and why. */
export function speedOf(read: Samples, step?: number, rate?: number): { ticksPerSecond?: number; account?: string } {
  const tick = step ?? meanStep(read.samples);
  if (tick === undefined) return {};
  const unit = rate === undefined ? timeUnitOf(read) : { perSecond: rate, reason: `--rate is ${rate}` };
  if (!unit) return { account: 'The table gives no frame rate, so the viewer plays 30 ticks a second; give --rate' };
  // Rounded, since a timestamp has few digits left for the fraction of a second.
  const ticksPerSecond = Number((unit.perSecond / tick).toPrecision(4));
  const unplayable = ticksPerSecond < SLOWEST || ticksPerSecond > FASTEST;
  const caveat = unplayable ? `; the viewer plays ${SLOWEST} to ${FASTEST}, and otherwise 30` : '';
  return {
    ticksPerSecond,
    account: `${counted(ticksPerSecond, 'tick')} a second, taking it that ${unit.reason}${caveat}`,
  };
}

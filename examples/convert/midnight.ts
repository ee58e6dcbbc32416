// Clock times have no date, so they start again at midnight, or after 59:59 if they have no hours.
import { notationOf, timeIn } from './cells.ts';
import type { Sample } from './samples.ts';

const DAY = 86_400;
const HOUR = 3600;
/** 23:59 is read as minutes and seconds, so that is where a table of hours and minutes starts again. */
const DAY_AS_MINUTES = 1440;

export interface Unwrapped {
  readonly samples: readonly Sample[];
  /** The line of the first sample after the clock started again, if it did. */
  readonly line?: number;
}

/** The change of time from each row of an id to its next, in the order of the file. */
function stepsOfIds(samples: readonly Sample[]): { step: number; line: number }[] {
  const last = new Map<Sample['id'], number>();
  return samples.map(({ id, time, line }) => {
    const step = time - (last.get(id) ?? time);
    last.set(id, time);
    return { step, line };
  });
}

function shifted(samples: readonly Sample[], shiftOf: (sample: Sample, index: number) => number): Unwrapped {
  const moved = samples.map((sample, index) => ({ ...sample, time: sample.time + shiftOf(sample, index) }));
  return { samples: moved, line: moved.find(({ time }, index) => time !== samples[index].time)?.line };
}

/** Puts the times after a midnight after those before it. `start` is the time at which the recording began, if the user says. */
export function unwrapClock(samples: readonly Sample[], hasHours: boolean, start?: string): Unwrapped {
  const times = Float64Array.from(samples, ({ time }) => time).sort();
  const [first, last] = [times[0], times[times.length - 1]];
  const period = hasHours ? DAY : last <= DAY_AS_MINUTES ? DAY_AS_MINUTES : HOUR;
  const beginningAt = (begin: number) => shifted(samples, ({ time }) => (time < begin ? period : 0));
  if (last > period) return { samples };
  // Beside times that have hours, 22:30 is hours and minutes.
  if (start) return beginningAt(timeIn(hasHours && notationOf(start) === 'm:ss' ? `${start}:00` : start, '.'));

  const steps = stepsOfIds(samples);
  const drop = steps.find(({ step }) => step < -period / 2);
  const meetsMidnight = first + period - last <= period / 24;
  // Times that leave over half of the clock's face empty lie round midnight, in whatever order the rows are.
  const evening = times.find((time, index) => time - times[index - 1] > period / 2);
  const onlyDrops = drop !== undefined && steps.every(({ step }) => step <= period / 2);
  if (evening !== undefined && (meetsMidnight || onlyDrops)) return beginningAt(evening);
  if (!drop) return { samples };

  // A longer recording shows its days only by the order of its rows.
  const stepTo = (index: number): number => (index === 0 ? 0 : samples[index].time - samples[index - 1].time);
  if (samples.every((_, index) => stepTo(index) >= 0 || stepTo(index) < -period / 2)) {
    let days = 0;
    return shifted(samples, (_, index) => {
      if (stepTo(index) < 0) days++;
      return days * period;
    });
  }
  if (!meetsMidnight) return { samples };
  throw new Error(
    `line ${drop.line}: the clock may have passed midnight, and the order of the rows does not tell; give --start the time at which the recording began, or give the times dates`,
  );
}

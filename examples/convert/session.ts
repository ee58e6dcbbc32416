// From samples to the lines of a session, by playing them in a world that is recorded.
import { createWorld, type Id, op, record } from 'rx-spatial';
import { startWith } from 'rxjs';
import type { Sample } from './samples.ts';

export interface Ticks {
  readonly count: number;
  /** By tick, and then by id. A tick without samples is absent. */
  readonly samples: ReadonlyMap<number, ReadonlyMap<Id, Sample>>;
  /** The tick of each id's last sample. */
  readonly lastSeen: ReadonlyMap<Id, number>;
}

const MAX_TICKS = 10_000_000;

/** With a `step`, each sample goes to the nearest tick, and of an id's samples in one tick the latest counts. */
export function ticksOf(unordered: readonly Sample[], step: number | undefined): Ticks {
  const ordered = unordered.toSorted((a, b) => a.time - b.time);
  const samples = new Map<number, Map<Id, Sample>>();
  const lastSeen = new Map<Id, number>();
  let [tick, time] = [0, ordered[0].time];
  for (const sample of ordered) {
    if (sample.time !== time) tick = step ? Math.round((sample.time - ordered[0].time) / step) : tick + 1;
    if (tick >= MAX_TICKS) throw new Error(`it makes more than ${MAX_TICKS} ticks; give a longer --step`);
    time = sample.time;
    const present = samples.get(tick) ?? new Map<Id, Sample>();
    const twin = present.get(sample.id);
    if (twin?.time === time && (twin.position.x !== sample.position.x || twin.position.y !== sample.position.y)) {
      const id = JSON.stringify(sample.id);
      throw new Error(
        `lines ${twin.line} and ${sample.line} put ${id} in two places at one time; check --time and --id`,
      );
    }
    samples.set(tick, present.set(sample.id, sample));
    lastSeen.set(sample.id, tick);
  }
  return { count: tick + 1, samples, lastSeen };
}

/** Each id is a circle from its first sample to its last. Each line has its line break. */
export function* sessionLines({ count, samples, lastSeen }: Ticks, radius: number, meta: object): Generator<string> {
  const shape = { type: 'circle', radius } as const;
  const samplesAt = (tick: number): Sample[] => [...(samples.get(tick)?.values() ?? [])];
  const world = createWorld({ initial: samplesAt(0).map(({ id, position }) => ({ id, shape, position })) });
  const lines: string[] = [];
  world.frames$.pipe(startWith(world.frame), record({ meta })).subscribe((line) => lines.push(`${line}\n`));
  for (let tick = 1; tick < count; tick++) {
    yield* lines.splice(0);
    const gone = samplesAt(tick - 1).filter(({ id }) => lastSeen.get(id) === tick - 1);
    world.step([
      ...gone.map(({ id }) => op.remove(id)),
      ...samplesAt(tick).map(({ id, position }) =>
        world.frame.get(id) ? op.set(id, { position }) : op.add(id, { shape, position }),
      ),
    ]);
  }
  yield* lines;
  world.dispose();
}

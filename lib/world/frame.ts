import { readNumber, refuse } from '../core/input/check.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { Cast, PlainUpdate, Rejection } from '../core/types/entities.ts';
import type { Changes, ContactChanges, FrameIn, SectorHits, Touching } from '../core/types/frames.ts';
import type { BroadPhase } from './broad-phase/broad-phase.ts';
import { CastAnswers } from './cast-answers.ts';
import type { ContactManager } from './contacts/contact-manager.ts';
import type { KeptTicks } from './kept-ticks.ts';
import type { WorldAtTime } from './queries/world-at-time.ts';
import { changesAt } from './store/changes.ts';
import { readFilter } from './store/filter.ts';
import type { Timeline } from './timeline.ts';
import type { Outcome } from './updates/apply.ts';
import type { Batch } from './updates/batch.ts';
import { WorldView } from './view.ts';

/** What a frame answers from, and the answers that its subscribers share. */
export interface Backing {
  readonly broadPhase: BroadPhase;
  readonly contacts: ContactManager;
  readonly world: WorldAtTime;
  readonly batch: Batch;
  readonly kept: KeptTicks;
  /** The latest tick that the world had reached, on any timeline, when it made the frame. */
  readonly latestTick: number;
  /** The earliest tick that the frame can look back to. */
  readonly earliest: number;
  readonly answers: {
    updates?: readonly PlainUpdate<unknown, Dimension>[];
    changes?: Map<number, Changes<unknown, Dimension>>;
    contacts?: readonly Touching<unknown, Dimension>[];
    contactChanges?: ContactChanges<unknown, Dimension>;
    casts?: CastAnswers;
  };
}

/** A frame's one way to its world. Once that is cut, a frame that someone keeps holds nothing else alive. */
export class Lease {
  #backing: Backing | undefined;
  #whyEnded: () => string;

  constructor(backing: Backing | undefined, whyEnded: () => string) {
    this.#backing = backing;
    this.#whyEnded = whyEnded;
  }

  use(): Backing {
    if (!this.#backing) throw new Error(this.#whyEnded());
    return this.#backing;
  }

  end(why = this.#whyEnded): void {
    this.#whyEnded = why;
    this.#backing = undefined;
  }
}

/** The properties of a frame, which never expire. */
export interface Facts extends Outcome {
  readonly dimension: Dimension;
  readonly tick: number;
  readonly history: number;
  readonly size: number;
  readonly redone: boolean;
  readonly timeline: Timeline;
}

export class WorldFrame extends WorldView implements FrameIn<unknown, Dimension> {
  readonly history: number;
  readonly size: number;
  readonly casts: readonly Cast<Dimension>[];
  readonly rejected: readonly Rejection[];
  readonly redone: boolean;
  readonly #timeline: Timeline;
  readonly #lease: Lease;

  constructor({ dimension, tick, history, size, casts, rejected, redone, timeline }: Facts, lease: Lease) {
    super(dimension, tick, () => lease.use().world);
    this.history = history;
    this.size = size;
    this.casts = casts;
    this.rejected = rejected;
    this.#timeline = timeline;
    this.redone = redone;
    this.#lease = lease;
  }

  /** A getter, so that copying or comparing the properties of frames leaves it out. */
  get timeline(): Timeline {
    return this.#timeline;
  }

  /** For saves and sessions. It is no part of the public `Frame`. */
  backing(): Backing {
    return this.#lease.use();
  }

  updates(): readonly PlainUpdate<unknown, Dimension>[] {
    const { answers, batch } = this.#lease.use();
    answers.updates ??= batch.accepted() as unknown as PlainUpdate<unknown, Dimension>[];
    return answers.updates;
  }

  changes(filter?: unknown): Changes<unknown, Dimension> {
    const { answers, world } = this.#lease.use();
    const { mask } = readFilter(world.space, filter);
    answers.changes ??= new Map();
    const changes = answers.changes.get(mask) ?? changesAt(world.store, this.tick, mask);
    answers.changes.set(mask, changes);
    return changes;
  }

  contacts(): readonly Touching<unknown, Dimension>[] {
    const { answers, contacts } = this.#lease.use();
    answers.contacts ??= contacts.at(this.tick);
    return answers.contacts;
  }

  contactChanges(): ContactChanges<unknown, Dimension> {
    const { answers, contacts } = this.#lease.use();
    answers.contactChanges ??= contacts.changesAt(this.tick);
    return answers.contactChanges;
  }

  hits(cast: Cast<Dimension>): SectorHits<unknown, Dimension> {
    const { answers, world, earliest } = this.#lease.use();
    answers.casts ??= new CastAnswers(world, earliest, this.casts);
    return answers.casts.to(cast);
  }

  at(tick: number): WorldView {
    const lease = this.#lease;
    const { earliest } = lease.use();
    const time = readNumber(tick, 'tick');
    if (time < earliest || time > this.tick) {
      const window = `from ${earliest} to ${this.tick}`;
      refuse(
        'tick',
        `${window} (the history option, ${this.history}, back from this frame, and not before the first)`,
        time,
      );
    }
    return new WorldView(this.dimension, time, () => lease.use().world.at(time));
  }
}

// What there is to draw at a tick: the world with its recent casts, or one cast with the world as that was judged.
import { hasShifted, type Shift, type Trace, traceOf } from './cast-picture.ts';
import { type CastEvent, indexFrom, isCast } from './events.ts';
import { type Explanation, explain } from './explain.ts';
import { JudgedCast } from './judged-cast.ts';
import { entityOf, type Life } from './lives.ts';
import { Playhead, type Tape } from './tape.ts';
import type { AnyEntity, AnyFrame } from './types.ts';

/** For how many ticks a cast stays in the picture, fading. */
export const AFTERGLOW = 8;

/** A cast that is singled out. It holds plain data, and so outlasts its frame. */
export interface Focus {
  readonly event: CastEvent;
  readonly trace: Trace;
  readonly explanation: Explanation;
  /** The world that it was judged in. */
  readonly entities: readonly AnyEntity[];
  readonly ghosts: readonly Shift[];
}

export interface Scene {
  /** Good until the next scene is asked for. */
  readonly frame: AnyFrame;
  readonly entities: readonly AnyEntity[];
  readonly traces: readonly Trace[];
  readonly focus?: Focus;
}

export class Scenes {
  readonly #playhead: Playhead;
  readonly #casts: readonly CastEvent[];
  /** Those of the latest scene, most of which the next one needs too. */
  #traces = new Map<CastEvent, Trace>();

  constructor(tape: Tape) {
    this.#playhead = new Playhead(tape);
    this.#casts = tape.events.all.filter(isCast);
  }

  /** A focus shows only at its own tick. */
  at(tick: number, focus?: Focus): Scene {
    if (focus?.event.tick === tick)
      return { frame: this.#playhead.seek(tick), entities: focus.entities, traces: [], focus };
    const recent = this.#casts.slice(indexFrom(this.#casts, tick - AFTERGLOW + 1), indexFrom(this.#casts, tick + 1));
    this.#traces = new Map(recent.map((event) => [event, this.#traces.get(event) ?? traceOf(this.#judge(event))]));
    const frame = this.#playhead.seek(tick);
    return { frame, entities: frame.entities(), traces: [...this.#traces.values()] };
  }

  focus(event: CastEvent, asked: Life | undefined): Focus {
    const judged = this.#judge(event);
    const { frame, past } = judged;
    const present: AnyEntity[] = frame.entities();
    const isCaster = ({ id }: AnyEntity): boolean => judged.isCaster(id);
    const entities = [...past.entities().filter((entity) => !isCaster(entity)), ...present.filter(isCaster)];
    const ghosts = present
      .filter((entity) => !isCaster(entity))
      .map((entity) => ({ judged: entityOf(entity, past), present: entity }))
      .filter(hasShifted);
    return { event, trace: traceOf(judged), explanation: explain(judged, asked), entities, ghosts };
  }

  #judge({ tick, at, index }: CastEvent): JudgedCast {
    return new JudgedCast(this.#playhead.seek(tick, at), index);
  }
}

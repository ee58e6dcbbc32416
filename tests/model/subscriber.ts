// One subscription under test. It may lag behind the world, and skip frames.
import { Subject } from 'rxjs';
import { OPERATORS } from './operators.ts';

/** Keys under which the model keeps a tick of an abandoned timeline. No real tick is that low. */
let lastAlias = -1;

export class Subscriber {
  #feed = new Subject();
  #events = [];
  #completed = false;
  #error;
  #waiting = [];
  /** Each frame seen that no rollback has undone for it, with what the checker was told. */
  #log = [];
  /** Where in the log the frames since the last gap begin. */
  #runStart = 0;

  constructor(model, { name, options, skips, delay, obeyed }) {
    const { operator, checker, needsEveryFrame } = OPERATORS[name];
    const newCheck = () => checker(model, options, delay);
    Object.assign(this, { model, obeyed, needsEveryFrame, newCheck, check: newCheck() });
    Object.assign(this, { skips: needsEveryFrame ? [false] : skips, delay: Math.min(delay, model.history) });
    this.subscription = this.#feed.pipe(operator(options)).subscribe({
      next: (event) => this.#events.push(event),
      error: (error) => (this.#error = error),
      complete: () => (this.#completed = true),
    });
  }

  /** Frames that were undone before it got them are never delivered. */
  forgetAfter(tick) {
    this.#waiting = this.#waiting.filter(({ frame }) => frame.tick <= tick);
  }

  /** Takes the world's latest frame and the one before it. Returns the events of whichever frame is due. */
  receive(latest, latestParent) {
    const { model } = this;
    this.#waiting.push({ frame: latest, parent: latestParent });
    if (this.#waiting.length <= this.delay) return [];
    const { frame, parent } = this.#waiting.shift();
    if (this.#completed || this.skips[frame.tick % this.skips.length]) return [];
    this.#feed.next(frame);
    if (this.#error) throw this.#error;
    // A recording keeps what was undone.
    if (!this.needsEveryFrame) this.#undoUpTo(frame, parent);
    const events = this.#events.splice(0);
    const told = [events, frame.tick, this.#lastTickBefore(frame), this.#completed, frame.timeline !== parent.timeline];
    this.check(...told);
    this.#log.push({
      frame,
      parent,
      told,
      ticks: model.ticks,
      state: model.ticks.get(frame.tick),
      world: this.#worldOf(frame),
    });
    return events;
  }

  #worldOf(frame) {
    return frame.backing().broadPhase;
  }

  /** After a rollback that it can follow, the checker is one that never heard of the undone frames. */
  #undoUpTo(frame, parent) {
    const log = this.#log;
    if (log.length === 0 || log.at(-1).frame === parent) return;
    const kept = log.findIndex((entry) => entry.frame === parent) + 1;
    const [first] = log;
    // The parent is older than the first frame seen, and on its timeline.
    const allUndone =
      this.#runStart === 0 &&
      frame.timeline !== parent.timeline &&
      first.world === this.#worldOf(frame) &&
      parent.tick < first.frame.tick &&
      first.ticks.get(parent.tick) === this.model.ticks.get(parent.tick);
    if (kept <= this.#runStart && !allUndone) {
      this.#runStart = log.length;
      return;
    }
    log.length = kept;
    const present = this.model.ticks;
    this.check = this.newCheck();
    for (const { told, ticks } of log) {
      this.model.ticks = ticks;
      this.check(...told);
    }
    this.model.ticks = present;
  }

  /** Where the model has the tick that it saw last. */
  #lastTickBefore(frame) {
    const last = this.#log.at(-1);
    if (!last) return undefined;
    const { ticks } = this.model;
    if (last.frame.tick < frame.tick && ticks.get(last.frame.tick) === last.state) return last.frame.tick;
    ticks.set(--lastAlias, last.state);
    return lastAlias;
  }
}

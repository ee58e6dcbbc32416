/**
 * What `frame.timeline` is inside: the frames that a world makes from one rollback to the next. It names its parent by
 * number, so that a world which rolls back on every tick keeps no chain of them alive.
 */
export interface Timeline {
  readonly world: symbol;
  /** Counts the world's timelines, from 0. */
  readonly serial: number;
  /** The tick that the world was rolled back to, and the serial of the timeline that made that frame. */
  readonly fork?: { readonly tick: number; readonly serial: number };
}

export function firstTimeline(): Timeline {
  return { world: Symbol('world'), serial: 0 };
}

/** The timeline that follows the latest one, when its world is rolled back to a frame. */
export function forkOf(latest: Timeline, { tick, timeline }: { tick: number; timeline: Timeline }): Timeline {
  return { world: latest.world, serial: latest.serial + 1, fork: { tick, serial: timeline.serial } };
}

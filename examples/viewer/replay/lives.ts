import type { Id } from 'rx-spatial';
import { nameOf } from '../ui/format.ts';
import type { AnyEntity, AnyFrame, AnyView } from './types.ts';

/** One entity, from its add to its removal. An id that is used again has several lives. */
export interface Life {
  readonly id: Id;
  readonly addedAt: number;
  /** The first tick without it, if the session has one. */
  removedAt?: number | undefined;
}

/** A life's entity at some moment, unless that is outside the life. */
export function entityOf({ id, addedAt }: Life, view: AnyView): AnyEntity | undefined {
  const entity = view.get(id);
  return entity?.addedAt === addedAt ? entity : undefined;
}

/** The lives of a session. There is one object for each, so they compare by identity. */
export class Lives {
  /** Each id's lives, earliest first. */
  readonly #byId = new Map<Id, Life[]>();
  readonly #began: Life[] = [];
  readonly #ended: Life[] = [];

  /** Takes in a frame, and returns the lives that ended and began in it. */
  read(frame: AnyFrame, isFirst: boolean): { ended: Life[]; began: Life[] } {
    if (isFirst) for (const entity of frame.entities()) this.of(entity);
    // Listing the changes builds an object for everything that moved, which most ticks can do without.
    if (isFirst || !frame.updates().some(({ op }) => op === 'add' || op === 'put' || op === 'remove')) {
      return { ended: [], began: [] };
    }
    const { added, removed } = frame.changes();
    const ended = removed.map((entity) => this.of(entity));
    for (const life of ended) {
      life.removedAt = frame.tick;
      this.#ended.push(life);
    }
    return { ended, began: added.map((entity) => this.of(entity)) };
  }

  /** Forgets what happened from a tick on. */
  undo(tick: number): void {
    while ((this.#ended.at(-1)?.removedAt ?? -1) >= tick) (this.#ended.pop() as Life).removedAt = undefined;
    for (const life of this.#began.splice(this.#began.findLastIndex(({ addedAt }) => addedAt < tick) + 1)) {
      const others = this.under(life.id).filter((other) => other !== life);
      if (others.length > 0) this.#byId.set(life.id, others);
      else this.#byId.delete(life.id);
    }
  }

  of({ id, addedAt }: Pick<AnyEntity, 'id' | 'addedAt'>): Life {
    const lives = this.#byId.get(id) ?? [];
    const before = lives.findLastIndex((life) => life.addedAt <= addedAt);
    if (lives[before]?.addedAt === addedAt) return lives[before];
    const life = { id, addedAt };
    lives.splice(before + 1, 0, life);
    this.#byId.set(id, lives);
    this.#began.push(life);
    return life;
  }

  under(id: Id): readonly Life[] {
    return this.#byId.get(id) ?? [];
  }

  /** The ids that hold a text, in any letter case: an exact match first, then the shortest. */
  search(text: string, most: number): Id[] {
    const wanted = text.toLowerCase();
    const found = [...this.#byId.keys()].filter((id) => `${id}`.toLowerCase().includes(wanted) || nameOf(id) === text);
    const rank = (id: Id): number => (nameOf(id) === text ? -1 : `${id}`.length);
    return found.sort((a, b) => rank(a) - rank(b)).slice(0, most);
  }

  /** The life of an id that holds a tick, or else the next, or else the last. */
  near(id: Id, tick: number): Life {
    const lives = this.under(id);
    return lives.find(({ removedAt = Infinity }) => tick < removedAt) ?? lives[lives.length - 1];
  }
}

// One machine in the match. It guesses the inputs that have yet to arrive, and rolls back when a guess proves wrong.
import { createWorld, type SavedWorld, type World } from 'rx-spatial';
import { type Data, damageFor, type Hit, hitsIn, type Input, LEVEL, PLAYERS, updatesFor } from './fight.ts';

/** How many ticks a peer may run on guesses before it waits. */
const HISTORY = 12;

const IDLE: Input = { x: 0, y: 0 };

/** A player's inputs from some tick on. Each packet repeats the last few, so their order does not matter. */
export interface Packet {
  readonly player: number;
  readonly firstTick: number;
  readonly inputs: readonly Input[];
}

/** What a late joiner is sent. */
export interface Welcome {
  readonly save: SavedWorld<Data>;
  /** Up to this tick the sender had every input. The rest of the save rests on guesses. */
  readonly confirmed: number;
  readonly hits: readonly Hit[];
}

function sameInput(a: Input, b: Input): boolean {
  return a.x === b.x && a.y === b.y && a.attack === b.attack;
}

export class Peer {
  readonly world: World<Data>;
  /** Those of the present timeline. */
  readonly hits: Hit[];
  rollbacks = 0;
  /** By player and tick: the inputs that have arrived, and those that the world was stepped with. */
  readonly #known = PLAYERS.map(() => new Map<number, Input>());
  readonly #used = PLAYERS.map(() => new Map<number, Input>());
  /** Every tick up to this one was stepped with the true inputs. */
  #confirmed: number;
  readonly #heard = new Set<Hit['attack']>();

  constructor(playSound: (hit: Hit) => void, welcome?: Welcome) {
    this.world = createWorld<Data>(welcome ? { from: welcome.save } : { initial: LEVEL, history: HISTORY });
    // Before subscribing, so that the operators start from a frame that no later rollback can undo.
    this.#confirmed = this.world.rollback(welcome?.confirmed ?? 0).tick;
    this.hits = [...(welcome?.hits ?? [])];
    hitsIn(this.world).subscribe((hits) => {
      // A rollback puts back what a subscriber enqueued, so the damage is neither lost nor dealt twice.
      this.world.enqueue(hits.map(damageFor));
      this.hits.push(...hits);
      // A redone tick mostly repeats its hits, but may have a new one, so `frame.redone` alone would lose sounds.
      for (const hit of hits) if (this.#heard.size < this.#heard.add(hit.attack).size) playSound(hit);
    });
  }

  receive({ player, firstTick, inputs }: Packet): void {
    for (const [index, input] of inputs.entries()) {
      if (firstTick + index > this.#confirmed) this.#known[player].set(firstTick + index, input);
    }
  }

  /** Mends the past, and then catches up with the clock as far as the history allows. */
  advanceTo(now: number): void {
    const wrong = this.#firstWrongGuess();
    if (wrong !== undefined) {
      this.world.rollback(wrong - 1);
      this.rollbacks++;
      while ((this.hits.at(-1)?.tick ?? 0) >= wrong) this.hits.pop();
    }
    this.#confirm();
    while (this.world.frame.tick < Math.min(now, this.#confirmed + HISTORY)) {
      this.#step();
      this.#confirm();
    }
  }

  /** Call it straight after `advanceTo`. */
  welcome(): Welcome {
    const confirmed = this.#confirmed;
    return { save: this.world.save(), confirmed, hits: this.hits.filter(({ tick }) => tick <= confirmed) };
  }

  #firstWrongGuess(): number | undefined {
    for (let tick = this.#confirmed + 1; tick <= this.world.frame.tick; tick++) {
      for (const player of PLAYERS) {
        const input = this.#known[player].get(tick);
        if (input && !sameInput(input, this.#used[player].get(tick) as Input)) return tick;
      }
    }
    return undefined;
  }

  #step(): void {
    const { frame } = this.world;
    const inputs = PLAYERS.map((player) => {
      // The guess is that a player walks on as before, and does not attack.
      const { x, y } = this.#used[player].get(frame.tick) ?? IDLE;
      const input = this.#known[player].get(frame.tick + 1) ?? { x, y };
      this.#used[player].set(frame.tick + 1, input);
      return input;
    });
    this.world.step(updatesFor(frame, inputs));
  }

  #confirm(): void {
    while (this.#confirmed < this.world.frame.tick && this.#known.every((inputs) => inputs.has(this.#confirmed + 1))) {
      for (const inputs of [...this.#known, ...this.#used]) inputs.delete(this.#confirmed);
      this.#confirmed++;
    }
  }
}

import type { Updates, World } from 'rx-spatial';
import type { Observable } from 'rxjs';
import type { Area } from '../ui/area.ts';
import type { Stage } from '../ui/stage.ts';

export const TICKS_PER_SECOND = 60;

/** What the page gives a scene. */
export interface Host {
  readonly stage: Stage;
  /** Emits just before each step of the world. */
  readonly ticks$: Observable<void>;
  /** Adds a line to the scene's output. */
  log(line: string): void;
}

/** One run of a scene. The page connects `updates$`, ticks the world, and disposes of it. */
export interface Run {
  readonly world: World;
  readonly updates$: Observable<Updates>;
  readonly area: Area;
  /** Goes into the header of a saved session. */
  readonly meta: object;
  readonly controls: readonly HTMLElement[];
  paint(context: CanvasRenderingContext2D): void;
  facts(): Record<string, string>;
}

export interface Scene {
  readonly id: string;
  readonly title: string;
  readonly help: string;
  /** The text of the file that drives it. */
  readonly source: string;
  readonly leftDrag: 'pans' | 'plays';
  /** Ways to start it, by label. The first is the default, and a lone one gets no button. */
  readonly variants: Record<string, (host: Host) => Run>;
}

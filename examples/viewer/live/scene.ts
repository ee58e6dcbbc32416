import type { Updates, World } from 'rx-spatial';
import type { Observable } from 'rxjs';
import type { Area } from '../ui/area.ts';
import type { Stage } from '../ui/stage.ts';
import type { Pointer } from './pointer.ts';

export const TICKS_PER_SECOND = 60;

/** What the page gives a scene. */
export interface Host {
  readonly stage: Stage;
  readonly pointer$: Observable<Pointer>;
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
  /** What the player must not miss, to be shown over the picture. */
  notice?(): string;
}

export interface Scene {
  readonly id: string;
  readonly title: string;
  readonly help: string;
  /** For a scene that reads the keyboard itself, how to play it. Any other gets a pointer that the keys move. */
  readonly keys?: string;
  /** The text of the file that drives it. */
  readonly source: string;
  readonly leftDrag: 'pans' | 'plays';
  /** Ways to start it, by label. A lone one gets no button. */
  readonly variants: Record<string, (host: Host) => Run>;
  /** The index of the variant to start with. Default 0. */
  readonly firstVariant?: number;
}

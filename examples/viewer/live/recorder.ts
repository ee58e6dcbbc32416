import { record } from 'rx-spatial';
import type { Subscription } from 'rxjs';
import { fileSource, type Source } from '../replay/sources.ts';
import { button, el, section, setText } from '../ui/dom.ts';
import { count, megabytes } from '../ui/format.ts';
import { type Run, type Scene, TICKS_PER_SECOND } from './scene.ts';

/** A recording that nobody stops ends here, well within what the replay opens. */
const MAX_CHARACTERS = 50e6;

interface Recording {
  readonly scene: Scene;
  readonly file: File;
  readonly description: string;
  saved: boolean;
}

/** They outlive their runs and tabs. One goes only when it is discarded, or has been saved and has a successor. */
let recordings: Recording[] = [];
let running = 0;

addEventListener('beforeunload', (event) => {
  if (running > 0 || recordings.some(({ saved }) => !saved)) event.preventDefault();
});

/** Records the runs of one scene. */
export class Recorder {
  /** The Record button, which is also the Stop button, so that it keeps the focus. */
  readonly controls: HTMLElement;
  /** The finished recordings, newest first. */
  readonly list: HTMLElement;
  readonly #scene: Scene;
  readonly #open: (source: Source) => void;
  readonly #button = el('button', { type: 'button', className: 'record' }, 'Record');
  readonly #progress = el('span', { className: 'field' });
  readonly #rows = el('ul', { className: 'recordings', ariaLive: 'polite' });
  #recording: Subscription | undefined;

  constructor(scene: Scene, runNow: () => Run, open: (source: Source) => void) {
    this.#scene = scene;
    this.#open = open;
    this.#button.onclick = ({ detail }) => {
      // The second click of a double click would undo the first.
      if (detail > 1) return;
      if (this.#recording) this.#recording.unsubscribe();
      else this.#begin(runNow());
    };
    this.controls = el('div', 'row end', this.#progress, this.#button);
    this.list = section('Recordings', this.#rows);
    this.#show();
  }

  /** It also ends when the run's world is disposed of. */
  #begin({ world, meta }: Run): void {
    const scene = this.#scene;
    const lines: string[] = [];
    let size = 0;
    const extent = (): string => `${count(Math.max(lines.length - 1, 0))} ticks, ${megabytes(size)}`;
    running++;
    setText(this.#button, 'Stop');
    const recording: Subscription = world.frames$
      .pipe(record({ meta: { title: scene.title, ticksPerSecond: TICKS_PER_SECOND, ...meta } }))
      .subscribe((line) => {
        lines.push(`${line}\n`);
        size += line.length + 1;
        setText(this.#progress, extent());
        if (size >= MAX_CHARACTERS) recording.unsubscribe();
      });
    this.#recording = recording;
    recording.add(() => {
      running--;
      this.#recording = undefined;
      setText(this.#button, 'Record');
      const full = size >= MAX_CHARACTERS ? `Stopped at the limit of ${MAX_CHARACTERS / 1e6} MB` : '';
      setText(this.#progress, full);
      if (lines.length === 0) return;
      const description = full ? `${extent()}. ${full}` : extent();
      const kept = recordings.filter((each) => each.scene !== scene || !each.saved);
      recordings = [{ scene, file: new File(lines, `${scene.id}.jsonl`), description, saved: false }, ...kept];
      this.#show();
    });
  }

  #show(): void {
    const own = recordings.filter(({ scene }) => scene === this.#scene);
    this.list.hidden = own.length === 0;
    this.#rows.replaceChildren(...own.map((recording) => this.#rowOf(recording)));
  }

  #rowOf(recording: Recording): HTMLElement {
    const label = (): string => `${recording.description}. ${recording.saved ? 'Saved' : 'Not saved'}.`;
    const text = el('p', {}, label());
    const save = (): void => {
      download(recording.file);
      recording.saved = true;
      setText(text, label());
    };
    const discard = el('button', { type: 'button' }, 'Discard');
    // The next row takes this one's place, under the second click of a double click.
    discard.onclick = ({ detail }) => {
      if (detail > 1) return;
      recordings = recordings.filter((each) => each !== recording);
      this.#show();
      this.#button.focus();
    };
    const replay = button('Replay it', () => this.#open(fileSource(recording.file)));
    return el('li', {}, text, el('div', 'row', button('Save session', save), replay, discard));
  }
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  el('a', { href, download: file.name }).click();
  // Some browsers start to read only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

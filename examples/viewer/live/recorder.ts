import { record } from 'rx-spatial';
import { type Subscription, takeWhile } from 'rxjs';
import { fileSource, type Source } from '../replay/sources.ts';
import { button, el, setText } from '../ui/dom.ts';
import { count, megabytes } from '../ui/format.ts';
import { type Run, type Scene, TICKS_PER_SECOND } from './scene.ts';

/** A recording that nobody stops ends here, well within what the replay opens. */
const MAX_CHARACTERS = 50e6;

/** A button that records a run, and then offers to save or replay the session. */
export function recorder(scene: Scene, { world, meta }: Run, open: (source: Source) => void): HTMLElement {
  const element = el('div', 'row end');
  const start = Object.assign(button('Record', begin), { className: 'record' });

  function begin(): void {
    const lines: string[] = [];
    let size = 0;
    const progress = el('span', 'field');
    const recording: Subscription = world.frames$
      .pipe(
        record({ meta: { title: scene.title, ticksPerSecond: TICKS_PER_SECOND, ...meta } }),
        takeWhile(() => size < MAX_CHARACTERS),
      )
      .subscribe((line) => {
        lines.push(`${line}\n`);
        size += line.length + 1;
        setText(progress, `${count(lines.length)} ticks, ${megabytes(size)}`);
      });
    recording.add(() => offer(lines));
    element.replaceChildren(
      progress,
      button('Stop', () => recording.unsubscribe()),
    );
  }

  function offer(lines: string[]): void {
    const file = new File(lines, `${scene.id}.jsonl`);
    const actions = [button('Save session', () => download(file)), button('Replay it', () => open(fileSource(file)))];
    element.replaceChildren(...(lines.length > 0 ? actions : []), start);
  }

  element.append(start);
  return element;
}

function download(file: File): void {
  const href = URL.createObjectURL(file);
  el('a', { href, download: file.name }).click();
  // Some browsers start to read only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

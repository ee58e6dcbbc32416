// npm start [-- FILE]: replays a session, and prints its events, a picture and a summary.
import { once } from 'node:events';
import { createReadStream, type ReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readSessionHeader, replay, type SessionHeader } from 'rx-spatial';
import { replay as replay3d } from 'rx-spatial/3d';
import type { Observable } from 'rxjs';
import { messageOf, pathFromUser, print, runCommand } from '../shared/terminal.ts';
import { readLevel } from './level.ts';
import type { AnyFrame } from './picture.ts';
import { Report } from './report.ts';

const ARENA = fileURLToPath(new URL('../sessions/arena.jsonl', import.meta.url));
const MAX_LINE_LENGTH = 268_435_456;
const USAGE = 'Usage: npm start -- [--quiet] [FILE]    (--quiet leaves out the events)';

/** A faulty header is left for `replay` to report. */
function headerIn(line: string): SessionHeader | undefined {
  try {
    return readSessionHeader(line);
  } catch {
    return undefined;
  }
}

/** readline would crash on a line that no string can hold, so one past the limit is cut there, for `replay` to refuse. */
function linesOf(input: ReadStream): AsyncIterator<string> {
  const reader = createInterface({ input, crlfDelay: Infinity });
  let unbroken = 0;
  input.on('data', (chunk) => {
    unbroken = chunk.includes('\n') ? 0 : unbroken + chunk.length;
    if (unbroken <= MAX_LINE_LENGTH) return;
    reader.write('\n');
    reader.close();
  });
  return reader[Symbol.asyncIterator]();
}

/** Reads as far as the header. The lines start from the top, and wait whenever standard output is behind. */
async function openSession(path: string): Promise<{ header?: SessionHeader; lines: AsyncIterable<string> }> {
  const input = createReadStream(path, 'utf8');
  const rest = linesOf(input);
  let blanks = 0;
  let next = await rest.next();
  for (; !next.done && next.value.trim() === ''; next = await rest.next()) blanks++;

  async function* lines(): AsyncGenerator<string> {
    try {
      for (; blanks > 0; blanks--) yield '';
      for (; !next.done; next = await rest.next()) {
        yield next.value;
        if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
      }
    } finally {
      input.destroy();
    }
  }
  return { header: next.done ? undefined : headerIn(next.value), lines: lines() };
}

async function replayFile(path: string, quiet: boolean): Promise<void> {
  const { header, lines } = await openSession(path);
  const frames$: Observable<AnyFrame> = header?.dimension === 3 ? replay3d(lines) : replay(lines);
  const level = readLevel(header);
  const report = new Report(level);
  if (level.title) print(level.title);
  try {
    await report.events(frames$).forEach((line) => {
      if (!quiet) print(line);
    });
  } finally {
    // The ticks before a faulty line are good, and worth their summary.
    for (const line of report.summary()) print(line);
  }
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    options: { quiet: { type: 'boolean', short: 'q', default: false }, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) return print(USAGE);
  if (positionals.length > 1) throw new Error(USAGE);
  const [file = ARENA] = positionals;
  await replayFile(pathFromUser(file), values.quiet).catch((error: unknown) => {
    throw new Error(`${file}: ${messageOf(error)}`);
  });
});

// npm run convert -- TABLE SESSION: turns a table of time, id, x and y into a session.
import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { counted, messageOf, pathFromUser, print, runCommand, warn } from '../shared/terminal.ts';
import { describeColumns } from './columns.ts';
import { doubtsAbout } from './doubts.ts';
import { writeToStdout } from './output.ts';
import { speedOf } from './rate.ts';
import { readSamples, withColumns } from './samples.ts';
import { sessionLines, ticksOf } from './session.ts';
import { readTable } from './table.ts';

const USAGE = `Usage: npm run convert -- TABLE [SESSION] [options]

Turns a table of time, id, x and y into a session. Without SESSION, it writes to standard output.

  --time, --id, --x, --y COLUMN  a name from the header, or a number from 1 (default: found by name)
  --radius LENGTH                of each entity's circle (default 0.25)
  --step TIME                    the length of a tick (default: a tick for each time in the table)
  --rate NUMBER                  the time column's units in a second: 25 for frames at 25 fps (default: found)
  --start CLOCK                  when the recording began; earlier clock times are of the next day (default: found)
  --delimiter CHARACTER          also "tab" or "space" (default: found)
  --decimal MARK                 "." or "," (default: found)
  --encoding NAME                such as windows-1252 (default: UTF-8, or UTF-16 after its mark)
  --title TEXT                   (default: the table's file name)`;

const TEXT = { type: 'string' } as const;
const OPTIONS = {
  time: TEXT,
  id: TEXT,
  x: TEXT,
  y: TEXT,
  radius: { ...TEXT, default: '0.25' },
  step: TEXT,
  rate: TEXT,
  start: TEXT,
  delimiter: TEXT,
  decimal: TEXT,
  encoding: TEXT,
  title: TEXT,
  help: { type: 'boolean', short: 'h' },
} as const;

function positive(text: string, flag: string): number {
  const value = Number(text);
  if (value > 0 && value <= 1e15) return value;
  throw new Error(`--${flag} must be a positive number up to 1e15, not "${text}"`);
}

async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return a?.isFile() === true && a.dev === b?.dev && a.ino === b.ino;
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length === 0 || positionals.length > 2) throw new Error(`${USAGE.split('\n')[0]}; see --help`);
  const [table, session] = positionals;
  const [tablePath, sessionPath] = positionals.map(pathFromUser);
  const radius = positive(values.radius, 'radius');
  const [step, rate] = (['step', 'rate'] as const).map((flag) =>
    values[flag] === undefined ? undefined : positive(values[flag], flag),
  );
  if (session && (await isSameFile(tablePath, sessionPath))) throw new Error(`${session} would overwrite the table`);

  // The whole table is checked before anything is written.
  const { read, ticks } = await readTable(tablePath, values)
    .then((rows) => readSamples(rows, values))
    .then((read) => ({ read, ticks: withColumns(read.layout, () => ticksOf(read.samples, step)) }))
    .catch((error: unknown) => {
      throw new Error(`${table}: ${messageOf(error)}`);
    });
  const { ticksPerSecond, account } = speedOf(read, step, rate);
  // Standard output may be the session.
  const tell = session ? print : warn;
  tell(`Took ${describeColumns(read.layout)}`);
  if (account) tell(account);
  for (const doubt of doubtsAbout(read)) warn(`${table}: ${doubt}`);

  const lines = sessionLines(ticks, radius, {
    title: values.title ?? basename(table),
    ...(ticksPerSecond && { ticksPerSecond }),
  });
  if (!session) return writeToStdout(lines);
  await pipeline(lines, createWriteStream(sessionPath));
  print(`Wrote ${counted(ticks.count, 'tick')} of ${counted(ticks.lastSeen.size, 'id')} to ${session}`);
});

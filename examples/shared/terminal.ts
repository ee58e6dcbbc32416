// What the command-line examples share.
import { resolve } from 'node:path';

const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Text from a file may hold escape sequences, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Writes one line to standard output. */
export function print(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** Writes one line to standard error. */
export function warn(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** npm runs scripts in the package's folder, and keeps the one where the command was typed in INIT_CWD. */
export function pathFromUser(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Runs a command. A failure is one line and exit code 1; a reader that has had enough, such as `head`, is no failure. */
export async function runCommand(main: () => Promise<void>): Promise<void> {
  const fail = (error: unknown): void => {
    warn(messageOf(error));
    process.exitCode = 1;
  };
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
    process.exit();
  });
  await main().catch(fail);
}

// Standard output, without the banner that `npm run` writes there before the script starts.
import { createWriteStream, fstatSync, ftruncateSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { warn } from '../shared/terminal.ts';

const STDOUT = 1;

/** Undefined unless npm started this very script, and was not told to be silent. */
function npmBanner(): string | undefined {
  const { env, argv } = process;
  if (env.npm_lifecycle_event !== 'convert' || env.npm_config_loglevel === 'silent') return undefined;
  const command = [env.npm_lifecycle_script, ...argv.slice(2)].join(' ');
  return `\n> ${env.npm_package_name}@${env.npm_package_version} convert\n> ${command}\n\n`;
}

export async function writeToStdout(lines: Iterable<string>): Promise<void> {
  const banner = npmBanner();
  const stats = fstatSync(STDOUT);
  // A file of just the banner's size holds nothing else, so nothing of the user's is lost.
  if (banner && stats.isFile() && stats.size === Buffer.byteLength(banner)) {
    ftruncateSync(STDOUT);
    return pipeline(lines, createWriteStream('', { fd: STDOUT, start: 0, autoClose: false }));
  }
  if (banner && !process.stdout.isTTY && !(stats.isFile() && stats.size === 0)) {
    warn(
      "npm's banner has gone out before the session, and spoils it; use npm run --silent convert, or name a SESSION file",
    );
  }
  return pipeline(lines, process.stdout, { end: false });
}

import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A folder that goes after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rx-spatial-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    writeFileSync(path(name), content);
    return path(name);
  };
  return { folder, path, write };
}

export async function outcomeOf(child) {
  const status = new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
  const [stdout, stderr] = await Promise.all([child.stdout, child.stderr].map((out) => text(out).catch(() => '')));
  return { status: await status, stdout, stderr };
}

/** Starts a script in a process of its own, which is quicker than through npm. */
export function start(script, args = [], nodeOptions = []) {
  return spawn(process.execPath, [...nodeOptions, '--import', 'tsx', script, ...args], { cwd: root });
}

export const run = (...args) => outcomeOf(start(...args));

/** Runs a script of package.json as a user in another folder would. */
export function npmRun(folder, script, args = []) {
  return outcomeOf(spawn('npm', ['--prefix', root, 'run', '--silent', script, '--', ...args], { cwd: folder }));
}

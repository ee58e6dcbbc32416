// Runs the server as a process of its own, on a free loopback port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const PATIENCE_MS = 30_000;

export interface Process {
  /** Waits for something that the process has printed, or will. */
  printed(pattern: RegExp): Promise<RegExpMatchArray>;
  signal(name: NodeJS.Signals): void;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts a program in the example's folder, and waits until it prints `ready`. */
export async function launch(command: string[], ready: RegExp, env: NodeJS.ProcessEnv = {}): Promise<Process> {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const child = spawn(command[0], command.slice(1), { cwd, env: { ...process.env, ...env } });
  let output = '';
  let running = true;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  child.on('error', (error) => (output += error.message));
  const closed = new Promise((resolve) => child.on('close', resolve)).then(() => (running = false));

  async function printed(pattern: RegExp): Promise<RegExpMatchArray> {
    const deadline = performance.now() + PATIENCE_MS;
    while (running && !pattern.test(output) && performance.now() < deadline) await setTimeout(20);
    const match = output.match(pattern);
    if (!match) throw new Error(`${command.join(' ')} never printed ${pattern}, but:\n${output}`);
    return match;
  }

  async function stop(): Promise<void> {
    child.kill();
    await Promise.race([closed, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    child.kill('SIGKILL');
  }

  try {
    await printed(ready);
  } catch (error) {
    await stop();
    throw error;
  }
  return { printed, signal: (name) => void child.kill(name), stop };
}

/** Starts an arena with no bots and no Redis, whatever the caller's environment holds, unless `env` says otherwise. */
export async function launchArena(env: NodeJS.ProcessEnv, main = 'server/main.ts'): Promise<Process & { url: string }> {
  const port = env.PORT ?? (await freePort());
  const settings = { HOST: '', PORT: `${port}`, BOTS: '0', REDIS_URL: '', PUBLIC_ADDRESS: '', ...env };
  const arena = await launch([process.execPath, '--import', 'tsx', main], /is open at/, settings);
  return { ...arena, url: `http://127.0.0.1:${port}` };
}

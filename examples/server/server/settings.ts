// The server's settings, from the environment.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Cluster {
  readonly redisUrl: string;
  /** Where clients reach this process. */
  readonly publicAddress: string;
}

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly bots: number;
  readonly maxRooms: number;
  readonly recordings: string;
  /** Present when rooms spread over processes. */
  readonly cluster?: Cluster;
}

type Environment = NodeJS.ProcessEnv;

function readInteger(env: Environment, name: string, fallback: number, least: number, most: number): number {
  const value = env[name] ? Number(env[name]) : fallback;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${JSON.stringify(env[name])}`);
}

export function addressOf(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

function readCluster({ REDIS_URL, PUBLIC_ADDRESS }: Environment, host: string, port: number): Cluster | undefined {
  if (!REDIS_URL) return undefined;
  if (!/^rediss?:\/\/./.test(REDIS_URL)) throw new TypeError('REDIS_URL must look like redis://host:port');
  if (!PUBLIC_ADDRESS && (host === '0.0.0.0' || host === '::')) {
    throw new TypeError(`With REDIS_URL and HOST=${host}, PUBLIC_ADDRESS must give the host:port that clients use`);
  }
  return { redisUrl: REDIS_URL, publicAddress: PUBLIC_ADDRESS || addressOf(host, port) };
}

export function readSettings(env: Environment): Settings {
  const host = env.HOST || '127.0.0.1';
  const port = readInteger(env, 'PORT', 2567, 1, 65535);
  return {
    host,
    port,
    bots: readInteger(env, 'BOTS', 6, 0, 64),
    maxRooms: readInteger(env, 'MAX_ROOMS', 16, 1, 1000),
    // npm runs a script in its package's folder, and keeps the caller's in INIT_CWD.
    recordings: env.RECORDINGS
      ? resolve(env.INIT_CWD ?? '', env.RECORDINGS)
      : fileURLToPath(new URL('../recordings', import.meta.url)),
    cluster: readCluster(env, host, port),
  };
}

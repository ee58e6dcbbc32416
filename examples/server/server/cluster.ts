// Several processes on one Redis. A match needs Redis only to be found, so it must outlast Redis being away.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { connect, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { connect as connectSecurely } from 'node:tls';
import { matchMaker, type RegisteredHandler, type Room, type ServerOptions } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { AbstractConnector, type Redis as Connection, type RedisOptions } from 'ioredis';
import { GuardedServer } from './guard.ts';
import type { Cluster } from './settings.ts';

/** How long Redis has to answer: when the server starts, when a client asks to join, and when the server stops. */
const WAIT_MS = { start: 5000, join: 1000, stop: 3000 };

const NO_JOINING = JSON.stringify({ error: 'The list of rooms is out of reach; try again shortly' });

/**
 * Options for a second connection, which dials only when the first has an answer from Redis. The driver lets nobody
 * listen to its connection's errors, so each failed attempt of its own would print a stack trace.
 */
function following(first: Connection): RedisOptions {
  const { host, port = 6379, tls, disconnectTimeout = 0 } = first.options;
  class Connector extends AbstractConnector {
    constructor() {
      super(disconnectTimeout);
    }

    async connect(): Promise<Socket> {
      await first.ping();
      this.stream = tls ? connectSecurely({ host, port, ...tls }) : connect({ host, port });
      return this.stream;
    }
  }
  return { ...first.options, Connector };
}

/** Colyseus's presence and driver, on connections that wait out an outage. */
class Redis extends RedisPresence {
  readonly driver: RedisDriver;
  #ping: Promise<boolean> | undefined;

  constructor(url: string) {
    super(url);
    const connections = [this.pub, this.sub] as Connection[];
    for (const connection of connections) {
      // By default a command gives up. Colyseus catches few such failures, and its driver would cache one for good.
      connection.options.maxRetriesPerRequest = null;
      // Each attempt to reconnect is an error. `watch` reports the outage once.
      connection.on('error', () => {});
    }
    this.driver = new RedisDriver(following(connections[0]));
  }

  /** Callers share one ping, so that none pile up during an outage. */
  answersWithin(milliseconds: number): Promise<boolean> {
    this.#ping ??= this.pub
      .ping()
      .then(Boolean, () => false)
      .finally(() => (this.#ping = undefined));
    return Promise.race([this.#ping, setTimeout(milliseconds, false)]);
  }

  /** Logs each outage, and calls back when it is over. */
  watch(onBack: () => void): void {
    this.pub.once('reconnecting', () => {
      console.warn('Redis is away. Matches go on, but nobody can join.');
      this.pub.once('ready', () => {
        console.log('Redis is back.');
        this.watch(onBack);
        onBack();
      });
    });
  }
}

/** A server that shares its list of rooms, and opens each new one in the process that has fewest. */
export class ClusterServer extends GuardedServer {
  readonly #redis: Redis;

  constructor(options: ServerOptions, redis: Redis) {
    super({ ...options, presence: redis, driver: redis.driver });
    this.#redis = redis;
  }

  static async join(options: ServerOptions, { redisUrl, publicAddress }: Cluster): Promise<ClusterServer> {
    const redis = new Redis(redisUrl);
    if (await redis.answersWithin(WAIT_MS.start)) return new ClusterServer({ ...options, publicAddress }, redis);
    throw new Error(`Redis does not answer at ${new URL(redisUrl).host}`);
  }

  /** Lists this process and its rooms again after each outage, since Redis may come back empty. */
  keepListed(handler: RegisteredHandler): void {
    const rooms = new Set<Room>();
    handler.on('create', (room) => rooms.add(room)).on('dispose', (room) => rooms.delete(room));
    this.#redis.watch(() => {
      matchMaker.stats.persist(true);
      for (const room of rooms) room.listing.save();
    });
  }

  /** Colyseus signs off from Redis before it closes a room. Without an answer, the recordings must still be ended. */
  override async gracefullyShutdown(exit = true, error?: Error): Promise<void> {
    if (matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN) return;
    await Promise.race([super.gracefullyShutdown(false, error), setTimeout(WAIT_MS.stop)]);
    await Promise.all(matchMaker.disconnectAll());
    if (exit) process.exit(error ? 1 : 0);
  }

  protected override async handleMatchMakeRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST' || (await this.#redis.answersWithin(WAIT_MS.join))) {
      return super.handleMatchMakeRequest(request, response);
    }
    response.writeHead(503, { 'content-type': 'application/json', connection: 'close' }).end(NO_JOINING);
  }
}

import { mkdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { RegisteredHandler, ServerOptions } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { config } from 'rxjs';
import { ROOM_NAME } from '../shared/protocol.ts';
import { GuardedServer, GuardedSocket, MAX_MESSAGE_BYTES } from './guard.ts';
import { clientPage } from './page.ts';
import { ArenaRoom } from './room.ts';
import { addressOf, type Settings } from './settings.ts';

const REDIS_WAIT_MS = 5000;

/** With these, Colyseus shares its list of rooms, and opens each new one in the process that has fewest. */
async function joinCluster({ redisUrl, publicAddress }: NonNullable<Settings['cluster']>): Promise<ServerOptions> {
  const presence = new RedisPresence(redisUrl);
  const answered = presence.exists(ROOM_NAME).then(() => true);
  if (!(await Promise.race([answered, setTimeout(REDIS_WAIT_MS, false)]))) {
    throw new Error(`Redis does not answer at ${new URL(redisUrl).host}`);
  }
  return { presence, driver: new RedisDriver(redisUrl), publicAddress };
}

/** Starts the server. The handler that it returns emits `'create'` with each new room. */
export async function serve(settings: Settings): Promise<RegisteredHandler> {
  // RxJS catches what a subscriber throws, and by default throws it again from a timer, which ends the process.
  config.onUnhandledError = (error) => console.error('A subscriber threw:', error);

  await mkdir(settings.recordings, { recursive: true });
  const http = createServer(await clientPage());
  const transport = new WebSocketTransport({
    server: http,
    WebSocket: GuardedSocket as never, // Its type asks for the whole ws module.
    maxPayload: MAX_MESSAGE_BYTES,
  });
  const cluster = settings.cluster && (await joinCluster(settings.cluster));
  const server = new GuardedServer({ transport, greet: false, ...cluster });
  const rooms = server.define(ROOM_NAME, ArenaRoom, { settings });
  await server.listen(settings.port, settings.host);
  const { address, port } = http.address() as AddressInfo;
  console.log(`The arena is open at http://${addressOf(address, port)}`);
  return rooms;
}

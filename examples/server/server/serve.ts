import { mkdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { RegisteredHandler } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { config } from 'rxjs';
import { ROOM_NAME } from '../shared/protocol.ts';
import { ClusterServer } from './cluster.ts';
import { GuardedServer, GuardedSocket, MAX_MESSAGE_BYTES } from './guard.ts';
import { clientPage } from './page.ts';
import { ArenaRoom } from './room.ts';
import { addressOf, type Settings } from './settings.ts';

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
  const options = { transport, greet: false };
  const server = settings.cluster ? await ClusterServer.join(options, settings.cluster) : new GuardedServer(options);
  const rooms = server.define(ROOM_NAME, ArenaRoom, { settings });
  if (server instanceof ClusterServer) server.keepListed(rooms);
  await server.listen(settings.port, settings.host);
  const { address, port } = http.address() as AddressInfo;
  console.log(`The arena is open at http://${addressOf(address, port)}`);
  return rooms;
}

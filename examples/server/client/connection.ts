// A player's end of the protocol. It runs in a browser and in Node.
import { Client, type Room } from 'colyseus.js';
import type { Vec } from 'rx-spatial';
import {
  type Move,
  type PlayerState,
  ROOM_NAME,
  type ServerMessages,
  type Swing,
  writeMove,
  writeSwing,
} from '../shared/protocol.ts';

export interface Player {
  readonly id: string;
  readonly name: string;
  readonly position: Vec;
  readonly angle: number;
  readonly health: number;
  readonly score: number;
  readonly immune: boolean;
}

/** The players in range at one tick. */
export interface Scene {
  readonly tick: number;
  readonly players: ReadonlyMap<string, Player>;
}

export interface JoinOptions {
  readonly name?: string;
  /** A room's id, or `'new'` for a room of one's own. Default: any that has a seat. */
  readonly room?: string;
  /** A room's `reconnectionToken`, to take a seat back in place of a new one. */
  readonly token?: string;
  readonly onScene?: (scene: Scene) => void;
  readonly onSwung?: (swung: ServerMessages['swung']) => void;
  readonly onKnockout?: (knockout: ServerMessages['knockout']) => void;
  readonly onHeartbeat?: () => void;
}

export interface Connection {
  readonly room: Room;
  readonly id: string;
  /** The latest scene. */
  readonly scene: Scene;
  move(move: Move): void;
  swing(swing: Swing): void;
}

function playerOf(name: string, [id, x, y, angle, health, score, immune]: PlayerState): Player {
  return { id, name, position: { x, y }, angle, health, score, immune };
}

function sceneAfter(scene: Scene, { tick, left, entered, changed }: ServerMessages['view']): Scene {
  const players = new Map(scene.players);
  for (const id of left) players.delete(id);
  for (const { name, state } of entered) players.set(state[0], playerOf(name, state));
  for (const state of changed) players.set(state[0], playerOf(players.get(state[0])?.name ?? '', state));
  return { tick, players };
}

function findRoom(client: Client, { name, room, token }: JoinOptions): Promise<Room> {
  if (token !== undefined) return client.reconnect(token);
  if (room === undefined) return client.joinOrCreate(ROOM_NAME, { name });
  return room === 'new' ? client.create(ROOM_NAME, { name }) : client.joinById(room, { name });
}

export async function connect(url: string, options: JoinOptions = {}): Promise<Connection> {
  const room = await findRoom(new Client(url), options);
  let scene: Scene = { tick: 0, players: new Map() };
  room.onMessage<ServerMessages['view']>('view', (view) => {
    scene = sceneAfter(scene, view);
    options.onScene?.(scene);
  });
  room.onMessage<ServerMessages['swung']>('swung', (swung) => options.onSwung?.(swung));
  room.onMessage<ServerMessages['knockout']>('knockout', (knockout) => options.onKnockout?.(knockout));
  room.onMessage('heartbeat', () => options.onHeartbeat?.());
  return {
    room,
    id: room.sessionId,
    get scene() {
      return scene;
    },
    move: (move) => room.sendBytes('move', writeMove(move)),
    swing: (swing) => room.sendBytes('swing', writeSwing(swing)),
  };
}

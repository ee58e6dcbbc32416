// The page: keys and pointer in, the arena out. It decides nothing; the server does.
import type { ServerMessages } from '../shared/protocol.ts';
import { TICK_MS } from '../shared/rules.ts';
import type { Connection } from './connection.ts';
import { Controls } from './controls.ts';
import { draw, SWING_FADE } from './draw.ts';
import { element, showBoard, showKnockout, showTrouble } from './panels.ts';
import { Playback } from './playback.ts';
import { Seat } from './seat.ts';

const canvas = element<HTMLCanvasElement>('canvas');
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const address = new URL(location.href);

/** Undefined while there is no game to show. */
let connection: Connection | undefined;
let playback = new Playback();
let swings: ServerMessages['swung'][] = [];
let sentMove = '';

const controls = new Controls(canvas, element('#stick'), () =>
  connection?.swing({ angle: controls.aim, seenTick: playback.at(performance.now()).tick }),
);

function paint(): void {
  const [width, height] = [innerWidth, innerHeight].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scene = playback.at(performance.now());
  const you = connection && scene.players.get(connection.id);
  if (you) draw(pen, scene, { ...you, angle: controls.aim }, swings);
  else pen.reset();
  requestAnimationFrame(paint);
}

function tick(): void {
  if (!connection) return;
  const { move } = controls;
  if (JSON.stringify(move) !== sentMove) connection.move(move);
  sentMove = JSON.stringify(move);
  showBoard(connection.scene, connection.id);
}

function play(joined: Connection): void {
  const { roomId } = joined.room;
  connection = joined;
  sentMove = '';
  playback = new Playback();
  playback.add(joined.scene, performance.now());
  showTrouble(undefined);
  element('#room').textContent = `Room ${roomId}`;
  // In place of `new`, so that the address can be reloaded, or sent to a guest.
  if (address.searchParams.has('room')) address.searchParams.set('room', roomId);
  history.replaceState(null, '', address);
}

/** The token that this tab left for this address. It is stored only on leaving, so a duplicated tab does not share it. */
function takeToken(): string | undefined {
  const token = sessionStorage.getItem(address.href);
  sessionStorage.removeItem(address.href);
  return token ?? undefined;
}

const seat = new Seat(address.origin, {
  name: address.searchParams.get('name') ?? undefined,
  room: address.searchParams.get('room') || undefined,
  token: takeToken(),
  onPlaying: play,
  onTrouble: (trouble) => {
    connection = undefined;
    showTrouble(trouble);
  },
  onScene: (scene) => playback.add(scene, performance.now()),
  onSwung: (swung) => {
    swings = [...swings.filter(({ tick }) => tick > swung.tick - 2 * SWING_FADE), swung];
  },
  onKnockout: (knockout) => showKnockout(knockout, connection?.id),
});

addEventListener('pagehide', () => seat.token && sessionStorage.setItem(address.href, seat.token));
element('#notice button').onclick = () => {
  address.searchParams.delete('room');
  location.assign(address);
};
setInterval(tick, TICK_MS);
paint();
seat.join();

// The page: keys and pointer in, the arena out. It decides nothing; the server does.
import type { Move, ServerMessages } from '../shared/protocol.ts';
import { TICK_MS } from '../shared/rules.ts';
import { type Connection, connect, type Scene } from './connection.ts';
import { colorOf, draw, SWING_FADE } from './draw.ts';
import { Playback } from './playback.ts';

const BOARD_ROWS = 8;

const element = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const canvas = element<HTMLCanvasElement>('canvas');
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

const playback = new Playback();
const keys = new Set<string>();
let swings: ServerMessages['swung'][] = [];
let aim = 0;

function wantedMove(): Move {
  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  const x = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
  const y = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
  return { x, y, angle: aim };
}

function showBoard({ players }: Scene, you: string): void {
  const best = [...players.values()].sort((a, b) => b.score - a.score).slice(0, BOARD_ROWS);
  const rows = best.map(({ id, name, score }) => {
    const row = Object.assign(document.createElement('li'), { textContent: name });
    row.style.color = colorOf(id, you);
    row.append(Object.assign(document.createElement('b'), { textContent: score }));
    return row;
  });
  element('#board').replaceChildren(...rows);
}

function showNotice(text: string): void {
  element('#notice p').textContent = text;
  element('#notice').hidden = false;
}

function paint(id: string): void {
  const [width, height] = [innerWidth, innerHeight].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scene = playback.at(performance.now());
  const you = scene.players.get(id);
  if (you) draw(pen, scene, { ...you, angle: aim }, swings);
  requestAnimationFrame(() => paint(id));
}

function play(connection: Connection): void {
  const playing = new AbortController();
  const { signal } = playing;
  const swing = (): void => connection.swing({ angle: aim, seenTick: playback.at(performance.now()).tick });
  const point = ({ clientX, clientY }: PointerEvent): void => {
    aim = Math.atan2(clientY - innerHeight / 2, clientX - innerWidth / 2);
  };
  addEventListener('pointermove', point);
  addEventListener('pointerdown', point);
  addEventListener('pointerdown', swing, { signal });
  addEventListener('keydown', ({ code, repeat }) => (code === 'Space' ? repeat || swing() : keys.add(code)), {
    signal,
  });
  addEventListener('keyup', ({ code }) => keys.delete(code));
  addEventListener('blur', () => keys.clear());

  let sent = '';
  const timer = setInterval(() => {
    const move = wantedMove();
    if (JSON.stringify(move) !== sent) connection.move(move);
    sent = JSON.stringify(move);
    showBoard(connection.scene, connection.id);
  }, TICK_MS);

  connection.room.onLeave(() => {
    clearInterval(timer);
    playing.abort();
    showNotice('The match is over.');
  });
  element('#room').textContent = `Room ${connection.room.roomId}`;
  paint(connection.id);
}

const query = new URLSearchParams(location.search);
connect(location.origin, {
  name: query.get('name') ?? undefined,
  room: query.get('room') ?? undefined,
  onScene: (scene) => playback.add(scene, performance.now()),
  onSwung: (swung) => {
    swings = [...swings.filter(({ tick }) => tick > swung.tick - 2 * SWING_FADE), swung];
  },
}).then(play, (error: Error) => showNotice(`Could not join: ${error.message}`));

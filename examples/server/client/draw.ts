// Draws the arena round one player. The walls have a world of their own here, to cut light and swings to shape.
import { createWorld, type Vec } from 'rx-spatial';
import { SIZE, WALLS } from '../shared/level.ts';
import type { ServerMessages } from '../shared/protocol.ts';
import { FULL_HEALTH, LAYERS, PLAYER_RADIUS, SHIELD, SIGHT, SWING } from '../shared/rules.ts';
import type { Player, Scene } from './connection.ts';

type Pen = CanvasRenderingContext2D;
type Swung = ServerMessages['swung'];

/** For how many ticks a swing is drawn. */
export const SWING_FADE = 9;

const COLORS = {
  night: '#0a0d16',
  floor: '#111726',
  seam: '#1a2236',
  wall: '#39456b',
  you: '#5eead4',
  hit: '#fb7185',
  shield: '#e2e8f0',
};
const HUES = ['#fbbf24', '#a78bfa', '#60a5fa', '#f472b6', '#a3e635', '#fb923c'];
const TURN = 2 * Math.PI;

const level = createWorld({ initial: WALLS }).frame;

export function colorOf(id: string, you: string): string {
  return id === you ? COLORS.you : HUES[[...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % HUES.length];
}

/** Fills as much of a fan before a player as walls leave, in a colour that runs from `inner` to `outer`. */
function fillFan(pen: Pen, from: Player, fan: { radius: number; angle: number }, inner: string, outer: string): void {
  const { position: origin } = from;
  const direction = { x: Math.cos(from.angle), y: Math.sin(from.angle) };
  const sector = { origin, direction, radius: fan.radius, angle: fan.angle };
  const glow = pen.createRadialGradient(origin.x, origin.y, 0, origin.x, origin.y, fan.radius);
  glow.addColorStop(0, inner);
  glow.addColorStop(1, outer);
  pen.fillStyle = glow;
  pen.beginPath();
  for (const { x, y } of level.visibleRegion(sector, { blockedBy: LAYERS.wall })) pen.lineTo(x, y);
  pen.fill();
}

function ring(pen: Pen, { x, y }: Vec, radius: number, color: string, width: number, from = 0, to = TURN): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, from, to);
  pen.stroke();
}

function drawFloor(pen: Pen): void {
  const { width, height } = SIZE;
  pen.fillStyle = COLORS.floor;
  pen.fillRect(-width / 2, -height / 2, width, height);
  pen.fillStyle = COLORS.seam;
  for (let x = -width / 2; x < width / 2; x++) pen.fillRect(x, -height / 2, 0.03, height);
  for (let y = -height / 2; y < height / 2; y++) pen.fillRect(-width / 2, y, width, 0.03);
}

function drawWalls(pen: Pen): void {
  pen.fillStyle = COLORS.wall;
  pen.beginPath();
  for (const { shape, position } of WALLS) {
    if (shape.type !== 'box') continue;
    pen.rect(position.x - shape.width / 2, position.y - shape.height / 2, shape.width, shape.height);
  }
  pen.fill();
}

function drawPlayer(pen: Pen, { name, position, angle, health, immune }: Player, color: string): void {
  if (health > 0) {
    ring(pen, position, PLAYER_RADIUS / 2, color, PLAYER_RADIUS);
    ring(pen, position, PLAYER_RADIUS + 0.16, color, 0.09, angle - 0.3, angle + 0.3);
    ring(pen, position, SHIELD.radius, COLORS.shield, SHIELD.thickness, angle + SHIELD.from, angle + SHIELD.to);
  } else ring(pen, position, PLAYER_RADIUS, COLORS.hit, 0.08);
  if (immune) ring(pen, position, PLAYER_RADIUS + 0.34, '#ffffff88', 0.05);
  pen.save();
  pen.translate(position.x, position.y - 1);
  pen.fillStyle = '#ffffff22';
  pen.fillRect(-0.5, 0, 1, 0.11);
  pen.fillStyle = color;
  pen.fillRect(-0.5, 0, Math.max(0, health) / FULL_HEALTH, 0.11);
  // Browsers round small font sizes, so text is drawn large and scaled down.
  pen.scale(0.03, 0.03);
  pen.font = '500 12px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.fillStyle = '#cbd5e1';
  pen.fillText(name, 0, -6);
  pen.restore();
}

function drawSwing(pen: Pen, { tick, players }: Scene, swung: Swung, color: string): void {
  const age = (tick - swung.tick) / SWING_FADE;
  const swinger = players.get(swung.by);
  if (!swinger || age < 0 || age > 1) return;
  pen.globalAlpha = 1 - age;
  fillFan(pen, swinger, SWING, `${color}11`, `${color}cc`);
  for (const id of swung.hits) {
    const target = players.get(id);
    if (target) ring(pen, target.position, PLAYER_RADIUS + 0.2 + age, COLORS.hit, 0.16);
  }
  pen.globalAlpha = 1;
}

/** Fills the canvas, with `you` in the middle. */
export function draw(pen: Pen, scene: Scene, you: Player, swings: readonly Swung[]): void {
  const { width, height } = pen.canvas;
  const scale = Math.min(width, height) / (2 * SIGHT.radius + 1);
  pen.resetTransform();
  pen.fillStyle = COLORS.night;
  pen.fillRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, width / 2 - you.position.x * scale, height / 2 - you.position.y * scale);

  drawFloor(pen);
  fillFan(pen, you, { radius: SIGHT.radius, angle: TURN }, '#93c5fd38', '#93c5fd08');
  fillFan(pen, you, SWING, `${COLORS.you}00`, `${COLORS.you}22`);
  drawWalls(pen);
  ring(pen, you.position, SIGHT.radius, '#93c5fd30', 0.04);
  for (const swung of swings) drawSwing(pen, scene, swung, colorOf(swung.by, you.id));
  for (const player of scene.players.values()) {
    drawPlayer(pen, player.id === you.id ? you : player, colorOf(player.id, you.id));
  }
}

// Sparring partners, so that a lone visitor has someone to fight. They work the same controls as a client.
import type { Entity, Frame, Vec } from 'rx-spatial';
import { LAYERS, SIGHT, SWING } from '../shared/rules.ts';
import type { Fighter, Match } from './match.ts';

/** How many ticks a bot takes between decisions. */
const REACTION = 9;

function angleBetween(from: Vec, to: Vec): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

function decide(match: Match, frame: Frame<Fighter>, { id, position, angle: facing }: Entity<Fighter>): void {
  const [prey] = frame.nearest(position, 1, {
    mask: LAYERS.player,
    exclude: id,
    where: (other) => other.data.health > 0 && !frame.raycast(position, other.position, { mask: LAYERS.wall }),
  });
  const chasing = prey !== undefined && prey.distance < SIGHT.radius;
  const angle = chasing ? angleBetween(position, prey.entity.position) : wander(position, facing);
  const inReach = chasing && prey.distance < SWING.radius;
  const course = inReach ? angle + Math.PI / 2 : angle;
  match.move(id, { x: 0.6 * Math.cos(course), y: 0.6 * Math.sin(course), angle });
  if (inReach && Math.random() < 0.4) match.swing(id, { angle, seenTick: frame.tick - REACTION / 2 });
}

/** A course that meanders, and now and then turns to the middle of the arena. */
function wander(position: Vec, facing: number): number {
  return Math.random() < 0.15 ? angleBetween(position, { x: 0, y: 0 }) : facing + Math.random() - 0.5;
}

export function addBots(match: Match, count: number): void {
  const ids = Array.from({ length: count }, (_, index) => `Bot ${index + 1}`);
  for (const id of ids) match.join(id, id);
  match.world.frames$.subscribe((frame) => {
    for (const [index, id] of ids.entries()) {
      const bot = (frame.tick + index) % REACTION === 0 && frame.get(id);
      if (bot) decide(match, frame, bot);
    }
  });
}

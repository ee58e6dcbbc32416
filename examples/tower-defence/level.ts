// Creeps come in on the left and make for the keep on the right. A ridge leaves them two passes.
import type { Body, NewEntity, Vec } from 'rx-spatial';

export const ROCK = 1;
export const TOWER = 2;
export const CREEP = 4;
export const KEEP = 8;

const box = (x: number, y: number, width: number, height: number): Body => ({
  shape: { type: 'box', width, height },
  position: { x, y },
});

const keep = box(30, 8, 2, 2);

export const navigation = { grid: { width: 32, height: 16 }, goals: [keep], obstacles: ROCK | TOWER };

export const spawns: Vec[] = [6.5, 8, 9.5].map((y) => ({ x: 1, y }));

// A mask of 0 keeps scenery out of contacts. It still blocks sight and the way.
export const level: NewEntity<never>[] = [
  ...[box(14, 1, 2, 2), box(14, 7.5, 2, 7), box(14, 14.5, 2, 3)].map((rock, index) => ({
    id: `rock-${index + 1}`,
    ...rock,
    layer: ROCK,
    mask: 0,
  })),
  { id: 'keep', ...keep, layer: KEEP, mask: 0 },
];

export const towerAt = ({ x, y }: Vec): Body => box(x, y, 2, 2);

/** A wave sends a creep from each spawn point, `ranks` times over. */
export const WAVES = [
  { tick: 1, ranks: 3, hp: 60, speed: 2.4 },
  { tick: 110, ranks: 4, hp: 80, speed: 2 },
  { tick: 240, ranks: 5, hp: 100, speed: 3 },
];

/** What the player does: an order with a place builds a tower, and one without sells it. */
export const ORDERS: { tick: number; tower: string; at?: Vec }[] = [
  { tick: 5, tower: 'ash', at: { x: 19, y: 8 } },
  // Plugs the pass at y = 12, so the first wave turns round.
  { tick: 35, tower: 'birch', at: { x: 14, y: 12 } },
  // Would plug the other pass too.
  { tick: 60, tower: 'cedar', at: { x: 14, y: 3 } },
  { tick: 70, tower: 'cedar', at: { x: 22, y: 3 } },
  { tick: 250, tower: 'birch' },
  { tick: 265, tower: 'damson', at: { x: 24, y: 12 } },
];

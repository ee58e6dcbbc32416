import { readLength, readObject } from '../core/input/check.ts';
import { readVec } from '../core/math/vec.ts';
import type { Contact } from '../core/types/geometry2.ts';
import { readPoints } from './bodies.ts';
import { type DrawContext, type Style, withPen } from './pen.ts';

const CONTACT: Style = { stroke: '#fb7185' };

/** The shortest arrow, in line widths, so that a touch without depth still shows its normal. */
const SHORTEST_ARROW = 10;

/** Draws the push that parts two bodies: for each point of the contact, an arrow from b's outline out to a's. */
export function drawContact(context: DrawContext, contact: Contact, style: Style = {}): void {
  const given = readObject(contact, 'contact');
  const normal = readVec(given.normal, 'contact.normal');
  const depth = readLength(given.depth, 'contact.depth');
  const points = readPoints(given.points, 'contact.points');
  const tails = points.map(({ x, y }) => ({ x: x - normal.x * depth, y: y - normal.y * depth }));
  withPen(context, style, CONTACT, (pen) => {
    const length = Math.max(depth, SHORTEST_ARROW * pen.line);
    context.beginPath();
    for (const tail of tails) pen.arrow(tail, normal, length);
    pen.strokeLines();
    context.beginPath();
    for (const tail of tails) pen.disc(tail);
    context.fill();
  });
}

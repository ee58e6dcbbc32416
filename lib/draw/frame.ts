import { isObject, refuse } from '../core/input/check.ts';
import type { Frame } from '../core/types/frames.ts';
import { drawBodies } from './bodies.ts';
import { drawContact } from './contact.ts';
import type { DrawContext, Style } from './pen.ts';
import { drawSector, SECTOR } from './sector.ts';

/** A debugging overlay in one call: every entity of a 2D frame, the sectors and bodies of its casts, and its contacts. */
export function drawFrame<D>(context: DrawContext, frame: Frame<D>, style: Style = {}): void {
  const dimension = isObject(frame) ? frame.dimension : undefined;
  if (dimension !== 2) refuse('frame', 'a frame of a 2D world', frame);
  drawBodies(context, frame.entities(), style);
  const { lineWidth } = style;
  for (const cast of frame.casts) {
    const { body, sector } = frame.hits(cast);
    if (body) drawBodies(context, body, { ...SECTOR, lineWidth });
    else drawSector(context, sector, { lineWidth });
  }
  for (const contact of frame.contacts()) drawContact(context, contact, { lineWidth });
}

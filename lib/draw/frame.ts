import { isObject, refuse } from '../core/input/check.ts';
import { ZERO } from '../core/math/vec.ts';
import type { Frame } from '../core/types/frames.ts';
import type { Body } from '../core/types/geometry2.ts';
import { drawBodies } from './bodies.ts';
import { drawContact } from './contact.ts';
import type { DrawContext, Style } from './pen.ts';
import { drawSector, SECTOR } from './sector.ts';

const LINK = '#a78bfa';

/** A debugging overlay in one call: a 2D frame's entities, a line from each part to its parent, its casts and its contacts. */
export function drawFrame<D>(context: DrawContext, frame: Frame<D>, style: Style = {}): void {
  const dimension = isObject(frame) ? frame.dimension : undefined;
  if (dimension !== 2) refuse('frame', 'a frame of a 2D world', frame);
  const entities = frame.entities();
  drawBodies(context, entities, style);
  const { lineWidth } = style;
  const links = entities.flatMap(({ attach, position: to }): Body[] => {
    const from = attach && frame.get(attach.to)?.position;
    return from ? [{ shape: { type: 'segment', from, to }, position: ZERO }] : [];
  });
  if (links.length > 0) drawBodies(context, links, { stroke: LINK, lineWidth });
  for (const cast of frame.casts) {
    const { body, sector } = frame.hits(cast);
    if (body) drawBodies(context, body, { ...SECTOR, lineWidth });
    else drawSector(context, sector, { lineWidth });
  }
  for (const contact of frame.contacts()) drawContact(context, contact, { lineWidth });
}

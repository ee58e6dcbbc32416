// rx-spatial/draw: shapes, sectors, contacts and flow fields on a canvas, in the context's own transform.
export { drawBodies, drawRegion } from './bodies.ts';
export { drawContact } from './contact.ts';
export { drawField, type FieldStyle } from './field.ts';
export { drawFrame } from './frame.ts';
export type { DrawContext, Style } from './pen.ts';
export { drawSector } from './sector.ts';

// What every drawing shares: the style, and the size of a pixel in world units.

import { isObject, readLength, readObject, refuse } from '../core/input/check.ts';
import { FULL_TURN } from '../core/math/trig.ts';
import type { Vec } from '../core/types/geometry2.ts';

/** The 2D context of a canvas, on or off screen. Its transform is the camera: it takes world units to pixels. */
export type DrawContext = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** CSS colours and a width. With neither `fill` nor `stroke` you get the default colours; with one, only that one. */
export interface Style {
  readonly fill?: string;
  readonly stroke?: string;
  /** In canvas pixels, at any zoom. Dots and arrowheads grow with it. Default 1.5. */
  readonly lineWidth?: number;
}

/** A dot's radius and an arrowhead's length, in line widths. */
const DOT = 2;
const HEAD = 5;

/** Traces and paints paths in one style. */
export class Pen {
  readonly context: DrawContext;
  /** A canvas pixel and the width of a line, in world units. */
  readonly pixel: number;
  readonly line: number;
  readonly fills: boolean;
  readonly strokes: boolean;

  constructor(context: DrawContext, { fill, stroke, lineWidth }: Style & { lineWidth: number }) {
    const { a, b, c, d } = context.getTransform();
    this.context = context;
    this.pixel = 1 / Math.sqrt(Math.abs(a * d - b * c));
    this.line = lineWidth * this.pixel;
    this.fills = fill !== undefined;
    this.strokes = stroke !== undefined && lineWidth > 0;
    // What has no area must show in a style that only fills, and an arrow in one that only strokes.
    context.fillStyle = fill ?? stroke ?? '';
    context.strokeStyle = stroke ?? fill ?? '';
    context.lineWidth = this.line;
    context.lineJoin = 'round';
    context.lineCap = 'round';
  }

  /** Fills and strokes the current path, as the style asks. */
  paint(): void {
    if (this.fills) this.context.fill();
    if (this.strokes) this.context.stroke();
  }

  /** Strokes a path that has no area, whatever the colours. A canvas would ignore a width of 0, and use its last. */
  strokeLines(): void {
    if (this.line > 0) this.context.stroke();
  }

  ring(points: readonly Vec[]): void {
    points.forEach(({ x, y }, index) => {
      if (index === 0) this.context.moveTo(x, y);
      else this.context.lineTo(x, y);
    });
    this.context.closePath();
  }

  disc({ x, y }: Vec, radius = DOT * this.line): void {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, FULL_TURN);
  }

  /** `direction` is a unit vector. */
  arrow(from: Vec, { x, y }: Vec, length: number): void {
    const { context } = this;
    const [tipX, tipY] = [from.x + x * length, from.y + y * length];
    const head = Math.min(HEAD * this.line, length / 2);
    context.moveTo(from.x, from.y);
    context.lineTo(tipX, tipY);
    context.moveTo(tipX - head * (x + 0.6 * y), tipY - head * (y - 0.6 * x));
    context.lineTo(tipX, tipY);
    context.lineTo(tipX - head * (x - 0.6 * y), tipY - head * (y + 0.6 * x));
  }
}

/** Draws with a pen, and leaves the context's state as it was. */
export function withPen(context: DrawContext, style: Style, defaults: Style, draw: (pen: Pen) => void): void {
  if (!isObject(context) || typeof context.getTransform !== 'function') {
    refuse('context', "a canvas's 2D context, from getContext('2d')", context);
  }
  const lineWidth = readLength(readObject(style, 'style').lineWidth ?? defaults.lineWidth ?? 1.5, 'style.lineWidth');
  const { fill, stroke } = style.fill === undefined && style.stroke === undefined ? defaults : style;
  context.save();
  try {
    draw(new Pen(context, { fill, stroke, lineWidth }));
  } finally {
    context.restore();
  }
}

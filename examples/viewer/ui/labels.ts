import type { Vec } from 'rx-spatial';
import type { Area } from './area.ts';

/** In CSS pixels: a line of text, the gap between it and its point, and the least gap at its sides. */
const LINE = 14;
const LIFT = 8;
const GAP = 4;

/** The lines above its point that a label tries, in turn. One that fits on none is left out. */
const ROWS = [0, 1, -1, 2, -2];

/** Text on a canvas, placed so that none is cut off or printed over another. */
export class Labels {
  #taken: Area[] = [];

  clear(): void {
    this.#taken = [];
  }

  /** `at` and `size` are in CSS pixels. */
  write(
    context: CanvasRenderingContext2D,
    text: string,
    at: Vec,
    color: string,
    size: { width: number; height: number },
  ): void {
    if (at.x < 0 || at.x > size.width || at.y < 0 || at.y > size.height) return;
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.font = '600 12px "Inter Variable", sans-serif';
    const width = Math.min(context.measureText(text).width + 2 * GAP, size.width);
    const left = Math.min(Math.max(at.x - width / 2, 0), size.width - width);
    const place = ROWS.map((row) => at.y - LIFT - row * LINE)
      .map((bottom) => ({ left, right: left + width, top: bottom - LINE, bottom }))
      .find((box) => box.top >= 0 && box.bottom <= size.height && this.#isFree(box));
    if (place) {
      this.#taken.push(place);
      Object.assign(context, { fillStyle: color, strokeStyle: '#0a0e17', lineWidth: 4, lineJoin: 'round' });
      context.strokeText(text, left + GAP, place.bottom, width - 2 * GAP);
      context.fillText(text, left + GAP, place.bottom, width - 2 * GAP);
    }
    context.restore();
  }

  #isFree({ left, right, top, bottom }: Area): boolean {
    return this.#taken.every((box) => box.right <= left || box.left >= right || box.bottom <= top || box.top >= bottom);
  }
}

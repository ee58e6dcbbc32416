import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Vec } from 'rx-spatial';
import { fromEvent, map, type Observable, Subject } from 'rxjs';
import { type Area, sizeOf } from './area.ts';
import { button, el, setText } from './dom.ts';
import { tuple } from './format.ts';
import { Labels } from './labels.ts';

type Painter = (context: CanvasRenderingContext2D) => void;

/** Round a fitted area, in CSS pixels. */
const MARGIN = 18;

/** An area smaller than this, in world units, is shown as one point. */
const SPECK = 1e-9;

/** A canvas with a camera. The wheel or a pinch zooms, and a drag pans: with the right button, if a scene has the left. */
export class Stage {
  readonly element: HTMLElement;
  readonly canvas = el('canvas', { role: 'img', ariaLabel: 'The world' });
  /** Presses that did not become a pan. */
  readonly clicks$: Observable<Vec>;
  /** Emits when the picture must be drawn again. */
  readonly moved$ = new Subject<void>();
  readonly #place = el('output', { ariaLabel: 'Pointer', ariaLive: 'off' });
  /** What seldom changes has a canvas of its own, underneath. */
  readonly #backdrop = el('canvas');
  readonly #zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.02, 2000]).clickDistance(4);
  readonly #resizing = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
  readonly #labels = new Labels();
  #size = { width: 1, height: 1 };
  #area: Area = { left: 0, top: 0, right: 1, bottom: 1 };
  /** A part of the world that is shown in place of the whole, until the next fit. */
  #detail: Area | undefined;
  #yUp = false;
  /** From world units to CSS pixels. */
  #camera = new DOMMatrix();
  /** What the backdrop was last painted for. */
  #painted: { readonly key: unknown; readonly camera: DOMMatrix } | undefined;

  constructor(leftDrag: 'pans' | 'plays') {
    const { canvas } = this;
    const corner = el(
      'div',
      'corner',
      this.#place,
      button('Fit', () => this.fit(this.#area)),
    );
    this.element = el('div', `stage ${leftDrag}`, this.#backdrop, canvas, corner);

    this.#zoom.on('zoom', () => this.#aim());
    this.#zoom.filter((event: MouseEvent & Partial<TouchEvent>) => {
      const forScene = event.type === 'mousedown' ? event.button === 0 : event.touches?.length === 1;
      return leftDrag === 'pans' || !forScene;
    });
    select(canvas).call(this.#zoom).on('dblclick.zoom', null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointermove = (event) => this.showPlace(this.toWorld(event));

    this.clicks$ = fromEvent<MouseEvent>(canvas, 'click').pipe(map((event) => this.toWorld(event)));
    this.#resizing.observe(this.element);
  }

  /** A CSS pixel in world units. */
  get pixel(): number {
    return 1 / this.#camera.a;
  }

  flip(yUp: boolean): void {
    this.#yUp = yUp;
    this.frame(this.#detail);
  }

  fit(area: Area): void {
    this.#area = area;
    this.frame(undefined);
  }

  /** Shows a part of the world, or else all that was fitted. */
  frame(detail: Area | undefined): void {
    this.#detail = detail;
    select(this.canvas).call(this.#zoom.transform, zoomIdentity);
  }

  /** Pans to a point, if it is out of view. */
  reveal(point: Vec): void {
    const { x, y } = this.#camera.transformPoint(point);
    const { width, height } = this.#size;
    if (x >= 0 && x <= width && y >= 0 && y <= height) return;
    this.panBy({ x: width / 2 - x, y: height / 2 - y });
  }

  paint(painter: Painter): void {
    this.#labels.clear();
    this.#paintOn(this.canvas, painter);
  }

  /** Paints underneath, if `key` or the camera has changed since the last time. */
  paintBackdrop(key: unknown, painter: Painter): void {
    if (this.#painted?.camera === this.#camera && this.#painted.key === key) return;
    this.#painted = { key, camera: this.#camera };
    this.#paintOn(this.#backdrop, painter);
  }

  /** Writes above a point of the world, upright and at a fixed size, clear of the edges and of earlier labels. */
  label(context: CanvasRenderingContext2D, text: string, at: Vec, color: string): void {
    this.#labels.write(context, text, this.#camera.transformPoint(at), color, this.#size);
  }

  /** `about` is in CSS pixels from the canvas's corner. */
  zoomBy(factor: number, about: Vec): void {
    select(this.canvas).call(this.#zoom.scaleBy, factor, [about.x, about.y]);
  }

  /** In CSS pixels. */
  panBy({ x, y }: Vec): void {
    const { k } = zoomTransform(this.canvas);
    if (x !== 0 || y !== 0) select(this.canvas).call(this.#zoom.translateBy, x / k, y / k);
  }

  /** Writes a point's coordinates in the corner. */
  showPlace(at: Vec): void {
    setText(this.#place, tuple(at, Math.min(Math.max(Math.ceil(-Math.log10(this.pixel)), 0), 12)));
  }

  dispose(): void {
    this.#resizing.disconnect();
  }

  #paintOn(canvas: HTMLCanvasElement, painter: Painter): void {
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const [width, height] = [this.#size.width, this.#size.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(this.#camera));
    painter(context);
  }

  toWorld({ clientX, clientY }: { clientX: number; clientY: number }): Vec {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { a, d, e, f } = this.#camera;
    return { x: (clientX - left - e) / a, y: (clientY - top - f) / d };
  }

  #resize({ width, height }: DOMRectReadOnly): void {
    this.#size = { width, height };
    this.#aim();
  }

  #aim(): void {
    const area = this.#detail ?? this.#area;
    const { left, top, right, bottom } = area;
    const { width, height } = this.#size;
    // An area without width or height, such as one point, still needs a scale.
    const size = sizeOf(area);
    const least = size > SPECK ? size / 100 : 1;
    const scaleFor = (pixels: number, units: number): number =>
      Math.max(pixels - 2 * MARGIN, 1) / Math.max(units, least);
    const scale = Math.min(scaleFor(width, right - left), scaleFor(height, bottom - top));
    const { x, y, k } = zoomTransform(this.canvas);
    this.#camera = new DOMMatrix([k, 0, 0, k, x, y])
      .translate(width / 2, height / 2)
      .scale(scale, this.#yUp ? -scale : scale)
      .translate(-(left + right) / 2, -(top + bottom) / 2);
    this.moved$.next();
  }
}

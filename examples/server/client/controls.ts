// Keys, the mouse and fingers, as a move and swings.
import type { Vec } from 'rx-spatial';
import type { Move } from '../shared/protocol.ts';

/** In CSS pixels: a finger that moves less is a tap, and one that moves the full throw walks at full speed. */
const TAP_SLOP = 12;
const FULL_THROW = 48;

/** A finger that is held down as a joystick. It has no `push` until it has moved too far for a tap. */
interface Stick {
  readonly pointerId: number;
  readonly origin: Vec;
  push?: Vec;
}

export class Controls {
  /** The angle that the player faces. */
  aim = 0;
  readonly #keys = new Set<string>();
  readonly #marker: HTMLElement;
  readonly #onSwing: () => void;
  #stick: Stick | undefined;

  /** `marker` shows where the joystick is. */
  constructor(canvas: HTMLElement, marker: HTMLElement, onSwing: () => void) {
    this.#marker = marker;
    this.#onSwing = onSwing;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    addEventListener('keydown', ({ code, repeat }) => (code === 'Space' ? repeat || onSwing() : this.#keys.add(code)));
    addEventListener('keyup', ({ code }) => this.#keys.delete(code));
    addEventListener('blur', () => this.#keys.clear());
  }

  get move(): Move {
    const held = (...codes: string[]): number => Number(codes.some((code) => this.#keys.has(code)));
    const x = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
    const y = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
    return { ...(this.#stick?.push ?? { x, y }), angle: this.aim };
  }

  #press(event: PointerEvent): void {
    const { pointerType, pointerId, clientX: x, clientY: y } = event;
    if (pointerType === 'mouse' || this.#stick) this.#swingAt(event);
    else this.#stick = { pointerId, origin: { x, y } };
  }

  #drag(event: PointerEvent): void {
    const stick = this.#stick;
    if (event.pointerType === 'mouse') this.#aimAt(event);
    if (event.pointerId !== stick?.pointerId) return;
    const [x, y] = [event.clientX - stick.origin.x, event.clientY - stick.origin.y];
    const length = Math.hypot(x, y);
    if (!stick.push && length < TAP_SLOP) return;
    const scale = Math.max(length, FULL_THROW);
    stick.push = { x: x / scale, y: y / scale };
    this.aim = Math.atan2(y, x);
    this.#marker.hidden = false;
    Object.assign(this.#marker.style, { left: `${stick.origin.x}px`, top: `${stick.origin.y}px` });
  }

  #release(event: PointerEvent): void {
    if (event.pointerId !== this.#stick?.pointerId) return;
    if (!this.#stick.push && event.type === 'pointerup') this.#swingAt(event);
    this.#stick = undefined;
    this.#marker.hidden = true;
  }

  /** The player is in the middle of the window. */
  #aimAt({ clientX, clientY }: PointerEvent): void {
    this.aim = Math.atan2(clientY - innerHeight / 2, clientX - innerWidth / 2);
  }

  #swingAt(event: PointerEvent): void {
    this.#aimAt(event);
    this.#onSwing();
  }
}

// A scene's one pointer, whether it is a mouse, a finger or the keyboard.
import type { Vec } from 'rx-spatial';
import { EMPTY, filter, fromEvent, map, merge, mergeMap, Observable, share } from 'rxjs';
import { el } from '../ui/dom.ts';
import type { Stage } from '../ui/stage.ts';

/** A press ends in `up`, or in `cancel` if it turns out to be part of a pinch. */
export interface Pointer {
  readonly type: 'down' | 'move' | 'up' | 'cancel';
  /** In world units. */
  readonly at: Vec;
  readonly pressed: boolean;
}

/** A finger's press is passed on once it has lasted this many milliseconds, moved this many CSS pixels, or ended. */
const TOUCH_DELAY = 250;
const TOUCH_SLOP = 8;

/** In CSS pixels: how far an arrow key moves the crosshair, without and with Shift. */
const KEY_STEP = 10;
const LONG_KEY_STEP = 60;

const ARROWS: Record<string, Vec> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Record<string, number> = { '+': 1.25, '=': 1.25, '-': 0.8 };

export const POINTER_KEYS = 'The arrow keys move a crosshair, faster with Shift. Space presses, and + and − zoom.';

/** Presses and releases of the keys that a scene uses, unless the focus is on something that has its own use for them. */
export function keysFor(isUsed: (key: string) => boolean): Observable<KeyboardEvent> {
  const isTaken = ({ target, key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean => {
    const users = key === 'Enter' ? 'input, pre, button, a' : key === ' ' ? 'input, pre, button' : 'input, pre';
    return ctrlKey || altKey || metaKey || (target as Element).closest(users) !== null;
  };
  return merge(
    fromEvent<KeyboardEvent>(document, 'keydown').pipe(
      filter((event) => isUsed(event.key) && !isTaken(event)),
      map((event) => {
        event.preventDefault();
        return event;
      }),
    ),
    // A key must not stick because the focus moved while it was down.
    fromEvent<KeyboardEvent>(document, 'keyup').pipe(filter(({ key }) => isUsed(key))),
  );
}

function mouseAndTouch(stage: Stage): Observable<Pointer> {
  return new Observable<Pointer>((subscriber) => {
    let pressed = false;
    let pinching = false;
    /** A first finger that a second may yet join. */
    let waiting: { readonly event: PointerEvent; readonly timer: ReturnType<typeof setTimeout> } | undefined;
    const send = (type: Pointer['type'], event: PointerEvent): void => {
      if (type !== 'move') pressed = type === 'down';
      subscriber.next({ type, at: stage.toWorld(event), pressed });
    };
    const endWait = (isPress: boolean): void => {
      clearTimeout(waiting?.timer);
      if (waiting && isPress) send('down', waiting.event);
      waiting = undefined;
    };
    const handle = (event: PointerEvent): void => {
      if (event.type === 'pointercancel' || (event.type === 'pointerdown' && !event.isPrimary)) {
        pinching = true;
        endWait(false);
        if (pressed) send('cancel', event);
      } else if (!event.isPrimary || event.button > 0) return;
      else if (event.type === 'pointerdown') {
        pinching = false;
        stage.canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === 'touch') waiting = { event, timer: setTimeout(endWait, TOUCH_DELAY, true) };
        else send('down', event);
      } else if (event.type === 'pointerup') {
        endWait(true);
        if (pressed) send('up', event);
      } else if (!pinching || event.pointerType !== 'touch') {
        const { clientX, clientY } = waiting?.event ?? event;
        if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > TOUCH_SLOP) endWait(true);
        if (!waiting) send('move', event);
      }
    };
    subscriber.add(() => endWait(false));
    const names = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'];
    return merge(...names.map((name) => fromEvent<PointerEvent>(stage.canvas, name))).subscribe(handle);
  });
}

/** A crosshair that starts in the middle of the stage, and pans it on reaching an edge. */
function keyboard(stage: Stage): Observable<Pointer> {
  const crosshair = el('div', 'crosshair');
  let place: Vec | undefined;
  let pressed = false;
  return keysFor((key) => key in ARROWS || key in ZOOMS || key === ' ' || key === 'Enter').pipe(
    mergeMap(({ type: eventType, key, shiftKey }): Iterable<Pointer> | typeof EMPTY => {
      const isDown = eventType === 'keydown';
      const isButton = key === ' ' || key === 'Enter';
      if (isButton ? isDown === pressed : !isDown) return EMPTY;
      const { left, top, width, height } = stage.canvas.getBoundingClientRect();
      const from = place ?? { x: width / 2, y: height / 2 };
      const { x, y } = ARROWS[key] ?? { x: 0, y: 0 };
      const step = shiftKey ? LONG_KEY_STEP : KEY_STEP;
      const wanted = { x: from.x + step * x, y: from.y + step * y };
      place = { x: Math.min(Math.max(wanted.x, 0), width), y: Math.min(Math.max(wanted.y, 0), height) };
      stage.panBy({ x: place.x - wanted.x, y: place.y - wanted.y });
      if (key in ZOOMS) stage.zoomBy(ZOOMS[key], place);
      crosshair.style.translate = `${place.x}px ${place.y}px`;
      stage.element.append(crosshair);
      if (isButton) pressed = isDown;
      const at = stage.toWorld({ clientX: left + place.x, clientY: top + place.y });
      stage.showPlace(at);
      return [{ type: isButton ? (isDown ? 'down' : 'up') : 'move', at, pressed }];
    }),
  );
}

export function pointerOn(stage: Stage, byKeyboard: boolean): Observable<Pointer> {
  return merge(mouseAndTouch(stage), byKeyboard ? keyboard(stage) : EMPTY).pipe(share());
}

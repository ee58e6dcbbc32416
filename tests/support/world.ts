import { config } from 'rxjs';
import { onTestFinished } from 'vitest';
import { body, circle, vec } from './geometry.ts';

export const entity = (id, shape, x = 0, y = 0, more = {}) => ({ id, ...body(shape, x, y), ...more });
export const ball = (id, x = 0, y = 0, more = {}) => entity(id, circle(1), x, y, more);
export const add = (fields) => ({ op: 'add', ...fields });
export const moveTo = (id, x, y = 0, more = {}) => ({ op: 'set', id, position: vec(x, y), ...more });
export const fan = (x, y, radius, angle = Math.PI / 2, direction = vec(1, 0)) => ({
  origin: vec(x, y),
  direction,
  radius,
  angle,
});
export const idsOf = (entities) => entities.map(({ id }) => id);

/** All that a stream has emitted so far, with its `error` or `completed` once it has ended. */
export function collect(stream) {
  const values = [];
  const note = (name, value) => Object.defineProperty(values, name, { value });
  stream.subscribe({
    next: (value) => values.push(value),
    error: (error) => note('error', error),
    complete: () => note('completed', true),
  });
  return values;
}

/** Catches what RxJS reports as unhandled during this test. Call the result to wait for it. */
export function unhandledErrors() {
  const errors = [];
  config.onUnhandledError = (error) => errors.push(error);
  onTestFinished(() => {
    config.onUnhandledError = null;
  });
  return () => new Promise((resolve) => setTimeout(resolve, 5, errors));
}

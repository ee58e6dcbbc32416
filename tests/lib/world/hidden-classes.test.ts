// Objects that each have a hidden class of their own slow every function that reads them, for the rest of the process.
import { setFlagsFromString } from 'node:v8';
import { contacts, createWorld, op } from 'rx-spatial';
import { startWith } from 'rxjs';
import { expect, test } from 'vitest';
import { circle, vec } from '../../support/geometry.ts';
import { collect } from '../../support/world.ts';

setFlagsFromString('--allow-natives-syntax');
const alike = new Function('a', 'b', 'return %HaveSameMap(a, b)');

const ids = [...Array(500).keys()];
const sector = { origin: vec(0, 0), radius: 2, innerRadius: 1, direction: vec(1, 0), angle: 1 };

function firstBegins() {
  const world = createWorld({ initial: ids.map((id) => ({ id, shape: circle(1), position: vec(1.5 * id, 0) })) });
  return collect(world.frames$.pipe(startWith(world.frame), contacts()));
}

test.each([
  ['op.set', () => ids.map((id) => op.set(id, { position: vec(id, 0) }))],
  ['op.add', () => ids.map((id) => op.add(id, { shape: circle(1), position: vec(id, 0) }))],
  ['op.cast', () => ids.map((id) => op.cast(id, sector, { mask: 1 }))],
  [
    'the sectors of casts',
    () =>
      createWorld()
        .step(ids.map((id) => op.cast(id, sector)))
        .casts.map((cast) => cast.sector),
  ],
  ['initial begins', firstBegins],
])('%s share a hidden class', (_, make) => {
  const made = make();
  expect(made.length).toBeGreaterThan(400);
  expect(alike(...made.slice(-2))).toBe(true);
});

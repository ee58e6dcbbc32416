import { sectorHits } from 'rx-spatial';
import { expect, test } from 'vitest';
import { Match } from '../../examples/server/server/match.ts';
import { DOWN_TICKS, FULL_HEALTH, LAYERS, SWING } from '../../examples/server/shared/rules.ts';

/** The angle at which the defender has its shield toward the attacker, who stands on its -x side. */
const GUARDING = -Math.PI / 2;

function duel() {
  const match = new Match();
  const data = { name: '', health: FULL_HEALTH, score: 0, immuneUntil: 0, downUntil: 0 };
  match.admit('attacker', { position: { x: -1, y: 0 }, data });
  match.admit('defender', { position: { x: 1, y: 0 }, data });
  match.world.frames$.pipe(sectorHits()).subscribe((hits) => match.wound(hits));
  const wait = (ticks) => Array.from({ length: ticks }, () => match.step());
  const health = () => match.world.frame.get('defender').data.health;
  wait(1);
  return {
    match,
    wait,
    face(angle) {
      match.move('defender', { x: 0, y: 0, angle });
      wait(1);
    },
    /** Swings at what was on screen some ticks before the latest, and tells whether that wounded. */
    wounds(ago = 0, angle = 0) {
      const before = health();
      match.swing('attacker', { angle, seenTick: match.world.frame.tick - ago });
      wait(SWING.cooldown + 1);
      return health() < before;
    },
  };
}

test.each([
  ['its shield', GUARDING, false],
  ['its front', Math.PI, true],
  ['its back', 0, true],
  ['its other side', -GUARDING, true],
])('a swing at a player who turns %s to it', (_side, angle, wounded) => {
  const { face, wounds } = duel();
  face(angle);
  expect(wounds()).toBe(wounded);
});

test("the swinger's own shield is not in the way", () => {
  expect(duel().wounds(0, 0.9)).toBe(true);
});

test.each([
  ['raised since', [0, GUARDING], 1, true],
  ['lowered since', [GUARDING, 0], 1, false],
  ['passing in the middle of a turn', [GUARDING - 1.5, GUARDING + 1.5], 0.5, false],
])('a rewound swing meets the shield as the swinger saw it: %s', (_name, angles, ago, wounded) => {
  const { face, wounds } = duel();
  angles.forEach(face);
  expect(wounds(ago)).toBe(wounded);
});

test('a shield is gone while its owner is down, and when they leave', () => {
  const { match, wait, wounds } = duel();
  const owners = () => match.world.frame.entities({ mask: LAYERS.shield }).map(({ root }) => root);
  for (let health = FULL_HEALTH; health > 0; health -= SWING.damage) wounds();
  expect(owners()).toEqual(['attacker']);
  wait(DOWN_TICKS);
  match.leave('attacker');
  wait(1);
  expect(owners()).toEqual(['defender']);
});

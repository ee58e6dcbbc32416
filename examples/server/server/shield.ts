// A player's shield is a part of the player. It turns with them, and is rewound with them, at no cost to the rules.
import { type Id, type Input, op, type Shape, type Vec } from 'rx-spatial';
import { LAYERS, SHIELD } from '../shared/rules.ts';

const CHORDS = 6;

function arc(radius: number): Vec[] {
  return Array.from({ length: CHORDS + 1 }, (_, index) => {
    const angle = SHIELD.from + ((SHIELD.to - SHIELD.from) * index) / CHORDS;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
}

/** In its owner's coordinates. */
const SHAPE: Shape = {
  type: 'polygon',
  points: [...arc(SHIELD.radius + SHIELD.thickness / 2), ...arc(SHIELD.radius - SHIELD.thickness / 2).reverse()],
};

export function raiseShield(owner: Id): Input<never> {
  return op.put(`${owner}'s shield`, { shape: SHAPE, attach: { to: owner }, layer: LAYERS.shield });
}

export function dropShield(owner: Id): Input<never> {
  return op.remove(`${owner}'s shield`);
}

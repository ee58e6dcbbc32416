// Smooth directions: the gradient of the integration field by central differences, interpolated between the nearest
// centres, as in Treuille, Cooper and Popovic, "Continuum Crowds" (2006). Differences mean nothing across a ridge or
// a wall, so there the caller falls back on the steepest step.
import { lengthOf } from '../../core/math/vec.ts';
import type { Local, Step } from '../../geometry2/grid/lattice.ts';
import { canStep, type IntegrationField } from './integration-field.ts';
import { BLOCKED } from './step-cost.ts';

/** The cosine of the widest angle, a little over an eighth of a turn, between a blend and the cell's own step. */
const MIN_COSINE = 0.7;

/** A blend shorter than this is mostly cancellation, as on a saddle between two goals. Its weights add up to about 1. */
const MIN_BLEND_LENGTH = 0.5;

/** A centre with less weight than this is a whole cell away, but for rounding. */
const MIN_WEIGHT = 1e-9;

/** Adds the unit direction of descent at an open cell's centre, times `weight`. */
function addDescent(
  { lattice, costs, distances }: IntegrationField,
  cell: number,
  weight: number,
  sum: { x: number; y: number },
): void {
  const distance = distances.at(cell);
  // No fall is steeper than the cell's cost. A rise may be, and would drown the rest.
  const steepest = costs.at(cell);
  let x = 0;
  let y = 0;
  for (let side = 0; side < lattice.sides.length / 2; side++) {
    const { offset, direction } = lattice.sides[side];
    const ahead = distances.at(cell + offset);
    const behind = distances.at(cell - offset);
    let fallAhead = ahead === BLOCKED ? 0 : Math.max(-steepest, distance - ahead);
    let fallBehind = behind === BLOCKED ? 0 : Math.max(-steepest, distance - behind);
    // Beside a wall the difference is one-sided, and never leads into it.
    if (ahead === BLOCKED) fallAhead = -Math.abs(fallBehind);
    if (behind === BLOCKED) fallBehind = -Math.abs(fallAhead);
    x += (fallAhead - fallBehind) * direction.x;
    y += (fallAhead - fallBehind) * direction.y;
  }
  const length = lengthOf(x, y);
  if (length === 0) return;
  sum.x += (x * weight) / length;
  sum.y += (y * weight) / length;
}

/** Whether every cell that a walker could enter next, going this way, is open and nearer the goal. */
function leadsDown({ lattice, distances }: IntegrationField, cell: number, { x, y }: Local): boolean {
  const distance = distances.at(cell);
  const isDown = (offset: number): boolean => {
    const other = distances.at(cell + offset);
    // A hex's way between two steps runs along cells as far out as itself.
    return other !== BLOCKED && (other < distance || (lattice.hex && other === distance));
  };
  let corner = 0;
  for (const { offset, direction } of lattice.sides) {
    if (direction.x * x + direction.y * y <= 0) continue;
    if (!isDown(offset)) return false;
    corner += offset;
  }
  return lattice.hex || isDown(corner);
}

/** The blend at `offset` from the centre of a cell whose own step is `down`, or undefined where it is not safe. */
export function smoothDirection(
  integration: IntegrationField,
  cell: number,
  offset: Local,
  down: Step,
): Local | undefined {
  const sum = { x: 0, y: 0 };
  addDescent(integration, cell, 1 - lengthOf(offset.x, offset.y), sum);
  for (const step of integration.lattice.steps) {
    const { direction, length } = step;
    const weight = 1 - lengthOf(offset.x - direction.x * length, offset.y - direction.y * length);
    if (weight > MIN_WEIGHT && canStep(integration, cell, step))
      addDescent(integration, cell + step.offset, weight, sum);
  }
  const length = lengthOf(sum.x, sum.y);
  if (length < MIN_BLEND_LENGTH) return undefined;
  const blend = { x: sum.x / length + 0, y: sum.y / length + 0 };
  const agrees = blend.x * down.direction.x + blend.y * down.direction.y >= MIN_COSINE;
  return agrees && leadsDown(integration, cell, blend) ? blend : undefined;
}

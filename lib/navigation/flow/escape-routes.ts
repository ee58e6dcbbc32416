// Routes out of blocked cells, by the brushfire algorithm (Choset et al., Principles of Robot Motion, section 4.3): a
// breadth-first search inward from the open cells. It runs on demand, in a window round the cell that grows until it
// must hold the answer, so a unit that grazes a wall costs little.

import { Lattice, type Step } from '../../geometry2/grid/lattice.ts';
import type { IntegrationField } from './integration-field.ts';
import { BLOCKED } from './step-cost.ts';

/** An exit that is connected to a goal wins over one that is cut off, unless it is more than this many steps farther. */
const DETOUR = 8;

/** The side of the smallest block of cells that share a window. Even, so that lines of hexes keep their shifts. */
const FIRST_BLOCK = 8;
const GROWTH = 4;

const UNSEEN = 0x7fffffff;

/** The answers for one block, and for as many cells again on every side. */
interface Window {
  readonly lattice: Lattice;
  readonly firstPlace: number;
  readonly firstLine: number;
  /** The number of steps to the exit, plus DETOUR if that is cut off. */
  readonly depths: Int32Array;
  /** The first of those steps, as an index into `sides`. */
  readonly sides: Uint8Array;
}

/** Answers for the square of `block` cells a side that starts at a place and line. */
function search(integration: IntegrationField, blockPlace: number, blockLine: number, block: number): Window {
  const whole = integration.lattice;
  const firstPlace = Math.max(0, blockPlace - block);
  const firstLine = Math.max(0, blockLine - block);
  const lattice = new Lattice({
    ...whole.grid,
    layout: whole.hex ? 'hex-pointy' : 'square',
    width: Math.min(whole.places, blockPlace + 2 * block) - firstPlace,
    height: Math.min(whole.lines, blockLine + 2 * block) - firstLine,
  });
  // The walls round the window keep depth 0, so the search never enters them.
  const depths = new Int32Array(lattice.size);
  const sides = new Uint8Array(lattice.size);
  const solid = new Uint8Array(lattice.size);
  const exitDistances = new Float64Array(lattice.size);
  let layer: number[] = [];
  const cutOff: number[] = [];
  for (let line = 0; line < lattice.lines; line++) {
    const shift = whole.indexOf(firstPlace, firstLine + line) - lattice.indexOf(0, line);
    for (let cell = lattice.indexOf(0, line), end = cell + lattice.places; cell < end; cell++) {
      const distance = integration.distances.at(cell + shift);
      exitDistances[cell] = distance;
      solid[cell] = integration.costs.at(cell + shift) === Infinity ? 1 : 0;
      if (distance === BLOCKED) depths[cell] = UNSEEN;
      else (distance === Infinity ? cutOff : layer).push(cell);
    }
  }

  for (let depth = 1; layer.length > 0 || depth <= DETOUR + 1; depth++) {
    const next: number[] = [];
    for (const cell of depth === DETOUR + 1 ? layer.concat(cutOff) : layer) {
      for (let side = 0; side < lattice.sides.length; side++) {
        const from = cell - lattice.sides[side].offset;
        // A unit that is only too near a wall is never led into one.
        if (depths[from] < depth || solid[cell] > solid[from]) continue;
        if (depths[from] === UNSEEN) next.push(from);
        else if (exitDistances[from] <= exitDistances[cell]) continue;
        depths[from] = depth;
        sides[from] = side;
        exitDistances[from] = exitDistances[cell];
      }
    }
    layer = next;
  }
  return { lattice, firstPlace, firstLine, depths, sides };
}

/** The routes out of one field's blocked cells. It remembers each window that it has searched. */
export class EscapeRoutes {
  readonly #integration: IntegrationField;
  /** By the size and first cell of their block. */
  readonly #windows = new Map<number, Window>();

  constructor(integration: IntegrationField) {
    this.#integration = integration;
  }

  /** The first step from a blocked cell to the nearest exit; of several, to the one nearest a goal. */
  stepFrom(cell: number): Step | undefined {
    const { lattice } = this.#integration;
    const [place, line] = [lattice.placeOf(cell), lattice.lineOf(cell)];
    for (let block = FIRST_BLOCK; ; block *= GROWTH) {
      const window = this.#windowFor(place - (place % block), line - (line % block), block);
      const at = window.lattice.indexOf(place - window.firstPlace, line - window.firstLine);
      const depth = window.depths[at];
      if (depth > block && window.lattice.size < lattice.size) continue;
      return depth === UNSEEN ? undefined : lattice.sides[window.sides[at]];
    }
  }

  #windowFor(place: number, line: number, block: number): Window {
    const { lattice } = this.#integration;
    const key = block * lattice.size + lattice.indexOf(place, line);
    const window = this.#windows.get(key) ?? search(this.#integration, place, line, block);
    this.#windows.set(key, window);
    return window;
  }
}

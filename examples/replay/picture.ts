// A frame as text: each character asks the frame what lies under it.
import type { Entity, FlowField, Frame, Vec } from 'rx-spatial';
import type { Entity as Entity3d, Frame as Frame3d } from 'rx-spatial/3d';
import type { Level } from './level.ts';

export type AnyFrame = Frame | Frame3d;
type AnyEntity = Entity | Entity3d;

const COLUMNS = 72;
const ROWS = 18;
/** A character is about twice as tall as it is wide. */
const TALL = 2;
/** Shapes are closed, so a whole cell would also find what only touches its border. */
const INSET = 0.98;
/** The most that a length may be. */
const MAX_LENGTH = 1e15;

/** A 3D world is seen from above, with y up. */
function placeOf({ position }: AnyEntity): Vec {
  return { x: position.x, y: 'z' in position ? position.z : position.y };
}

/** The middle and the size of what a list of intervals covers. */
function spanOf(intervals: readonly (readonly [middle: number, reach: number])[]): { middle: number; size: number } {
  const low = intervals.reduce((least, [middle, reach]) => Math.min(least, middle - reach), Infinity);
  const high = intervals.reduce((most, [middle, reach]) => Math.max(most, middle + reach), -Infinity);
  return { middle: (low + high) / 2, size: high - low };
}

/** How far a shape reaches at least, whichever way it is turned. */
function reachOf({ shape }: AnyEntity): number {
  if (shape.type === 'box') return Math.min(shape.width, shape.height, 'depth' in shape ? shape.depth : Infinity) / 2;
  return 'radius' in shape ? shape.radius : 0;
}

/** What the picture must hold: each entity's position, and the corners of the field. */
function landmarksOf(entities: readonly AnyEntity[], field: FlowField | undefined): (Vec & { reach: number })[] {
  const landmarks = entities.map((entity) => ({
    ...placeOf(entity),
    reach: reachOf(entity),
  }));
  if (!field) return landmarks;
  const { width, height, cellSize } = field.grid;
  const corners = [field.centerOf({ column: 0, row: 0 }), field.centerOf({ column: width - 1, row: height - 1 })];
  return [...landmarks, ...corners.map((corner) => ({ ...corner, reach: cellSize / 2 }))];
}

/** Keeps the rim of the picture within the coordinates that a query takes. */
function inRange(value: number): number {
  return Math.min(Math.max(value, -MAX_LENGTH), MAX_LENGTH);
}

function under(frame: AnyFrame, { x, y }: Vec, cellWidth: number, altitudes: ReturnType<typeof spanOf>): AnyEntity[] {
  const [width, length] = [INSET * cellWidth, INSET * TALL * cellWidth];
  if (frame.dimension === 2) {
    return frame.overlapping({ shape: { type: 'box', width, height: length }, position: { x, y } });
  }
  const shape = { type: 'box', width, height: inRange(altitudes.size + length), depth: length } as const;
  return frame.overlapping({ shape, position: { x, y: altitudes.middle, z: y } });
}

/** A heading, the picture, and its key. The frame must hold an entity. */
export function draw(frame: AnyFrame, { layers, obstacles }: Level, field: FlowField | undefined): string[] {
  const entities: AnyEntity[] = frame.entities();
  const landmarks = landmarksOf(entities, field);
  const across = spanOf(landmarks.map(({ x, reach }) => [x, reach]));
  const down = spanOf(landmarks.map(({ y, reach }) => [y, reach]));
  const altitudes = spanOf(entities.map(({ position }) => [position.y, 0]));
  const cellWidth = Math.max(across.size / COLUMNS, down.size / (TALL * ROWS)) || 1;
  const columns = Math.max(1, Math.round(across.size / cellWidth));
  const rows = Math.max(1, Math.round(down.size / (TALL * cellWidth)));
  const left = across.middle - (columns * cellWidth) / 2;
  const top = down.middle - (rows * TALL * cellWidth) / 2;

  const key = new Set<string>();
  const symbolOf = ({ layer }: AnyEntity): string => {
    const name = layers.find(([, bits]) => bits & layer)?.[0];
    const symbol = layer & obstacles ? '#' : (name?.match(/[a-z]/i)?.[0] ?? 'o');
    if (name !== undefined) key.add(`${symbol} ${name}`);
    return symbol;
  };

  const unseen = new Map(entities.map((entity) => [entity.id, entity]));
  const cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const center = {
        x: inRange(left + (column + 0.5) * cellWidth),
        y: inRange(top + (row + 0.5) * TALL * cellWidth),
      };
      const found = under(frame, center, cellWidth, altitudes);
      for (const { id } of found) unseen.delete(id);
      const shown = found.find(({ layer }) => (layer & obstacles) === 0) ?? found[0];
      return shown ? symbolOf(shown) : '.';
    }),
  );
  // A point or a thin line can fall between the cells.
  const indexOf = (offset: number, count: number): number => Math.min(Math.max(Math.floor(offset), 0), count - 1);
  for (const entity of unseen.values()) {
    const { x, y } = placeOf(entity);
    cells[indexOf((y - top) / (TALL * cellWidth), rows)][indexOf((x - left) / cellWidth, columns)] = symbolOf(entity);
  }

  const heading = `Tick ${frame.tick}, with x to the right and ${frame.dimension === 2 ? 'y' : 'z'} down:`;
  return [heading, ...cells.map((row) => row.join('')), ...(key.size > 0 ? [[...key].sort().join('   ')] : [])];
}

// What a stroke of the pointer does in the Crowd scene: it paints, or it selects units and gives them orders.
import { type Entity, type Id, type Order, op, type Update, type Vec, type World } from 'rx-spatial';
import { SWAMP, UNIT, type Unit, WALL } from '../pipelines/crowd.ts';
import { type Area, including, NOWHERE, sizeOf } from '../ui/area.ts';
import type { Stage } from '../ui/stage.ts';
import { along, type Board } from './crowd-level.ts';
import type { Pointer } from './pointer.ts';

type Data = Unit | undefined;

/** Turns each event of one stroke, from its press to its end, into updates. */
export type Stroke = (pointer: Pointer) => Update<Data>[];

export type Brush = 'wall' | 'swamp' | 'erase' | 'goal';

/** In CSS pixels: a shorter drag is a click, and a click this near a unit is on it. */
const CLICK = 6;

export function paintStroke(world: World<Data>, board: Board, brush: Brush, press: Vec): Stroke {
  /** What takes the stroke back, by the id of each entity that it has touched. */
  const undo = new Map<Id, Update<Data>>();
  let last = press;
  const paint = (point: Vec): Update<Data>[] => {
    const tile = board.tileAt(point, brush === 'wall' ? WALL : SWAMP);
    if (!tile) return [];
    const id = brush === 'goal' ? 'goal' : tile.id;
    if (!undo.has(id)) {
      const was = world.frame.get(id);
      undo.set(
        id,
        was ? op.put(id, { shape: was.shape, position: was.position, layer: was.layer, mask: 0 }) : op.remove(id),
      );
    }
    if (brush === 'goal') return [op.set(id, { position: tile.position })];
    return [brush === 'erase' ? op.remove(id) : op.put(id, tile)];
  };
  return ({ type, at }) => {
    if (type === 'cancel') return [...undo.values()];
    const points = along(last, at);
    last = at;
    return points.flatMap(paint);
  };
}

/** The units that the player has selected. */
export class Selection {
  /** The rectangle that is being dragged out. */
  box: Area | undefined;
  readonly #world: World<Data>;
  #ids: readonly Id[] = [];

  constructor(world: World<Data>) {
    this.#world = world;
  }

  get units(): Entity<Data>[] {
    return this.#ids.flatMap((id) => this.#world.frame.get(id) ?? []);
  }

  select(isChosen: (unit: Entity<Data>) => boolean): void {
    this.#ids = this.#world.frame
      .entities({ mask: UNIT })
      .filter(isChosen)
      .map(({ id }) => id);
  }

  /** An order is kept in a unit's data, so a recording has it too. */
  order(order: Order): Update<Data>[] {
    return this.units.map(({ id, data }) => op.set(id, { data: { ...(data as Unit), order } }));
  }

  /** A drag selects what it covers. A click on a unit selects its group, and one on the ground is an order. */
  stroke(stage: Stage, press: Vec): Stroke {
    return ({ type, at, pressed }) => {
      const box = including(including(NOWHERE, press), at);
      const isDrag = sizeOf(box) > CLICK * stage.pixel;
      this.box = pressed && isDrag ? box : undefined;
      if (type !== 'up') return [];
      if (isDrag) {
        this.select(({ position: { x, y } }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
        return [];
      }
      const [{ entity, distance }] = this.#world.frame.nearest(at, 1, { mask: UNIT });
      if (distance > (CLICK / 2) * stage.pixel) return this.order(at);
      this.select(({ data }) => data?.group === entity.data?.group);
      return [];
    };
  }
}

import { type Body, distance, type FlowField, type Frame, flowFields, type Id, type Vec } from 'rx-spatial';
import { drawBodies, drawContact, drawField, drawRegion, drawSector } from 'rx-spatial/draw';
import { Subject } from 'rxjs';
import { type Area, including, includingBody, NOWHERE, sizeOf } from '../ui/area.ts';
import { nameOf } from '../ui/format.ts';
import type { Stage } from '../ui/stage.ts';
import {
  AMBER,
  faded,
  fieldStyle,
  LIME,
  outline,
  ROSE,
  SKY,
  SLATE,
  solid,
  TEAL,
  VIOLET,
  WHITE,
  wallStyle,
} from '../ui/theme.ts';
import { type Happening, indexFrom } from './events.ts';
import { drawFloorPlan } from './floor-plan.ts';
import { flatBody, flatPoint, flatSector, type Up } from './from-above.ts';
import type { Meta } from './meta.ts';
import { isSurface } from './surface.ts';
import { Playhead, type Tape } from './tape.ts';
import type { AnyFrame } from './types.ts';

const PALETTE = [TEAL, VIOLET, SKY, LIME, '#f472b6', '#fb923c', '#818cf8', '#e2e8f0'];

/** For how many ticks a cast stays in the picture, fading. */
const AFTERGLOW = 8;

/** How near a click must be, in CSS pixels. */
const REACH = 8;

/** At how many ticks the entities are looked at, to find the area that a session plays in. */
const SAMPLES = 8;

/** A frame with more contacts shows only their points: its arrows would hide everything. */
const MANY_CONTACTS = 200;

/** A larger field takes long enough to draw that it waits to be asked for. */
const MANY_CELLS = 128 * 128;

/** By the lowest bit. Only the first layer of obstacles is grey, so that towers stand out from rocks. */
export function colorOf(layer: number, { obstacles }: Meta): string {
  return layer === 0 || layer & obstacles & -obstacles
    ? SLATE
    : PALETTE[(31 - Math.clz32(layer & -layer)) % PALETTE.length];
}

/** Draws the frames of one session. */
export class Picture {
  up: Up;
  showsField: boolean;
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #stage: Stage;
  readonly #casts: readonly Extract<Happening, { cast: unknown }>[];
  readonly #frames$ = new Subject<Frame>();
  #field: FlowField | undefined;

  constructor(tape: Tape, meta: Meta, stage: Stage) {
    this.#tape = tape;
    this.#meta = meta;
    this.#stage = stage;
    this.#casts = tape.events.all.filter((event) => 'cast' in event);
    const [axis] = this.#casts.flatMap(({ sector }) => ('up' in sector && sector.up ? [sector.up] : []));
    this.up = axis && Math.abs(axis.z) > Math.abs(axis.y) ? 'z' : 'y';
    this.showsField = meta.field !== undefined && meta.field.grid.width * meta.field.grid.height <= MANY_CELLS;
    if (meta.field) this.#frames$.pipe(flowFields(meta.field)).subscribe(({ field }) => (this.#field = field));
  }

  /** Where the session plays. Shots are left out if there is anything else, since they fly far. */
  area(): Area {
    const { first, last } = this.#tape;
    const playhead = new Playhead(this.#tape);
    let [area, ofShots] = [NOWHERE, NOWHERE];
    for (let sample = 0; sample <= SAMPLES; sample++) {
      const frame = playhead.seek(first + Math.round(((last - first) * sample) / SAMPLES));
      for (const entity of frame.entities()) {
        if (entity.continuous) ofShots = includingBody(ofShots, flatBody(entity, this.up));
        else area = includingBody(area, flatBody(entity, this.up));
      }
      if (sample === 0) this.#follow(frame);
    }
    if (this.#field) {
      const { width, height, cellSize } = this.#field.grid;
      area = including(area, this.#field.centerOf({ column: 0, row: 0 }), cellSize / 2);
      area = including(area, this.#field.centerOf({ column: width - 1, row: height - 1 }), cellSize / 2);
    }
    return [area, ofShots].find((each) => each !== NOWHERE) ?? including(NOWHERE, { x: 0, y: 0 }, 10);
  }

  /** The entity at a point. Of several, the smallest, which could not be picked otherwise. */
  pick(frame: AnyFrame, position: Vec): Id | undefined {
    const reach = REACH * this.#stage.pixel;
    const near = frame.entities().flatMap((entity) => {
      const body = flatBody(entity, this.up);
      const gap = distance({ shape: { type: 'point' }, position }, body);
      const size = sizeOf(includingBody(NOWHERE, body));
      return gap <= reach ? [{ id: entity.id, score: size + 2 * gap }] : [];
    });
    return near.sort((a, b) => a.score - b.score)[0]?.id;
  }

  paint(frame: AnyFrame, selected: Id | undefined): void {
    if (this.showsField) this.#follow(frame);
    const field = this.showsField ? this.#field : undefined;
    this.#stage.paintBackdrop(field, (context) => field && drawField(context, field, fieldStyle()));
    this.#stage.paint((context) => {
      this.#paintEntities(context, frame);
      this.#paintCasts(context, frame);
      this.#paintContacts(context, frame);
      const entity = selected === undefined ? undefined : frame.get(selected);
      if (!entity) return;
      const body = flatBody(entity, this.up);
      const { left, right, top, bottom } = includingBody(NOWHERE, body);
      drawBodies(context, body, outline(WHITE, 2.5));
      const y = context.getTransform().d > 0 ? top : bottom;
      this.#stage.label(context, nameOf(entity.id), { x: (left + right) / 2, y }, WHITE);
    });
  }

  #follow(frame: AnyFrame): void {
    if (frame.dimension === 2) this.#frames$.next(frame);
  }

  #paintEntities(context: CanvasRenderingContext2D, frame: AnyFrame): void {
    // Walls go first, under the rest.
    const byColor = new Map<string, Body[]>([[SLATE, []]]);
    for (const entity of frame.entities()) {
      const color = colorOf(entity.layer, this.#meta);
      if (!byColor.has(color)) byColor.set(color, []);
      if (isSurface(entity)) drawFloorPlan(context, entity, this.up, color, this.#stage.pixel);
      else byColor.get(color)?.push(flatBody(entity, this.up));
    }
    for (const [color, bodies] of byColor) {
      // In 3D a wall may be a floor or a roof, which must not hide the others.
      const opaque = color === SLATE && frame.dimension === 2;
      drawBodies(context, bodies, opaque ? wallStyle() : solid(color, frame.dimension === 2 ? 0.35 : 0.15));
    }
  }

  #paintCasts(context: CanvasRenderingContext2D, frame: AnyFrame): void {
    const recent = this.#casts.slice(
      indexFrom(this.#casts, frame.tick - AFTERGLOW + 1),
      indexFrom(this.#casts, frame.tick + 1),
    );
    for (const { tick, cast, sector, ids } of recent) {
      context.globalAlpha = (1 - (frame.tick - tick) / AFTERGLOW) ** 2;
      const flat = flatSector(sector, this.up);
      if ('shape' in flat) drawBodies(context, flat, solid(AMBER));
      else if (frame.dimension === 2 && cast.blockedBy) {
        const exclude = [cast.anchor ?? [], cast.exclude ?? []].flat();
        drawRegion(context, frame.visibleRegion(flat, { blockedBy: cast.blockedBy, exclude }), solid(AMBER));
        drawSector(context, flat, outline(faded(AMBER, 0.3), 1));
      } else drawSector(context, flat, solid(AMBER));
      const targets = ids
        .flatMap((id) => frame.get(id) ?? [])
        .filter((entity) => !isSurface(entity))
        .map((entity) => flatBody(entity, this.up));
      drawBodies(context, targets, solid(AMBER, 0.8));
    }
    context.globalAlpha = 1;
  }

  #paintContacts(context: CanvasRenderingContext2D, frame: AnyFrame): void {
    const touching = frame.contacts();
    const flat = touching.map(({ normal, depth, points }) => ({
      normal: flatPoint(normal, this.up),
      depth,
      points: points.map((point) => flatPoint(point, this.up)),
    }));
    if (flat.length <= MANY_CONTACTS) for (const contact of flat) drawContact(context, contact, outline(ROSE, 1.25));
    else {
      const dots = flat.flatMap(({ points }) =>
        points.map((position): Body => ({ shape: { type: 'point' }, position })),
      );
      drawBodies(context, dots, { fill: ROSE, lineWidth: devicePixelRatio });
    }
  }
}

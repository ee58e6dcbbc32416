import { type Body, distance, type FlowField, type Frame, flowFields, type Vec } from 'rx-spatial';
import { drawBodies, drawContact, drawField } from 'rx-spatial/draw';
import { Subject } from 'rxjs';
import { type Area, including, includingBody, NOWHERE, sizeOf } from '../ui/area.ts';
import { nameOf } from '../ui/format.ts';
import type { Stage } from '../ui/stage.ts';
import {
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
import { CastPicture, type Label } from './cast-picture.ts';
import { isCast } from './events.ts';
import { drawFloorPlan } from './floor-plan.ts';
import { flatBody, flatPoint, type Up } from './from-above.ts';
import { familyOf } from './judged-cast.ts';
import type { Life } from './lives.ts';
import type { Meta } from './meta.ts';
import { AFTERGLOW, type Scene } from './scenes.ts';
import { isSurface } from './surface.ts';
import { Playhead, type Tape } from './tape.ts';
import type { AnyEntity, AnyFrame } from './types.ts';

const PALETTE = [TEAL, VIOLET, SKY, LIME, '#f472b6', '#fb923c', '#818cf8', '#e2e8f0'];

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
  readonly casts: CastPicture;
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #stage: Stage;
  readonly #frames$ = new Subject<Frame>();
  #field: FlowField | undefined;

  constructor(tape: Tape, meta: Meta, stage: Stage) {
    this.#tape = tape;
    this.#meta = meta;
    this.#stage = stage;
    this.casts = new CastPicture(stage, () => this.up);
    const sectors = tape.events.all.filter(isCast).map(({ cast }) => cast.sector);
    const [axis] = sectors.flatMap((sector) => ('up' in sector && sector.up ? [sector.up] : []));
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

  /** The entity at a point, or its ghost. Of several, the smallest, which could not be picked otherwise. */
  pick({ entities, focus }: Scene, position: Vec): AnyEntity | undefined {
    const reach = REACH * this.#stage.pixel;
    const ghosts = focus?.ghosts.flatMap(({ present }) => present ?? []) ?? [];
    const near = [...entities, ...ghosts].flatMap((entity) => {
      const body = flatBody(entity, this.up);
      const gap = distance({ shape: { type: 'point' }, position }, body);
      const size = sizeOf(includingBody(NOWHERE, body));
      return gap <= reach ? [{ entity, score: size + 2 * gap }] : [];
    });
    return near.sort((a, b) => a.score - b.score)[0]?.entity;
  }

  paint({ frame, entities, traces, focus }: Scene, followed: Life | undefined): void {
    // The field and the contacts are of the present, and have no part in a cast.
    if (this.showsField) this.#follow(frame);
    const field = this.showsField && !focus ? this.#field : undefined;
    this.#stage.paintBackdrop(field, (context) => field && drawField(context, field, fieldStyle()));
    this.#stage.paint((context) => {
      this.#paintEntities(context, entities, frame.dimension);
      this.#paintAttachments(context, entities);
      for (const trace of traces) {
        context.globalAlpha = (1 - (frame.tick - trace.result.tick) / AFTERGLOW) ** 2;
        this.casts.paintTrace(context, trace);
      }
      context.globalAlpha = 1;
      if (focus) this.casts.paintExplained(context, focus.trace, focus.explanation, focus.ghosts);
      else this.#paintContacts(context, frame);

      const labels = focus ? this.casts.labelsOf(focus.explanation) : [];
      const entity = entities.find(({ id, addedAt }) => id === followed?.id && addedAt === followed.addedAt);
      if (entity) {
        const family = entities.filter((other) => familyOf(other) === familyOf(entity));
        drawBodies(
          context,
          family.map((member) => flatBody(member, this.up)),
          outline(WHITE, 1.25),
        );
        drawBodies(context, flatBody(entity, this.up), outline(WHITE, 2.5));
        labels.push({ entity, text: nameOf(entity.id), color: WHITE });
      }
      this.#paintLabels(context, labels);
    });
  }

  /** An entity gets the first of its labels. */
  #paintLabels(context: CanvasRenderingContext2D, labels: readonly Label[]): void {
    for (const [index, { entity, text, color }] of labels.entries()) {
      if (labels.findIndex((label) => label.entity.id === entity.id) < index) continue;
      const { left, right, top, bottom } = includingBody(NOWHERE, flatBody(entity, this.up));
      const y = context.getTransform().d > 0 ? top : bottom;
      this.#stage.label(context, text, { x: (left + right) / 2, y }, color);
    }
  }

  #follow(frame: AnyFrame): void {
    if (frame.dimension === 2) this.#frames$.next(frame);
  }

  #paintEntities(context: CanvasRenderingContext2D, entities: readonly AnyEntity[], dimension: number): void {
    // Walls go first, under the rest.
    const byColor = new Map<string, Body[]>([[SLATE, []]]);
    for (const entity of entities) {
      const color = colorOf(entity.layer, this.#meta);
      if (!byColor.has(color)) byColor.set(color, []);
      if (isSurface(entity)) drawFloorPlan(context, entity, this.up, color, this.#stage.pixel);
      else byColor.get(color)?.push(flatBody(entity, this.up));
    }
    for (const [color, bodies] of byColor) {
      // In 3D a wall may be a floor or a roof, which must not hide the others.
      const opaque = color === SLATE && dimension === 2;
      drawBodies(context, bodies, opaque ? wallStyle() : solid(color, dimension === 2 ? 0.35 : 0.15));
    }
  }

  /** A line from each part to its parent, with a dot at the part's end. */
  #paintAttachments(context: CanvasRenderingContext2D, entities: readonly AnyEntity[]): void {
    if (!entities.some(({ attach }) => attach)) return;
    const places = new Map(entities.map(({ id, position }) => [id, flatPoint(position, this.up)]));
    const links = entities.flatMap(({ id, attach }): Body[] => {
      const [from, to] = [attach && places.get(attach.to), places.get(id) as Vec];
      if (!from) return [];
      return [
        { shape: { type: 'segment', from, to }, position: { x: 0, y: 0 } },
        { shape: { type: 'point' }, position: to },
      ];
    });
    drawBodies(context, links, outline(faded(WHITE, 0.6), 1));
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

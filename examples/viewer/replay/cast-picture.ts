// Draws casts as they were judged: their targets and their cover are those of the tick that they were rewound to.
import type { Body, Sector, Vec, View } from 'rx-spatial';
import { drawBodies, drawRegion, drawSector, type Style } from 'rx-spatial/draw';
import { type Area, including, includingBody, NOWHERE, sizeOf } from '../ui/area.ts';
import { nameOf } from '../ui/format.ts';
import type { Stage } from '../ui/stage.ts';
import { AMBER, faded, outline, ROSE, solid, WHITE } from '../ui/theme.ts';
import type { Explanation, Reason } from './explain.ts';
import { flatBody, flatPoint, flatSector, type Up } from './from-above.ts';
import type { JudgedCast } from './judged-cast.ts';
import { entityOf } from './lives.ts';
import { fanOf } from './shortfalls.ts';
import { isSurface } from './surface.ts';
import type { AnyBody, AnyEntity, AnyHits } from './types.ts';

type Context = CanvasRenderingContext2D;

/** An entity as a cast took it, and as it is in the cast's own tick. */
export interface Shift {
  readonly judged: AnyEntity | undefined;
  readonly present: AnyEntity | undefined;
}

/** What it takes to draw a cast after its frame has expired. */
export interface Trace {
  readonly result: AnyHits;
  /** The part of its sector that it could see, if anything could block it. */
  readonly region: readonly Vec[] | undefined;
  /** The targets that it hit or seems to hit, and that have changed since it was judged. */
  readonly shifts: readonly Shift[];
}

export interface Label {
  readonly entity: AnyEntity;
  readonly text: string;
  readonly color: string;
}

/** In CSS pixels. */
const DASHES = [4, 4];

/** The room round a framed cast, as a share of its size. */
const PADDING = 0.12;

/** The nearest miss is framed with a cast, if it is within this many radii. */
const FRAMED = 3;
const ARC_STEPS = 16;

const LABELS = {
  hit: 'hit',
  anchor: 'anchor',
  family: "the anchor's family",
  excluded: 'excluded',
  layer: 'wrong layer',
  absent: 'added later',
  hidden: 'hidden',
  repeat: 'family already hit',
};

export function hasShifted({ judged, present }: Shift): boolean {
  if (!judged || !present) return true;
  const poseOf = (entity: AnyEntity): string =>
    JSON.stringify([entity.position, 'angle' in entity ? entity.angle : entity.rotation]);
  return judged.shape !== present.shape || poseOf(judged) !== poseOf(present);
}

export function traceOf(judged: JudgedCast): Trace {
  const { frame, past, result } = judged;
  const { blockedBy } = result.cast;
  const where = (entity: AnyEntity): boolean => !judged.exemptionOf(entity);
  const hasCover = frame.dimension === 2 && blockedBy;
  const region = hasCover ? (past as View).visibleRegion(result.sector as Sector, { blockedBy, where }) : undefined;
  if (result.at === frame.tick) return { result, region, shifts: [] };
  const seeming = judged.inArea(frame).filter((entity) => judged.isTarget(entity, frame));
  const shifts = [...result.hits.map(({ entity }) => entity), ...seeming].map((entity) => ({
    judged: entityOf(entity, past),
    present: entityOf(entity, frame),
  }));
  return { result, region, shifts: shifts.filter(hasShifted) };
}

function labelOf(reason: Reason): string {
  return reason.kind === 'outside' ? reason.how.replace(/ by .*/, '') : LABELS[reason.kind];
}

/** Points along a sector's arc, and its origin. */
function outlineOf(sector: Sector): Vec[] {
  const { origin, direction, angle, radius } = fanOf(sector);
  const arc = Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const bearing = Math.atan2(direction.y, direction.x) + angle * (step / ARC_STEPS - 0.5);
    return { x: origin.x + radius * Math.cos(bearing), y: origin.y + radius * Math.sin(bearing) };
  });
  return [origin, ...arc];
}

export class CastPicture {
  readonly #stage: Stage;
  readonly #up: () => Up;

  constructor(stage: Stage, up: () => Up) {
    this.#stage = stage;
    this.#up = up;
  }

  /** What to frame: the cast, its caster and its nearest miss, and the targets that have moved into or out of it. */
  area({ result, shifts }: Trace, { verdicts }: Explanation): Area {
    const { origin, radius } = result.sector;
    const flat = this.#flatCast(result);
    const reach =
      'shape' in flat
        ? includingBody(NOWHERE, flat)
        : outlineOf(flat).reduce((sum, point) => including(sum, point), NOWHERE);
    const those = (kinds: readonly string[]): AnyEntity[] =>
      verdicts.filter(({ reasons }) => kinds.includes(reasons[0].kind)).map(({ entity }) => entity);
    const entities = [
      ...those(['anchor', 'family', 'hit', 'hidden']),
      ...those(['outside']).slice(0, 1),
      ...shifts.flatMap(({ judged, present }) => [judged ?? [], present ?? []].flat()),
    ];
    // A long wall or a teleport would leave the cast itself too small to read.
    const area = entities
      .map((entity) => includingBody(NOWHERE, this.#flat(entity)))
      .filter((bounds) => sizeOf(including(bounds, flatPoint(origin, this.#up()))) <= FRAMED * radius || radius === 0)
      .reduce(
        (sum, { left, top, right, bottom }) => including(including(sum, { x: left, y: top }), { x: right, y: bottom }),
        reach,
      );
    const margin = PADDING * sizeOf(area);
    return including(including(area, { x: area.left, y: area.top }, margin), { x: area.right, y: area.bottom }, margin);
  }

  /** A cast among others, over the present. Its hits are lit where it took them, and its seeming hits outlined there. */
  paintTrace(context: Context, trace: Trace): void {
    this.#paintCast(context, trace);
    this.#dashed(context, () => {
      const judged = trace.shifts.flatMap(({ judged }) => (judged ? [this.#flat(judged)] : []));
      drawBodies(context, judged, outline(AMBER, 1));
      drawBodies(context, this.#links(trace.shifts), outline(faded(AMBER, 0.6), 1));
    });
  }

  /** One cast, over the world as it was judged. `ghosts` are what has changed since. */
  paintExplained(context: Context, trace: Trace, { verdicts }: Explanation, ghosts: readonly Shift[]): void {
    this.#paintCast(context, trace);
    this.#dashed(context, () => {
      const present = ghosts.flatMap(({ present }) => (present ? [this.#flat(present)] : []));
      drawBodies(context, present, outline(faded(WHITE, 0.55), 1));
      drawBodies(context, this.#links(ghosts), outline(faded(WHITE, 0.25), 1));
    });
    const blockers = verdicts.flatMap(({ reasons }) => reasons.flatMap((reason) => ('by' in reason ? reason.by : [])));
    drawBodies(context, this.#solids(blockers), outline(ROSE, 2));
  }

  /** Names each target with its verdict, and each blocker. */
  labelsOf({ verdicts }: Explanation): Label[] {
    return verdicts
      .filter(({ isBystander }) => !isBystander)
      .flatMap(({ entity, reasons: [reason] }) => [
        { entity, text: `${nameOf(entity.id)}: ${labelOf(reason)}`, color: reason.kind === 'hit' ? AMBER : WHITE },
        ...('by' in reason ? reason.by : []).map((wall) => ({ entity: wall, text: nameOf(wall.id), color: ROSE })),
      ]);
  }

  #paintCast(context: Context, { result, region }: Trace): void {
    const flat = this.#flatCast(result);
    const draw = (style: Style): void =>
      'shape' in flat ? drawBodies(context, flat, style) : drawSector(context, flat, style);
    if (!region) draw(solid(AMBER));
    else {
      draw(outline(faded(AMBER, 0.3), 1));
      if (result.body) this.#within(context, region, () => draw(solid(AMBER)));
      else drawRegion(context, region, solid(AMBER));
    }
    drawBodies(context, this.#solids(result.hits.map(({ entity }) => entity)), solid(AMBER, 0.8));
  }

  #flatCast({ body, sector }: AnyHits): Body | Sector {
    return body ? this.#flat(body) : flatSector(sector, this.#up());
  }

  /** A mesh is left out: its outline may hold the whole level. */
  #solids(entities: readonly AnyEntity[]): Body[] {
    return entities.filter((entity) => !isSurface(entity)).map((entity) => this.#flat(entity));
  }

  #flat(body: AnyBody): Body {
    return flatBody(body as AnyEntity, this.#up());
  }

  /** A line from where each entity was to where it is. */
  #links(shifts: readonly Shift[]): Body[] {
    return shifts.flatMap(({ judged, present }) => {
      if (!judged || !present) return [];
      const [from, to] = [judged, present].map(({ position }) => flatPoint(position, this.#up()));
      return [{ shape: { type: 'segment', from, to }, position: { x: 0, y: 0 } }];
    });
  }

  #within(context: Context, region: readonly Vec[], draw: () => void): void {
    context.save();
    context.beginPath();
    for (const { x, y } of region) context.lineTo(x, y);
    context.clip();
    draw();
    context.restore();
  }

  #dashed(context: Context, draw: () => void): void {
    context.setLineDash(DASHES.map((length) => length * this.#stage.pixel));
    draw();
    context.setLineDash([]);
  }
}

// By how much a sector fails to reach an entity. Each limit is eased in turn, and the library is asked again, so the
// amounts hold for every shape and kind of sector, and cannot disagree with the verdict.
import { measure } from '../ui/format.ts';
import type { AnyEntity, AnyPoint, AnySector } from './types.ts';
import { AXES, dot, openingOf, plus, raised, unit, type Vec3 } from './vec3.ts';

type Limit = 'radius' | 'innerRadius' | 'angle' | 'height';
type Limits = Partial<Record<Limit, number>>;

/** A sector of any kind, by its middle and its opening. */
export type Fan = Limits & {
  readonly origin: AnyPoint;
  readonly direction: AnyPoint;
  readonly radius: number;
  readonly angle: number;
  readonly up?: Vec3 | undefined;
};

/** Enough to reach the last bit of a double. */
const BISECTIONS = 52;

export const degrees = (radians: number): string => `${measure((radians * 180) / Math.PI)}°`;

export function fanOf(sector: AnySector): Fan {
  if ('angle' in sector) return sector as Fan;
  const { from, to, ...rest } = sector;
  const axis = 'height' in rest ? unit(rest.up ?? AXES.y) : AXES.z;
  const { direction, angle } = openingOf({ from: raised(from), to: raised(to) }, axis);
  return { ...rest, angle, direction: 'z' in from ? direction : { x: direction.x, y: direction.y } };
}

function wordsFor(limit: Limit, lack: number, fan: Fan, { position }: AnyEntity): string {
  if (limit === 'radius') return `out of range by ${measure(lack)}`;
  if (limit === 'innerRadius') return `inside the inner radius by ${measure(lack)}`;
  // An opening and a height grow on both sides.
  if (limit === 'angle') return `outside the angle by ${degrees(lack / 2)}`;
  const above = dot(plus(raised(position), raised(fan.origin), -1), fan.up ?? AXES.y) > 0;
  return `${above ? 'above' : 'below'} the fan by ${measure(lack / 2)}`;
}

/** Why a sector does not touch an entity, no part of which is further than `far` from its origin. */
export function shortfalls(
  sector: AnySector,
  entity: AnyEntity,
  far: number,
  touches: (sector: AnySector) => boolean,
): string[] {
  const fan = fanOf(sector);
  const eased: Limits = { radius: Math.max(far, fan.radius), angle: 2 * Math.PI };
  if (fan.innerRadius) eased.innerRadius = 0;
  if (fan.height !== undefined) eased.height = 2 * far;
  const touchesWith = (limits: Limits): boolean => touches({ ...fan, ...limits } as AnySector);
  const isEnough = (limit: Limit): boolean => touchesWith({ [limit]: eased[limit] });

  function lackOf(limit: Limit): number {
    const others = isEnough(limit) ? {} : eased;
    const given = fan[limit] as number;
    let [misses, hits] = [given, eased[limit] as number];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (misses + hits) / 2;
      if (touchesWith({ ...others, [limit]: middle })) hits = middle;
      else misses = middle;
    }
    return Math.abs(hits - given);
  }

  const limits = Object.keys(eased) as Limit[];
  const words = (limit: Limit): string => wordsFor(limit, lackOf(limit), fan, entity);
  const broken = limits.filter((limit) => !touchesWith({ ...eased, [limit]: fan[limit] }));
  if (broken.length > 0) return broken.map(words);
  // A long shape can keep each limit with some part, and all of them with none.
  return [limits.filter(isEnough).map(words).join(', or ') || 'no part of it is within all the limits at once'];
}

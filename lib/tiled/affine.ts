// Affine maps of the plane: the flips, scales, turns and projections that Tiled draws a shape through.
import { sinCos } from '../core/math/trig.ts';
import type { Vec } from '../core/types/geometry2.ts';

export interface Affine {
  /** The images of the unit vectors. */
  readonly xAxis: Vec;
  readonly yAxis: Vec;
  readonly shift: Vec;
  /** The sum of the turns in it, in radians. An arctangent could recover that, but not to the same bits on every engine. */
  readonly angle: number;
}

export function linear(xAxis: Vec, yAxis: Vec): Affine {
  return { xAxis, yAxis, shift: { x: 0, y: 0 }, angle: 0 };
}

export function scaling(x: number, y: number): Affine {
  return linear({ x, y: 0 }, { x: 0, y });
}

export function translation(x: number, y: number): Affine {
  return { ...scaling(1, 1), shift: { x, y } };
}

/** Clockwise on a screen whose y is down. */
export function rotation(degrees: number): Affine {
  const angle = (degrees / 180) * Math.PI;
  const { cos, sin } = sinCos(angle);
  return { ...linear({ x: cos, y: sin }, { x: -sin, y: cos }), angle };
}

export function mapDirection({ xAxis, yAxis }: Affine, { x, y }: Vec): Vec {
  return { x: xAxis.x * x + yAxis.x * y + 0, y: xAxis.y * x + yAxis.y * y + 0 };
}

export function mapPoint(map: Affine, point: Vec): Vec {
  const { x, y } = mapDirection(map, point);
  return { x: x + map.shift.x, y: y + map.shift.y };
}

/** The maps, applied from first to last. */
export function inTurn(...maps: Affine[]): Affine {
  return maps.reduce((first, second) => {
    const mirrors = second.xAxis.x * second.yAxis.y < second.xAxis.y * second.yAxis.x;
    return {
      xAxis: mapDirection(second, first.xAxis),
      yAxis: mapDirection(second, first.yAxis),
      shift: mapPoint(second, first.shift),
      angle: second.angle + (mirrors ? -first.angle : first.angle),
    };
  });
}

// The bodies that a figure becomes under an affine map: a box, a circle or a capsule where it still is one, else a polygon.
import { messageOf } from '../core/input/check.ts';
import { MAX_SHAPE_POINTS } from '../core/input/limits.ts';
import { FULL_TURN, sinCos } from '../core/math/trig.ts';
import { lengthOf } from '../core/math/vec.ts';
import type { Body, Shape, Vec } from '../core/types/geometry2.ts';
import { prepareShape } from '../geometry2/shapes/prepared-shape.ts';
import { type Affine, mapDirection, mapPoint } from './affine.ts';
import type { Figure } from './objects.ts';

/** In pixels: how far the polygon that stands for a curve may lie inside it. */
const CURVE_TOLERANCE = 0.25;

/** Relative differences below this come from rounding in a turn or a scale. */
const ROUNDING = 1e-12;

const POINT: Shape = { type: 'point' };

const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING * (a + b);

function bodyAt(position: Vec, shape: Shape, angle = 0): Body {
  return angle === 0 ? { shape, position } : { shape, position, angle };
}

/** Whether the map takes the x axis along its own angle or across it, and the y axis the other way. */
function alignmentOf({ xAxis, yAxis, angle }: Affine): 'along' | 'across' | 'sheared' {
  const { cos, sin } = sinCos(angle);
  const along = ({ x, y }: Vec) => Math.abs(cos * y - sin * x) <= ROUNDING * lengthOf(x, y);
  const across = ({ x, y }: Vec) => Math.abs(cos * x + sin * y) <= ROUNDING * lengthOf(x, y);
  if (along(xAxis) && across(yAxis)) return 'along';
  return across(xAxis) && along(yAxis) ? 'across' : 'sheared';
}

/** A centred rectangle whose corners are quarters of an ellipse, which the map will stretch to at most `reach` pixels. */
function roundedOutline(half: Vec, radii: Vec, reach: number): Vec[] {
  // A chord over the angle a lies at most reach * a * a / 8 inside its arc.
  const steps = Math.min(Math.ceil((FULL_TURN / 4) * Math.sqrt(reach / (8 * CURVE_TOLERANCE))), MAX_SHAPE_POINTS / 8);
  const quarter = Array.from({ length: steps + 1 }, (_, step) => {
    const { cos, sin } = sinCos((FULL_TURN / 4) * (step / Math.max(steps, 1)));
    return { x: half.x - radii.x + radii.x * cos, y: half.y - radii.y + radii.y * sin };
  });
  const lower = [...quarter, ...quarter.map(({ x, y }) => ({ x: -x, y })).reverse()];
  const ring = [...lower, ...lower.map(({ x, y }) => ({ x: -x, y: -y }))];
  return ring.filter(({ x, y }, index) => x !== ring.at(index - 1)?.x || y !== ring.at(index - 1)?.y);
}

/** A rectangle, an ellipse or a capsule. */
function centredBody({ kind, width, height }: Figure, map: Affine): Body {
  const center = mapPoint(map, { x: width / 2, y: height / 2 });
  const [scaleX, scaleY] = [map.xAxis, map.yAxis].map(({ x, y }) => lengthOf(x, y));
  const sizes = [Math.abs(width) * scaleX, Math.abs(height) * scaleY];
  const alignment = alignmentOf(map);
  const [along, across] = alignment === 'across' ? sizes.reverse() : sizes;
  if (along === 0 && across === 0) return bodyAt(center, POINT, map.angle);
  if (alignment !== 'sheared') {
    const radius = Math.min(along, across) / 2;
    if (kind === 'rectangle' || radius === 0)
      return bodyAt(center, { type: 'box', width: along, height: across }, map.angle);
    if (kind === 'ellipse' && isClose(along, across)) return bodyAt(center, { type: 'circle', radius }, map.angle);
    if (kind === 'capsule' && isClose(scaleX, scaleY)) {
      const shape: Shape = { type: 'capsule', length: Math.abs(along - across), radius };
      return bodyAt(center, shape, map.angle + (along < across ? FULL_TURN / 4 : 0));
    }
  }
  const half = { x: Math.abs(width) / 2, y: Math.abs(height) / 2 };
  const radius = kind === 'capsule' ? Math.min(half.x, half.y) : 0;
  const radii = kind === 'ellipse' ? half : { x: radius, y: radius };
  const outline = roundedOutline(half, radii, lengthOf(radii.x * scaleX, radii.y * scaleY));
  return bodyAt(center, { type: 'polygon', points: outline.map((point) => mapDirection(map, point)) });
}

function segmentsThrough(points: readonly Vec[], position: Vec): Body[] {
  return points.slice(1).map((to, index) => bodyAt(position, { type: 'segment', from: points[index], to }));
}

/** A figure's bodies. A polygon that the library refuses becomes the segments of its outline, with a warning. */
export function bodiesOf(figure: Figure, map: Affine, warn: (problem: string) => void): Body[] {
  const { kind } = figure;
  if (kind === 'rectangle' || kind === 'ellipse' || kind === 'capsule') return [centredBody(figure, map)];
  if (figure.points.length < 2) return [bodyAt(mapPoint(map, figure.points[0] ?? { x: 0, y: 0 }), POINT, map.angle)];
  const points = figure.points.map((point) => mapDirection(map, point));
  if (kind === 'polyline') return segmentsThrough(points, map.shift);
  const shape: Shape = { type: 'polygon', points };
  try {
    prepareShape(shape, 'its polygon');
    return [bodyAt(map.shift, shape)];
  } catch (error) {
    warn(`${messageOf(error)}, so only its outline is loaded`);
    return segmentsThrough([...points, points[0]], map.shift);
  }
}

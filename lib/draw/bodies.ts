import { readArray, readChoice, readLength, readNumber, readObject } from '../core/input/check.ts';
import { FULL_TURN, sinCos } from '../core/math/trig.ts';
import { readVec } from '../core/math/vec.ts';
import type { Body, Shape, Vec } from '../core/types/geometry2.ts';
import { areaOf } from '../geometry2/shapes/ring.ts';
import { type DrawContext, type Pen, type Style, withPen } from './pen.ts';

const BODY: Style = { fill: '#38bdf833', stroke: '#38bdf8' };
const REGION: Style = { fill: '#fbbf2433' };
const QUARTER = Math.PI / 2;
const TYPES: readonly Shape['type'][] = ['point', 'circle', 'box', 'capsule', 'segment', 'polygon'];

export function readPoints(value: unknown, name: string): Vec[] {
  return readArray(value, name).map((point) => readVec(point, `each of ${name}`));
}

/** The vertices of a shape that has them, or the ends of a capsule's core, in its own coordinates. */
function verticesOf(shape: Exclude<Shape, { type: 'point' | 'circle' }>): Vec[] {
  if (shape.type === 'polygon') return readPoints(shape.points, 'shape.points');
  if (shape.type === 'segment') return [readVec(shape.from, 'shape.from'), readVec(shape.to, 'shape.to')];
  if (shape.type === 'capsule')
    return [0.5, -0.5].map((side) => ({ x: side * readLength(shape.length, 'shape.length'), y: 0 }));
  const [x, y] = [readLength(shape.width, 'shape.width') / 2, readLength(shape.height, 'shape.height') / 2];
  return [
    { x, y },
    { x: -x, y },
    { x: -x, y: -y },
    { x, y: -y },
  ];
}

function trace(pen: Pen, body: Body): void {
  const { shape } = body;
  const position = readVec(body.position, 'position');
  readChoice(readObject(shape, 'shape').type, 'shape.type', TYPES);
  if (shape.type === 'point') pen.disc(position);
  else if (shape.type === 'circle') pen.disc(position, readLength(shape.radius, 'shape.radius'));
  else {
    const angle = readNumber(body.angle ?? 0, 'angle');
    const { cos, sin } = sinCos(angle);
    const inWorld = ({ x, y }: Vec): Vec => ({ x: position.x + cos * x - sin * y, y: position.y + sin * x + cos * y });
    const vertices = verticesOf(shape).map(inWorld);
    if (shape.type === 'capsule') traceCapsule(pen, vertices, readLength(shape.radius, 'shape.radius'), angle);
    else pen.ring(vertices);
    if (shape.type !== 'polygon' || shape.holes === undefined) return;
    const area = areaOf(vertices);
    for (const hole of readArray(shape.holes, 'shape.holes')) {
      // A canvas leaves a ring empty if it winds against the one round it.
      const ring = readPoints(hole, 'shape.holes').map(inWorld);
      pen.ring(areaOf(ring) * area > 0 ? ring.reverse() : ring);
    }
  }
}

function traceCapsule({ context }: Pen, [front, back]: readonly Vec[], radius: number, angle: number): void {
  // A canvas keeps angles in single precision, so whole turns are taken off first.
  const facing = angle % FULL_TURN;
  context.arc(front.x, front.y, radius, facing - QUARTER, facing + QUARTER);
  context.arc(back.x, back.y, radius, facing + QUARTER, facing + 3 * QUARTER);
  context.closePath();
}

/** Draws a body, or many in one style. An entity is a body. A point shows as a dot. */
export function drawBodies(context: DrawContext, bodies: Body | Iterable<Body>, style: Style = {}): void {
  readObject(bodies, 'bodies');
  withPen(context, style, BODY, (pen) => {
    // One path for all would be slower, and polygons of opposite winding would cut holes in each other.
    for (const body of Symbol.iterator in bodies ? bodies : [bodies]) {
      readObject(body, 'each body');
      context.beginPath();
      trace(pen, body);
      if (body.shape.type === 'segment') pen.strokeLines();
      else pen.paint();
    }
  });
}

/** Draws a ring of points in world coordinates, such as `frame.visibleRegion` gives. An empty one draws nothing. */
export function drawRegion(context: DrawContext, points: readonly Vec[], style: Style = {}): void {
  withPen(context, style, REGION, (pen) => {
    context.beginPath();
    pen.ring(readPoints(points, 'points'));
    pen.paint();
  });
}

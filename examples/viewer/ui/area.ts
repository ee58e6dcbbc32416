import type { Body, Vec } from 'rx-spatial';

/** A rectangle in world units. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const NOWHERE: Area = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

export function including(area: Area, { x, y }: Vec, margin = 0): Area {
  return {
    left: Math.min(area.left, x - margin),
    top: Math.min(area.top, y - margin),
    right: Math.max(area.right, x + margin),
    bottom: Math.max(area.bottom, y + margin),
  };
}

/** Takes a point from a body's own coordinates to the world's. */
export function placed({ position, angle = 0 }: Body, { x, y }: Vec): Vec {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: position.x + cos * x - sin * y, y: position.y + sin * x + cos * y };
}

function coreOf({ shape }: Body): readonly Vec[] {
  switch (shape.type) {
    case 'polygon':
      return shape.points;
    case 'segment':
      return [shape.from, shape.to];
    case 'capsule':
      return [-0.5, 0.5].map((side) => ({ x: side * shape.length, y: 0 }));
    case 'box':
      return [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => ({ x: x * shape.width, y: y * shape.height })));
    default:
      return [{ x: 0, y: 0 }];
  }
}

export function includingBody(area: Area, body: Body): Area {
  const radius = 'radius' in body.shape ? body.shape.radius : 0;
  return coreOf(body).reduce((sum, corner) => including(sum, placed(body, corner), radius), area);
}

export function sizeOf({ left, top, right, bottom }: Area): number {
  return Math.max(right - left, bottom - top);
}

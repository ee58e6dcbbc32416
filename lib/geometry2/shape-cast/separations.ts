// Separating axes in the plane, for sweeps that turn.

import { sinCos } from '../../core/math/trig.ts';
import type { Separations } from '../../core/space.ts';
import { Pair } from '../contact/pair.ts';
import { scratchSeparation } from '../contact/sat.ts';
import { separate } from '../contact/separate.ts';
import { extentAlong, scratchConvex, transformConvex, verticesOf } from '../shapes/convex.ts';
import { identity, transformOf } from '../shapes/placed.ts';
import { type PreparedShape2, prepareShape } from '../shapes/prepared-shape.ts';

const pair = new Pair();
const guest = scratchConvex();
const axis = scratchSeparation();
const transform = identity();

export const separations2: Separations<PreparedShape2> = {
  isConvex: ({ concave }) => concave === undefined,

  surfaceNear(body, center, radius) {
    const { cos, sin, x: fromX, y: fromY } = transformOf(body, center[0], center[1], transform);
    const x = -(cos * fromX + sin * fromY);
    const y = sin * fromX - cos * fromY;
    const area = { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius };
    const edges = body.prepared.concave?.edges.tree.search(area) ?? [];
    return edges
      .sort((a, b) => a.order - b.order)
      .map(({ convex }) => {
        const [from, to = from] = verticesOf(convex);
        return prepareShape({ type: 'segment', from, to });
      });
  },

  separatingAxis(a, b, out) {
    const { host, slack } = pair.set(a, b);
    separate(host, transformConvex(pair.guest, pair.guestToHost, guest), slack, Infinity, axis);
    const { x, y } = pair.normalInWorld(axis.x, axis.y);
    out[0] = x;
    out[1] = y;
    return axis.gap > slack ? axis.gap : 0;
  },

  extentAlong(body, direction, side) {
    const { cos, sin } = transformOf(body, 0, 0, transform);
    const x = side * direction[0];
    const y = side * direction[1];
    return extentAlong(body.prepared, cos * x + sin * y, cos * y - sin * x) + body.prepared.radius;
  },

  turnWith(direction, from, to, out) {
    const { cos, sin } = sinCos(to.poses[to.at + 2] - from.poses[from.at + 2], transform);
    out[0] = cos * direction[0] - sin * direction[1];
    out[1] = sin * direction[0] + cos * direction[1];
  },
};

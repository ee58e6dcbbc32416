// Separating axes in space, for sweeps that turn.

import { marginFor } from '../../core/math/tolerance.ts';
import type { Separations } from '../../core/space.ts';
import { Gjk } from '../contact/gjk.ts';
import { Pair } from '../contact/pair.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { transformOf } from '../shapes/placed.ts';
import { PreparedShape3 } from '../shapes/prepared-shape.ts';
import type { Surface } from '../surface/surface.ts';
import { cubeAround, Triangle } from '../surface/triangle.ts';

const pair = new Pair();
const gjk = new Gjk();
const transform = new Transform();
const vector = new Vector();
const triangle = new Triangle();
const box = new Float64Array(6);
const vertex = new Vector();

export const separations3: Separations<PreparedShape3> = {
  isConvex: (shape) => shape.surface === undefined,

  surfaceNear(body, center, radius) {
    const surface = body.prepared.surface as Surface;
    const { translation } = transformOf(body, transform);
    transform.rotateBack(vector.between(translation, vector.load(center, 0)));
    return surface.trianglesIn(cubeAround(vector, radius + marginFor(vector.length()), box)).map((index) => {
      const { a, b, c } = triangle.load(surface, index);
      return new PreparedShape3({ type: 'hull', points: [a.plain(), b.plain(), c.plain()] });
    });
  },

  separatingAxis(a, b, out) {
    gjk.run(pair.set(a, b));
    pair.hostToWorld.rotate(vector.copy(gjk.direction)).scale(pair.sign).store(out, 0);
    return gjk.touches(pair) ? 0 : gjk.distance - pair.radius;
  },

  extentAlong(body, direction, side) {
    const { vertices, radius } = body.prepared;
    transformOf(body, transform).rotateBack(vector.load(direction, 0).scale(side));
    let most = -Infinity;
    for (let at = 0; at < vertices.length; at += 3) most = Math.max(most, vertex.load(vertices, at).dot(vector));
    return most + radius;
  },

  turnWith(direction, from, to, out) {
    transformOf(from, transform).rotateBack(vector.load(direction, 0));
    transformOf(to, transform).rotate(vector).store(out, 0);
  },
};

// The separating axis test: the faces of each core, then pairs of edges. Between solid cores, pairs are pruned on the
// Gauss map (Gregorius, 2013): an edge is an arc between the normals beside it, and only where two arcs cross do the
// edges form a face of the difference. Every axis is measured on the whole cores, so a doubtful one does no harm.

import { Vector, ZERO } from '../math/vector.ts';
import type { Edge } from '../shapes/features.ts';
import { CONVERGED, Gjk } from './gjk.ts';
import type { Separation } from './minkowski-difference.ts';
import { normalOf } from './normal.ts';
import type { Pair } from './pair.ts';

/** Edges at less than this sine to each other give no axis. A face beside them gives as good a one. */
const PARALLEL = 1e-14;

/** The most products that one test may need, which is some seconds' work. */
const MAX_WORK = 2e9;

const gjk = new Gjk();
const axis = new Vector();

/** With A and B beside the host's edge, and C and D the negated normals beside the guest's. */
function arcsCross({ left: a, right: b, direction: bxa }: Edge, { left: c, right: d, direction: dxc }: Edge): boolean {
  const cba = c.dot(bxa);
  if (cba * d.dot(bxa) >= 0) return false;
  const bdc = b.dot(dxc);
  return a.dot(dxc) * bdc < 0 && cba * bdc > 0;
}

function checkWork({ hostShape, guestShape, host, guest }: Pair, pruned: boolean): void {
  const vertices = (host.length + guest.length) / 3;
  const [first, second] = [hostShape.features, guestShape.features];
  const faceWork = (first.faces.length + second.faces.length) * vertices;
  if (faceWork + first.edges.length * second.edges.length * (pruned ? 1 : vertices) <= MAX_WORK) return;
  throw new RangeError(
    `hulls of ${host.length / 3} and ${guest.length / 3} vertices are too large for the method 'sat'; use 'gjk'`,
  );
}

/** Writes the axis of least overlap, or the first that separates the bodies beyond doubt. */
export function separateBySat(pair: Pair, out: Separation, prune = true): void {
  const host = pair.hostShape.features;
  const guest = pair.guestShape.features;
  const solid = host.solid && guest.solid;
  checkWork(pair, solid && prune);
  const turned = (direction: Vector, sign: number): Vector =>
    pair.guestToHost.rotate(new Vector().copy(direction)).scale(sign);
  // A later axis must be better by more than rounding, so that faces win ties.
  const separates = (candidate: Vector): boolean => {
    const gap = pair.gapAlong(candidate);
    if (gap > out.gap + CONVERGED * pair.slack) {
      out.gap = gap;
      out.axis.copy(candidate);
    }
    return gap - pair.radius > pair.margin;
  };

  out.gap = -Infinity;
  // Round and flat shapes can be nearest along a line that no face or pair of edges gives.
  if (!solid && gjk.run(pair).distance > pair.slack && separates(gjk.direction)) return;
  if (host.faces.some(separates) || guest.faces.some((normal) => separates(turned(normal, -1)))) return;
  for (const { left, right, direction } of guest.edges) {
    const other = { left: turned(left, -1), right: turned(right, -1), direction: turned(direction, 1).normalize() };
    for (const own of host.edges) {
      if (solid && prune && !arcsCross(own, other)) continue;
      if (normalOf(ZERO, own.direction, other.direction, axis).length() <= PARALLEL * own.direction.length()) continue;
      if (separates(axis.normalize()) || separates(axis.scale(-1))) return;
    }
  }
}

// Obstacles as ORCA treats them (section 5.4 of "Reciprocal n-Body Collision Avoidance"): seen from a standstill, a
// wall allows any velocity that does not cover the gap to its nearest point within the horizon. Standing still is then
// always allowed.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor, NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { HalfPlanes } from './half-planes.ts';

/** Two walls are on opposite sides of an agent if the cosine between the ways to them is below this. */
const OPPOSITE = -0.2;

/** In a passage under this many diameters wide, an agent looks only one step ahead. */
const TIGHT = 1.5;

/** The fraction by which an agent shrinks its radius for a passage of just its width. */
const SQUEEZE = 0.005;

/** Takes the edges within `reach` of some point, in coordinates centred on it. */
export interface EdgeSink {
  readonly reach: number;
  addEdge(fromX: number, fromY: number, toX: number, toY: number, radius: number): void;
}

/** Whatever agents must keep out of. */
export interface Walls {
  /** Tells `near` of every edge within `near.reach` of an agent at (x, y). */
  gather(x: number, y: number, near: WallConstraints): void;
}

/** A segment, thickened by `radius`, in coordinates centred on the agent. */
class Edge {
  fromX = ANY_DOUBLE;
  fromY = ANY_DOUBLE;
  toX = ANY_DOUBLE;
  toY = ANY_DOUBLE;
  radius = ANY_DOUBLE;
  /** The unit vector that leads into the wall. */
  normalX = ANY_DOUBLE;
  normalY = ANY_DOUBLE;
  /** From the agent's centre to the wall's surface; negative inside. */
  distance = ANY_DOUBLE;
}

/** The walls round one agent. */
export class WallConstraints {
  reach = ANY_DOUBLE;
  readonly #edges: Edge[] = [];
  #count = 0;
  /** Lengths under this are lost in the rounding of the agent's coordinates. */
  #margin = ANY_DOUBLE;

  /** Collects the walls within `reach` of a point, without those that lie behind a nearer one. */
  look(walls: Walls, x: number, y: number, reach: number): void {
    this.reach = reach;
    this.#count = 0;
    this.#margin = marginFor(Math.abs(x) + Math.abs(y) + reach);
    walls.gather(x, y, this);
    if (this.#count > 1) this.#dropHidden();
  }

  /** Adds an edge, given relative to the agent, whose solid side (if it has one) is on its left. */
  addEdge(fromX: number, fromY: number, toX: number, toY: number, radius: number): void {
    const alongX = toX - fromX;
    const alongY = toY - fromY;
    const length = lengthOf(alongX, alongY);
    const beforeStart = fromX * alongX + fromY * alongY >= 0;
    const atEnd = beforeStart || toX * alongX + toY * alongY <= 0;
    const endX = beforeStart ? fromX : toX;
    const endY = beforeStart ? fromY : toY;
    const across = atEnd ? 0 : (alongX * fromY - alongY * fromX) / length;
    const distance = atEnd ? lengthOf(endX, endY) : Math.abs(across);
    if (distance - radius > this.reach) return;

    const edge = this.#next();
    edge.fromX = fromX;
    edge.fromY = fromY;
    edge.toX = toX;
    edge.toY = toY;
    edge.radius = radius;
    edge.distance = distance - radius;
    if (atEnd && distance > this.#margin) {
      edge.normalX = endX / distance;
      edge.normalY = endY / distance;
    } else if (length > NEGLIGIBLE) {
      // An agent on the edge itself is taken to be on its open side.
      const side = across < -this.#margin ? -1 : 1;
      edge.normalX = (-side * alongY) / length;
      edge.normalY = (side * alongX) / length;
    } else {
      // On the very centre of a round obstacle, any way out will do.
      edge.normalX = 1;
      edge.normalY = 0;
    }
  }

  /** Adds a solid that holds the agent's centre, `depth` from the surface along the unit vector (outX, outY). */
  addPenetration(outX: number, outY: number, depth: number): void {
    const edge = this.#next();
    edge.fromX = edge.toX = edge.fromY = edge.toY = 0;
    edge.radius = depth;
    edge.distance = -depth;
    edge.normalX = -outX;
    edge.normalY = -outY;
  }

  /**
   * Adds the last hard half-planes, which forbid reaching a wall within the horizon or going deeper into one, and then
   * those that ask to be clear of every wall after this step.
   */
  constrain(
    planes: HalfPlanes,
    fullRadius: number,
    fullHorizon: number,
    timeStep: number,
    maxAcceleration: number,
  ): void {
    // Half-planes overstate corners, so an agent would creep toward a gap that only just fits it, and never get in.
    const halfWidth = this.#narrowestPassage() / 2;
    const horizon = halfWidth < TIGHT * fullRadius ? timeStep : fullHorizon;
    const radius = Math.min(fullRadius, Math.max(fullRadius, halfWidth) - SQUEEZE * fullRadius);
    // With a limit on acceleration, looking ahead gives way to that limit, and only the wall itself does not.
    const brakes = maxAcceleration < Infinity;
    for (let index = 0; index < this.#count; index++) {
      const { normalX, normalY, distance } = this.#edges[index];
      planes.add(normalX, normalY, Math.max(0, distance - radius) / (brakes ? timeStep : horizon));
    }
    planes.markHard();
    for (let index = 0; index < this.#count; index++) {
      const { normalX, normalY, distance } = this.#edges[index];
      const gap = distance - radius;
      if (gap < 0) planes.add(normalX, normalY, gap / timeStep);
      // Half of the acceleration is left for turning.
      else if (brakes) planes.add(normalX, normalY, Math.min(gap / horizon, Math.sqrt(maxAcceleration * gap)));
    }
  }

  /** The least sum of the distances to two walls on opposite sides. */
  #narrowestPassage(): number {
    let narrowest = Infinity;
    for (let index = 1; index < this.#count; index++) {
      const { normalX, normalY, distance } = this.#edges[index];
      for (let earlier = 0; earlier < index; earlier++) {
        const other = this.#edges[earlier];
        if (normalX * other.normalX + normalY * other.normalY > OPPOSITE) continue;
        narrowest = Math.min(narrowest, distance + other.distance);
      }
    }
    return narrowest;
  }

  #next(): Edge {
    if (this.#count === this.#edges.length) this.#edges.push(new Edge());
    return this.#edges[this.#count++];
  }

  /** Otherwise each joint in a straight wall would be a corner to swerve round. */
  #dropHidden(): void {
    const edges = this.#edges;
    for (let kept = 0; kept < this.#count; kept++) {
      for (let index = kept + 1; index < this.#count; index++) {
        if (edges[index].distance < edges[kept].distance) this.#swap(index, kept);
      }
      const { normalX, normalY, distance } = edges[kept];
      for (let index = this.#count - 1; index > kept; index--) {
        const { fromX, fromY, toX, toY, radius } = edges[index];
        const nearest = Math.min(fromX * normalX + fromY * normalY, toX * normalX + toY * normalY) - radius;
        // A wall that holds the agent's centre hides nothing: the way out may lead toward the others.
        if (distance >= 0 && nearest >= distance - this.#margin) this.#swap(index, --this.#count);
      }
    }
  }

  #swap(first: number, second: number): void {
    const edge = this.#edges[first];
    this.#edges[first] = this.#edges[second];
    this.#edges[second] = edge;
  }
}

// 3D bodies, and the triangles of meshes, as the convex pieces that sliding works on.

import { type Aabb3, type ConvexPiece, MAX_FEATURES, type SeparatingAxis } from '../../core/convex-piece.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { cross3, length3, scaled, unit3 } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Transform } from '../math/transform.ts';
import { unpack, Vector, vectorOf } from '../math/vector.ts';
import type { Features } from '../shapes/features.ts';
import { type Placed3, transformOf } from '../shapes/placed.ts';
import type { Surface } from '../surface/surface.ts';
import { WELD_OF_COORDINATE } from '../surface/triangle.ts';
import { expand } from './epa.ts';
import { Gjk } from './gjk.ts';
import { MinkowskiDifference, Separation } from './minkowski-difference.ts';
import { normalOf } from './normal.ts';
import { separateFromTriangle } from './segment-triangle.ts';

/** Edges at less than this sine to each other are parallel, and give no axis. */
const PARALLEL = 1e-6;

/** Where both pieces have many edges, `axesWith` leaves their cross products out. */
const MAX_EDGE_PAIRS = 144;

/** The closed form gives an accurate direction while the cores are this fraction of the radius apart. */
const ACCURATE = 0.1;

const difference = new MinkowskiDifference();
const gjk = new Gjk();
const separation = new Separation();
const transform = new Transform();
const vector = new Vector();
const [first, second, third] = [new Vector(), new Vector(), new Vector()];
const triangle = new Float64Array(9);
const localBox = new Float64Array(6);

function sampleOf<T>(items: readonly T[]): T[] {
  const step = Math.ceil(items.length / MAX_FEATURES);
  return items.filter((_, index) => index % step === 0);
}

/** Face normals and edge directions, of length 1, with the world's axes. */
interface Directions {
  readonly faces: readonly Vec3[];
  readonly edges: readonly Vec3[];
}

function directionsOf({ faces, edges }: Features, rotation: Transform): Directions {
  const rotated = (direction: Vector): Vec3 => rotation.rotate(vectorOf(direction)).normalize().plain();
  const distinct: Vec3[] = [];
  for (const edge of sampleOf(edges).map(({ direction }) => rotated(direction))) {
    if (distinct.every((known) => length3(cross3(known, edge)) > PARALLEL)) distinct.push(edge);
  }
  return { faces: sampleOf(faces).map(rotated), edges: distinct };
}

function directionsOfTriangle(normal: Vec3, vertices: Float64Array): Directions {
  const [a, b, c] = unpack(vertices);
  const edgeOf = (from: Vector, to: Vector): Vec3 => vector.between(from, to).normalize().plain();
  return {
    faces: length3(normal) > 0 ? [normal, scaled(normal, -1)] : [],
    edges: [edgeOf(a, b), edgeOf(b, c), edgeOf(c, a)],
  };
}

class ConvexPiece3 implements ConvexPiece {
  readonly radius: number;
  readonly minX: number;
  readonly minY: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ: number;
  /** A plain array, since a move on a mesh makes dozens of pieces and a typed one is far slower to allocate. */
  readonly #vertices: readonly number[];
  #normal: Vector | undefined;
  #typedVertices: Float64Array | undefined;
  readonly #body: Placed3;

  /** `vertices` are those of the body's core, or of one of its triangles, placed. */
  constructor(vertices: readonly number[], body: Placed3) {
    const { radius } = body.prepared;
    let minX = vertices[0];
    let minY = vertices[1];
    let minZ = vertices[2];
    let maxX = minX;
    let maxY = minY;
    let maxZ = minZ;
    for (let at = 3; at < vertices.length; at += 3) {
      minX = Math.min(minX, vertices[at]);
      minY = Math.min(minY, vertices[at + 1]);
      minZ = Math.min(minZ, vertices[at + 2]);
      maxX = Math.max(maxX, vertices[at]);
      maxY = Math.max(maxY, vertices[at + 1]);
      maxZ = Math.max(maxZ, vertices[at + 2]);
    }
    this.#vertices = vertices;
    this.#body = body;
    this.radius = radius;
    this.minX = minX - radius;
    this.minY = minY - radius;
    this.minZ = minZ - radius;
    this.maxX = maxX + radius;
    this.maxY = maxY + radius;
    this.maxZ = maxZ + radius;
  }

  face(): { normal: Vec3; weldDistance: number } | undefined {
    const { surface, boundingRadius } = this.#body.prepared;
    return surface && { normal: this.#faceNormal().plain(), weldDistance: WELD_OF_COORDINATE * boundingRadius };
  }

  isFlat(): boolean {
    const { inscribedRadius } = this.#body.prepared;
    return !(inscribedRadius > 0 || this.#body.prepared.features.solid);
  }

  center(): Vec3 {
    const vertices = this.#typed();
    const sum = new Vector().set(0, 0, 0);
    for (let at = 0; at < vertices.length; at += 3) sum.add(vector.load(vertices, at));
    return sum.scale(3 / vertices.length).plain();
  }

  extentAlong({ x, y, z }: Vec3, side: number): number {
    const vertices = this.#vertices;
    let most = -Infinity;
    for (let at = 0; at < vertices.length; at += 3) {
      most = Math.max(most, side * (vertices[at] * x + vertices[at + 1] * y + vertices[at + 2] * z));
    }
    return most + this.radius;
  }

  separate(other: this, { x, y, z }: Vec3, slack: number, out: SeparatingAxis): void {
    if (this.#body.prepared.surface && other.#vertices.length <= 6 && other.radius > 0) {
      separateFromTriangle(this.#vertices, this.#faceNormal(), other.#vertices, vector.set(x, y, z), out);
      const isAccurate = out.gap > ACCURATE * other.radius;
      out.gap -= other.radius;
      if (isAccurate) return;
    }
    difference.host = this.#typed();
    difference.guest = other.#typed();
    difference.radius = this.radius + other.radius;
    difference.guestToHost.translation.set(x, y, z);
    difference.setSlack(slack);
    gjk.run(difference);
    separation.axis.copy(gjk.direction);
    separation.gap = gjk.distance;
    if (gjk.distance <= slack) expand(difference, gjk, separation);
    out.gap = separation.gap - difference.radius;
    out.x = separation.axis.x;
    out.y = separation.axis.y;
    out.z = separation.axis.z;
  }

  axesWith(other: this): Vec3[] {
    const [own, others] = [this.#directions(), other.#directions()];
    const axes = [...own.faces, ...others.faces.map((face) => scaled(face, -1))];
    if (own.edges.length * others.edges.length > MAX_EDGE_PAIRS) return axes;
    for (const across of own.edges.flatMap((edge) => others.edges.map((each) => cross3(edge, each)))) {
      if (length3(across) > PARALLEL) axes.push(unit3(across), scaled(unit3(across), -1));
    }
    return axes;
  }

  #faceNormal(): Vector {
    if (!this.#normal) {
      const vertices = this.#typed();
      this.#normal = normalOf(
        first.load(vertices, 0),
        second.load(vertices, 3),
        third.load(vertices, 6),
        new Vector(),
      ).normalize();
    }
    return this.#normal;
  }

  /** A triangle's are good until the next call. */
  #typed(): Float64Array {
    if (!this.#body.prepared.surface) {
      this.#typedVertices ??= new Float64Array(this.#vertices);
      return this.#typedVertices;
    }
    for (let at = 0; at < 9; at++) triangle[at] = this.#vertices[at];
    return triangle;
  }

  #directions(): Directions {
    if (this.#body.prepared.surface) return directionsOfTriangle(this.#faceNormal().plain(), this.#typed());
    if (this.#vertices.length === 3) return { faces: [], edges: [] };
    return directionsOf(this.#body.prepared.features, transformOf(this.#body, transform));
  }
}

function transformed(vertices: Float64Array): number[] {
  const placed: number[] = [];
  for (let at = 0; at < vertices.length; at += 3) {
    const { x, y, z } = transform.apply(vector.load(vertices, at));
    placed.push(x, y, z);
  }
  return placed;
}

/** The triangles that may meet an AABB, which is relative to the origin of `transform`. */
function trianglesIn(surface: Surface, size: number, box: Aabb3 | undefined): number[] {
  if (!box) return surface.trianglesIn(localBox.fill(-size, 0, 3).fill(size, 3));
  const { minX, minY, minZ, maxX, maxY, maxZ } = box;
  vector.set((minX + maxX) / 2, (minY + maxY) / 2, (minZ + maxZ) / 2).add(transform.translation, -1);
  transform.rotateBack(vector).store(localBox, 0);
  for (const [axis, { x, y, z }] of [transform.xAxis, transform.yAxis, transform.zAxis].entries()) {
    const half = (Math.abs(x) * (maxX - minX) + Math.abs(y) * (maxY - minY) + Math.abs(z) * (maxZ - minZ)) / 2;
    localBox[3 + axis] = localBox[axis] + half + marginFor(size + half);
    localBox[axis] -= half + marginFor(size + half);
  }
  return surface.trianglesIn(localBox);
}

export function convexPieces3(body: Placed3, origin: Vec3, box?: Aabb3): ConvexPiece[] {
  const { translation } = transformOf(body, transform);
  translation.set(translation.x - origin.x, translation.y - origin.y, translation.z - origin.z);
  const { surface, vertices, boundingRadius } = body.prepared;
  if (!surface) return [new ConvexPiece3(transformed(vertices), body)];
  const pieces: ConvexPiece[] = [];
  for (const index of trianglesIn(surface, boundingRadius, box)) {
    surface.readTriangle(index, triangle);
    transform.apply(first.load(triangle, 0));
    transform.apply(second.load(triangle, 3));
    transform.apply(third.load(triangle, 6));
    const placed = [first.x, first.y, first.z, second.x, second.y, second.z, third.x, third.y, third.z];
    pieces.push(new ConvexPiece3(placed, body));
  }
  return pieces;
}

import { type Fields, isObject } from '../../core/input/check.ts';
import { isSurfaceShape } from '../../core/placed.ts';
import type { Shape3 } from '../../core/types/geometry3.ts';
import { pack, Vector, vectorOf } from '../math/vector.ts';
import { Heightfield } from '../surface/heightfield.ts';
import { Mesh } from '../surface/mesh.ts';
import { readSurfaceShape } from '../surface/read-surface.ts';
import type { Surface } from '../surface/surface.ts';
import { type Features, featuresOf } from './features.ts';
import { hullOf } from './hull.ts';
import { readShape3, stillDescribes } from './read.ts';

/** A shape whose box fills less than this fraction of the cube round its bounding sphere is slender. */
const SLENDER = 1 / 16;

const CENTER = new Float64Array(3);

/**
 * The vertices of a core, and the radius of a sphere about the body's position that it holds: -Infinity if it holds
 * none.
 */
function coreOf(shape: Shape3, surface: Surface | undefined): { vertices: Float64Array; inner: number } {
  switch (shape.type) {
    case 'sphere':
      return { vertices: CENTER, inner: 0 };
    case 'capsule':
      return { vertices: Float64Array.of(-shape.length / 2, 0, 0, shape.length / 2, 0, 0), inner: 0 };
    case 'box': {
      const { width, height, depth } = shape;
      const vertices = new Float64Array(24);
      for (let index = 0; index < 8; index++) {
        vertices[3 * index] = width * (index & 1 ? 0.5 : -0.5);
        vertices[3 * index + 1] = height * (index & 2 ? 0.5 : -0.5);
        vertices[3 * index + 2] = depth * (index & 4 ? 0.5 : -0.5);
      }
      return { vertices, inner: Math.min(width, height, depth) / 2 };
    }
    case 'mesh':
    case 'heightfield': {
      const { aabb } = (surface as Surface).bvh;
      const sideOf = (at: number): number => (Math.floor(at / 3) >> (at % 3)) & 1;
      return { vertices: new Float64Array(24).map((_, at) => aabb[3 * sideOf(at) + (at % 3)]), inner: -Infinity };
    }
    case 'hull': {
      const hull = hullOf(shape.points.map(vectorOf));
      const faces = hull.solid ? hull.polytope.outside() : [];
      const inner = faces.reduce((least, { offset }) => Math.min(least, offset), Infinity);
      return { vertices: pack(hull.vertices), inner: hull.solid && inner > hull.tolerance ? inner : -Infinity };
    }
  }
}

/** A box along a shape's own axes. */
interface LocalAabb {
  readonly center: Vector;
  readonly halfExtents: Vector;
}

const vertex = new Vector();
const low = new Vector();
const high = new Vector();

/** A shape prepared for tests: every point within `radius` of a core, which is the hull of its vertices. */
export class PreparedShape3 {
  /** A copy of the shape as it was given. */
  readonly shape: Shape3;
  /** Of the core, as x, y, z. */
  readonly vertices: Float64Array;
  readonly isBox: boolean;
  readonly radius: number;
  /** The bounding radius about the body's position. */
  readonly boundingRadius: number;
  /** The same for the core alone. It is 0 for a sphere, whose rotation then does not matter. */
  readonly coreBoundingRadius: number;
  /** The radius of a sphere about the body's position that lies inside it, or -Infinity. */
  readonly inscribedRadius: number;
  /** For a shape that fills little of its bounding sphere, such as a floor: a box that holds its core more tightly. */
  readonly localAabb: LocalAabb | undefined;
  /** The triangles of a mesh or a heightfield. Its core then only bounds it. */
  readonly surface: Surface | undefined;
  #features: Features | undefined;

  constructor(shape: Shape3, surface?: Surface) {
    const { vertices, inner } = coreOf(shape, surface);
    let coreBoundingRadius = 0;
    low.load(vertices, 0);
    high.copy(low);
    for (let at = 0; at < vertices.length; at += 3) {
      const { x, y, z } = vertex.load(vertices, at);
      coreBoundingRadius = Math.max(coreBoundingRadius, vertex.length());
      low.set(Math.min(low.x, x), Math.min(low.y, y), Math.min(low.z, z));
      high.set(Math.max(high.x, x), Math.max(high.y, y), Math.max(high.z, z));
    }
    const radius = 'radius' in shape ? shape.radius : 0;
    const boundingRadius = coreBoundingRadius + radius;
    const halfExtents = vertex.between(low, high).scale(0.5);
    const slender =
      surface !== undefined ||
      (halfExtents.x + radius) * (halfExtents.y + radius) * (halfExtents.z + radius) <
        SLENDER * boundingRadius * boundingRadius * boundingRadius;
    this.shape = shape;
    this.surface = surface;
    this.vertices = vertices;
    this.isBox = shape.type === 'box';
    this.radius = radius;
    this.boundingRadius = boundingRadius;
    this.coreBoundingRadius = coreBoundingRadius;
    this.inscribedRadius = inner + radius;
    this.localAabb = slender
      ? { center: vectorOf(low).add(halfExtents), halfExtents: vectorOf(halfExtents) }
      : undefined;
  }

  get features(): Features {
    this.#features ??= featuresOf(this.vertices);
    return this.#features;
  }
}

export const POINT = new PreparedShape3({ type: 'sphere', radius: 0 });

// Users pass one shape object again and again. Every hull is remembered; of each other type, only the last shape.
const hulls = new WeakMap<object, PreparedShape3>();
const lastOfType = new Map<unknown, PreparedShape3>();

/** Meshes and heightfields by shape object, with the fields that it had, and by the array of their coordinates. */
const surfaces = new WeakMap<object, { readonly fields: readonly unknown[]; readonly prepared: PreparedShape3 }>();
const surfacesByArray = new WeakMap<object, PreparedShape3>();

const SURFACE_FIELDS = ['type', 'positions', 'indices', 'columns', 'rows', 'cellSize', 'heights'];

function rememberSurface(shape: object, prepared: PreparedShape3): void {
  surfaces.set(shape, { fields: SURFACE_FIELDS.map((key) => (shape as Fields)[key]), prepared });
}

/** A known object is trusted while it has the same arrays: comparing them each tick would cost as much as the tick. */
function prepareSurface(value: Fields, name: string): PreparedShape3 {
  const known = surfaces.get(value);
  if (known && SURFACE_FIELDS.every((key, index) => value[key] === known.fields[index])) return known.prepared;
  const array = (value.type === 'mesh' ? value.positions : value.heights) as object;
  let prepared = surfacesByArray.get(array);
  if (!prepared || !stillDescribes(value, prepared.shape)) {
    const shape = readSurfaceShape(value, name);
    prepared = new PreparedShape3(shape, shape.type === 'mesh' ? new Mesh(shape, name) : new Heightfield(shape));
    surfacesByArray.set(array, prepared);
    rememberSurface(shape, prepared);
  }
  rememberSurface(value, prepared);
  return prepared;
}

/** Checks, copies and prepares a shape. */
export function prepareShape3(value: unknown, name = 'shape'): PreparedShape3 {
  if (isObject(value)) {
    if (isSurfaceShape(value)) return prepareSurface(value, name);
    const known = value.type === 'hull' ? hulls.get(value) : lastOfType.get(value.type);
    if (known && stillDescribes(value, known.shape)) return known;
  }
  const prepared = new PreparedShape3(readShape3(value, name));
  if (prepared.shape.type === 'hull') hulls.set(value as object, prepared).set(prepared.shape, prepared);
  else lastOfType.set(prepared.shape.type, prepared);
  return prepared;
}

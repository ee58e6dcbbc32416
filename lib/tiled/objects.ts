// Tiled's objects: those of a map, and the collision shapes of a tile.
import { describe, type Fields, readArray, readNumber, readObject } from '../core/input/check.ts';
import { readVec } from '../core/math/vec.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { type Affine, inTurn, mapPoint, rotation, translation } from './affine.ts';
import { located } from './errors.ts';
import { type Open, resolvePath } from './files.ts';
import { inherit, type Labels, readLabels } from './labels.ts';

/** The fields that mark an object's kind. One with none of them is a rectangle. */
const KINDS = ['point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

/** An object's shape, about its own position. A rectangle, an ellipse or a capsule starts there, and is not centred. */
export interface Figure {
  readonly kind: (typeof KINDS)[number] | 'rectangle';
  readonly width: number;
  readonly height: number;
  readonly points: readonly Vec[];
}

export interface MapObject {
  readonly id: unknown;
  readonly labels: Labels;
  readonly figure: Figure;
  readonly position: Vec;
  /** In degrees, clockwise about the position. */
  readonly rotation: number;
  /** For a tile object: its global tile id, with the flip bits. */
  readonly gid: unknown;
  /** Present if the gid is the template's, which numbers its tiles by a tileset of its own. */
  readonly template?: { readonly path: string; readonly tileset: unknown };
}

export function placeOf(id: unknown): string {
  return id === undefined ? 'an object' : `object ${describe(id)}`;
}

/** An instance overrides the fields of its template that it has. */
async function readMapObject(own: Fields, file: string, open: Open): Promise<MapObject> {
  const path = own.template ? resolvePath(file, own.template) : undefined;
  const template = path === undefined ? undefined : await open(path, 'template');
  const base = template ? readObject(template.object, "the template's object") : {};
  const fields = { ...base, ...own };
  const number = (name: string): number => (fields[name] === undefined ? 0 : readNumber(fields[name], name));
  const kind = KINDS.find((each) => own[each]) ?? KINDS.find((each) => base[each]) ?? 'rectangle';
  const points = kind.startsWith('poly') ? readArray(fields[kind], kind) : [];
  return {
    id: own.id,
    labels: inherit(readLabels(own), readLabels(base)),
    figure: {
      kind,
      width: number('width'),
      height: number('height'),
      points: points.map((point, index) => readVec(point, `${kind}[${index}]`)),
    },
    position: { x: number('x'), y: number('y') },
    rotation: number('rotation'),
    gid: own.gid || base.gid,
    template: path === undefined || own.gid ? undefined : { path, tileset: template?.tileset },
  };
}

/** The objects of a layer in the file `file`, but for text. */
export async function readObjects(layer: Fields, file: string, open: Open): Promise<MapObject[]> {
  const objects: MapObject[] = [];
  for (const value of readArray(layer.objects ?? [], 'objects')) {
    const fields = readObject(value, 'an object');
    const object = await readMapObject(fields, file, open).catch((error) => {
      throw located(placeOf(fields.id), error);
    });
    if (object.figure.kind !== 'text') objects.push(object);
  }
  return objects;
}

/** Turns what is drawn about an object's position, and puts it where the projection takes that position. */
export function poseOf(object: MapObject, projection: Affine): Affine {
  const { x, y } = mapPoint(projection, object.position);
  return inTurn(rotation(object.rotation), translation(x, y));
}

/** From an object's figure to the screen. Tiled projects a figure first, and turns it on the screen. */
export function figureToScreen(object: MapObject, projection: Affine): Affine {
  return inTurn({ ...projection, shift: { x: 0, y: 0 } }, poseOf(object, projection));
}

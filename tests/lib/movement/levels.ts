// Side-on levels of convex outlines, built alike in the plane, from hulls and from meshes.
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';

export const [SOLID, LEDGE] = [1, 2];
export const rect = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

const DEPTH = 30;
const prism = (outline) => [-DEPTH, DEPTH].flatMap((z) => outline.map(([x, y]) => ({ x, y, z })));

function meshOf(outline) {
  const count = outline.length;
  const sides = outline.flatMap((_, a) => [
    a,
    (a + 1) % count,
    a + count,
    (a + 1) % count,
    ((a + 1) % count) + count,
    a + count,
  ]);
  return { type: 'mesh', positions: prism(outline).flatMap(({ x, y, z }) => [x, y, z]), indices: sides };
}

const plane = {
  library: flat,
  vec: (x, y) => ({ x, y }),
  shapeOf: (outline) => ({ type: 'polygon', points: outline.map(([x, y]) => ({ x, y })) }),
  turned: (angle) => ({ angle }),
};
const hulls = {
  library: solid,
  vec: (x, y, z = 0) => ({ x, y, z }),
  shapeOf: (outline) => ({ type: 'hull', points: prism(outline) }),
  turned: (angle) => ({ rotation: { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) } }),
};
const meshes = { ...hulls, shapeOf: meshOf };
const capsule = { type: 'capsule', length: 1, radius: 0.5 };
const cuboid = { type: 'box', width: 1, height: 2, depth: 1 };

/** Heroes 1 wide and 2 tall. */
export const KITS = Object.entries({
  'a box in 2D': { ...plane, hero: { shape: { type: 'box', width: 1, height: 2 } } },
  'a capsule in 2D': { ...plane, hero: { shape: capsule, angle: Math.PI / 2 } },
  'a box among hulls': { ...hulls, hero: { shape: cuboid } },
  'a capsule among hulls': { ...hulls, hero: { shape: capsule, ...hulls.turned(Math.PI / 2) } },
  'a box on meshes': { ...meshes, hero: { shape: cuboid } },
  'a capsule on meshes': { ...meshes, hero: { shape: capsule, ...hulls.turned(Math.PI / 2) } },
});

/** A world of outlines by id, with a hero whose feet are at (x, y). Ids that start with "ledge" are one-way. */
export function game(kit, outlines, [x, y], options = {}) {
  const { library, vec } = kit;
  const initial = Object.entries(outlines).map(([id, outline]) => ({
    id,
    shape: kit.shapeOf(outline),
    position: vec(0, 0),
    layer: id.startsWith('ledge') ? LEDGE : SOLID,
  }));
  const world = library.createWorld({ initial, history: 0 });
  let last = { position: vec(x, y + 1) };
  const body = () => ({ ...kit.hero, position: last.position });
  return {
    world,
    body,
    /** Steps the world with some poses, as { id: [x, y, angle?] }, and then moves the hero. */
    move([byX, byY, byZ = 0], poses = {}, overrides = {}) {
      const frame = world.step(
        Object.entries(poses).map(([id, [x, y, angle = 0]]) => ({
          op: 'set',
          id,
          position: vec(x, y),
          ...kit.turned(angle),
        })),
      );
      const { position } = last;
      const to = vec(position.x + byX, position.y + byY, position.z + byZ);
      const standingOn = last.ground?.entity.id;
      last = library.moveCharacter(frame, body(), to, {
        up: vec(0, 1),
        oneWay: LEDGE,
        standingOn,
        ...options,
        ...overrides,
      });
      return { ...last, x: last.position.x, y: last.position.y - 1, on: last.ground?.entity.id };
    },
    /** The ids of the solid things that the hero is inside. */
    inside: () =>
      world.frame
        .overlapping(body(), { mask: SOLID })
        .filter((entity) => library.collide(entity, body()).depth > 1e-8)
        .map(({ id }) => id),
  };
}

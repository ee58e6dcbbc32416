// What the types promise beyond the first release. This is compiled, never run.
import {
  createWorld,
  type Entity,
  type Frame,
  interest,
  type Neighbor,
  op,
  type RayHit,
  sectorHits,
  type Update,
  type View,
  watch,
} from 'rx-spatial';
import * as solid from 'rx-spatial/3d';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const isExactly = <A, B>(_proof: Same<A, B>) => {};

type Unit = { kind: 'unit'; hp: number };
type Thing = Unit | { kind: 'wall' } | { kind: 'coin'; worth: number };

const origin = { x: 0, y: 0 };
const centre = { x: 0, y: 0, z: 0 };
const body = { shape: { type: 'point' }, position: origin } as const;
const fan = { origin, direction: origin, angle: 1, radius: 1 };
const world = createWorld<Thing>();
const space = solid.createWorld<Thing>();
const { frame } = world;

// A type guard narrows every query.
const where = (entity: Entity<Thing>): entity is Entity<Unit> => entity.data.kind === 'unit';
for (const view of [frame, frame.at(0)]) {
  const units: (Entity<Unit> | undefined)[] = [
    ...view.entities({ where }),
    ...view.overlapping(body, { where, anchor: 1 }),
    ...view.inCircle(origin, 1, { where, mask: 1 }),
    ...view.inSector(fan, { where, blockedBy: 2 }),
    view.nearest(origin, 1, { where })[0].entity,
    view.raycast(origin, origin, { where })?.entity,
    view.raycastAll(origin, origin, { where })[0].entity,
    view.sweep(body, origin, { where })[0].entity,
  ];
  console.log(units);
}
frame.entities({ where: (entity): entity is Entity<Unit> => entity.data.kind === 'unit' })[0].data.hp;
const holdsUnit = <T extends { data: Thing }>(entity: T): entity is T & { data: Unit } => entity.data.kind === 'unit';
const solidUnit = (entity: solid.Entity<Thing>): entity is solid.Entity<Unit> => holdsUnit(entity);
space.frame.at(0).inSphere(centre, 1, { where: solidUnit })[0].data.hp;
space.frames$
  .pipe(solid.interest({ observers: 1, radius: 1, where: solidUnit }))
  .subscribe((u) => u.entered[0].data.hp);
world.frames$.pipe(watch(fan, { where })).subscribe((event) => {
  if (event.type === 'enter') console.log(event.entity.data.hp);
  // @ts-expect-error: an entity may leave by ceasing to be a unit
  else console.log(event.entity.data.hp);
});

world.frames$.pipe(interest({ observers: 1, radius: 1, where })).subscribe(({ changed }) => changed[0].data.hp);

// Without a guard nothing is narrowed, whatever the result is assigned to.
const plain = [
  frame.entities(),
  frame.nearest(origin, 1, { where: ({ id }) => id === 1 }),
  frame.sweep(body, origin),
] as const;
isExactly<typeof plain, readonly [Entity<Thing>[], Neighbor<Thing>[], RayHit<Thing>[]]>(true);
// @ts-expect-error: nothing proved them units
export const wishful: Entity<Unit>[] = frame.entities();
export const widened: [Frame, View, solid.Frame] = [frame, frame, space.frame];
export const either = (any: Frame | solid.Frame) => any.entities({ mask: 1 });
// @ts-expect-error: no spheres in 2D
frame.inSphere;

// A cast's data has the type that it is given, and otherwise none.
type Skill = { damage: number };
world.step(op.cast<Skill>(1, fan, { data: { damage: 1 } }));
// @ts-expect-error: not a skill
op.cast<Skill>(1, fan, { data: { heal: 1 } });
world.frames$.pipe(sectorHits<Skill>()).subscribe(({ cast, hits }) => cast.data.damage + hits[0].entity.data.kind);
world.frames$.pipe(sectorHits()).subscribe(({ cast }) => isExactly<typeof cast.data, unknown>(true));

// An edit for one member of the union fits the world, and one for a stranger does not.
const wound = op.edit<Unit>(1, (unit) => unit.hp--);
export const updates: Update<Thing>[] = [wound];
world.step([wound, op.edit(1, (thing) => thing.kind)]);
space.enqueue(solid.op.edit<Unit>(1, (unit) => unit.hp--));
// @ts-expect-error: no thing has mana
world.step(op.edit<{ mana: number }>(1, (mage) => mage.mana--));

// A program written against the first release. It must keep compiling, so add to it and change nothing.
import type * as Flat from 'rx-spatial';
import {
  contacts,
  createWorld,
  flowFields,
  interest,
  op,
  record,
  replay,
  sectorHits,
  snapshots,
  spatialWorld,
  steer,
  watch,
} from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { filter, interval, map, merge, type Observable, of, pairwise } from 'rxjs';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const isExactly = <A, B>(_proof: Same<A, B>) => {};

interface Player {
  hp: number;
}

const origin = { x: 0, y: 0 };
const ball = { type: 'circle', radius: 1 } as const;
const fan: Flat.Sector = { origin, direction: { x: 1, y: 0 }, angle: 1, radius: 3, innerRadius: 1 };
const grid: Flat.Grid = {
  width: 2,
  height: 1,
  cellSize: 1,
  origin,
  costs: [1, null],
  diagonals: true,
  layout: 'hex-flat',
};

const world: Flat.World<Player> = createWorld<Player>({
  initial: [{ id: 1, shape: ball, position: origin, angle: 0, layer: 1, mask: 1, data: { hp: 1 }, continuous: true }],
  tick: 0,
  history: 2,
  onRejected: ({ update, code, reason }) => console.log(update, code, reason),
});

// Updates are plain objects, and the constructors need no `as const` inside `map`.
const moves$ = interval(1).pipe(map((x) => op.set('a', { position: { x, y: 0 } })));
const casts$ = interval(1).pipe(map((id) => [op.cast(id, fan, { anchor: 'a', at: 1 }), op.remove(id)]));
world.connect(merge(moves$, casts$), interval(33), { onError: console.error }).unsubscribe();
world.enqueue([
  op.edit('a', (data) => data.hp--),
  op.add('b', { shape: ball, position: origin }),
  op.put('b', { shape: ball, position: origin }),
]);
world.enqueue(op.move(new Uint32Array(1), { xs: new Float32Array(1), ys: [0], angles: [0], teleport: true }));
const frame: Flat.Frame<Player> = world.step([
  { op: 'add', id: 'c', shape: { type: 'polygon', points: [origin] }, position: origin },
  { op: 'set', id: 'c', data: { hp: 2 }, teleport: true },
  { op: 'edit', id: 'c', recipe: (data) => void data.hp++ },
  {
    op: 'cast',
    id: 0,
    sector: { origin, from: origin, to: origin, radius: 1 },
    mask: 1,
    exclude: ['a'],
    blockedBy: 2,
    cover: 'center',
    data: 7,
  },
]);
createWorld<{ kind: 'orc' | 'elf' }>().step([op.set('a', { data: { kind: 'orc' } }), op.set('a', { angle: 1 })]);
// @ts-expect-error: the data is of the world's type
world.step(op.set('a', { data: { mana: 1 } }));

const picky: Flat.Filter<Player> = { mask: 1, exclude: 'a', where: ({ data }) => data.hp > 0 };
const body: Flat.Body = { shape: ball, position: origin };
for (const view of [frame, frame.at(0.5)]) {
  const lists: Flat.Entity<Player>[][] = [
    view.entities(picky),
    view.overlapping(body, picky),
    view.inCircle(origin, 1, picky),
    view.inSector(fan, { ...picky, blockedBy: 2, cover: 'any', anchor: 1 }),
  ];
  const hits: (Flat.RayHit<Player> | undefined)[] = [
    view.raycast(origin, origin),
    ...view.raycastAll(origin, origin),
    ...view.sweep(body, origin),
  ];
  const places: Flat.Vec[] = [view.moveAndSlide(body, origin).position, ...view.visibleRegion(fan, { blockedBy: 2 })];
  console.log(lists, hits, places, view.get(1)?.addedAt, view.nearest(origin, 1)[0].distance);
}
console.log(frame.tick, frame.size, frame.casts, frame.rejected, frame.updates(), frame.changes({ mask: 1 }).added);
console.log(frame.contacts()[0].depth, frame.contactChanges().began, frame.hits(frame.casts[0]).at);
// @ts-expect-error: outputs are read-only
frame.entities()[0].position.x = 1;

// An operator kept in a constant stays generic, and events narrow by type.
const touches = contacts({ between: [1, 2], stay: true });
world.frames$.pipe(touches).subscribe((event) => {
  isExactly<typeof event.a.data, Player>(true);
  if (event.type === 'end') isExactly<typeof event.reason, 'separated' | 'removed' | 'filtered'>(true);
  else isExactly<typeof event.normal, Flat.Vec>(true);
  if (event.type === 'begin') console.log(event.fraction.toFixed(), event.initial, event.points[0].x);
  // @ts-expect-error: an end has no depth
  console.log(event.depth);
});
createWorld<string>()
  .frames$.pipe(touches)
  .subscribe(({ b }) => isExactly<typeof b.data, string>(true));
world.frames$.pipe(sectorHits()).subscribe(({ hits: [hit] }) => isExactly<typeof hit.entity.data, Player>(true));
world.frames$.pipe(watch(fan, { anchor: 1 })).subscribe(({ entity }) => isExactly<typeof entity.data, Player>(true));
world.frames$.pipe(watch(body, picky)).subscribe((event) => event.type === 'leave' && event.reason);
world.frames$
  .pipe(interest({ observers: 1, radius: 1, leaveRadius: 2 }))
  .subscribe(({ entered }) => entered[0].data.hp);
world.frames$
  .pipe(flowFields({ grid, goals: [origin], obstacles: 2, clearance: 1 }))
  .subscribe(({ field }) => field.directionAt(origin).x);
world.frames$.pipe(snapshots()).subscribe(({ state, patches }) => {
  console.log(state.entities.get(1)?.data.hp, patches[0].path);
  // @ts-expect-error: the Map is read-only
  state.entities.clear();
});
const lines$: Observable<string> = world.frames$.pipe(
  filter(({ tick }) => tick > 0),
  record({ meta: { grid } }),
);
replay<Player>(lines$)
  .pipe(pairwise())
  .subscribe(([before, after]) => before.size + after.size);
of([op.remove(1)])
  .pipe(spatialWorld<Player>({ history: 0 }), touches)
  .subscribe(({ a }) => a.data.hp);

// 3D has the same names, and lacks cover in its types.
const centre = { x: 0, y: 0, z: 0 };
const space = solid.createWorld<Player>({
  initial: [{ id: 1, shape: { type: 'sphere', radius: 1 }, position: centre }],
});
space.frames$.pipe(solid.contacts()).subscribe(({ a }) => a.rotation.w + a.position.z + a.data.hp);
// @ts-expect-error: cover in 3D is by centres
space.frame.inSector({ origin: centre, direction: centre, angle: 1, radius: 1 }, { blockedBy: 1, cover: 'any' });
// @ts-expect-error: a 3D position has z
space.step(solid.op.set(1, { position: origin }));

// A function among an operator's options takes its entity's type from the frames.
world.frames$
  .pipe(watch(fan, { where: ({ data }) => data.hp > 0 }))
  .subscribe(({ entity }) => isExactly<typeof entity.data, Player>(true));
world.frames$.pipe(interest({ observers: 1, radius: 1, where: ({ data }) => data.hp > 0 }));
world.frames$.pipe(steer({ grid, goals: [], agents: 1, timeStep: 1, maxSpeed: ({ data }) => data.hp }));
space.frames$.pipe(solid.interest({ observers: 1, radius: 1, where: ({ data }) => data.hp > 0 }));
// @ts-expect-error: these frames hold no players
createWorld<string>().frames$.pipe(watch(body, picky));
const walking = steer({ grid, goals: [origin], agents: 1, timeStep: 1, maxSpeed: 1 });
world.frames$.pipe(walking).subscribe(({ arrived: [agent] }) => isExactly<typeof agent.data, Player>(true));
const zone = watch(body);
world.frames$.pipe(zone).subscribe(({ entity }) => isExactly<typeof entity.data, Player>(true));

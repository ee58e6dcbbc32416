// A world the slow way: a whole copy for each tick, and a scan for each question. It shares only the geometry of one
// pair with the library, which has tests of its own.
import { createWorld } from 'rx-spatial';
import { collide, distance, overlaps, sectorOverlaps } from 'rx-spatial/geometry';
import { angleBetween, sinCos } from '../../lib/core/math/trig.ts';
import { TurningSweep } from '../../lib/core/turning-sweep.ts';
import { castCircleOrShape } from '../../lib/geometry2/shape-cast/circle-cast.ts';
import { readBody } from '../../lib/geometry2/shapes/placed.ts';
import { sightFrom } from '../../lib/geometry2/sight/cover.ts';
import { space2 } from '../../lib/spaces/space2.ts';
import { body, POINT, vec } from '../support/geometry.ts';
import { ancestorsOf, familyOf, faultOf, moverOf, placed, poseOn } from './attachments.ts';

const ALL = 0xffffffff;

const compareIds = (a, b) => (typeof a !== typeof b ? (typeof a === 'number' ? -1 : 1) : a < b ? -1 : +(a > b));
export const byId = (a, b) => compareIds(a.id, b.id);
export const byIds = (p, q) => byId(p.a, q.a) || byId(p.b, q.b);
export const lifeOf = ({ id, addedAt }) => JSON.stringify([id, addedAt]);
export const differ = (a, b) => a.data !== b.data || JSON.stringify(a) !== JSON.stringify(b);
export const canTouch = (a, b) => (a.mask & b.layer) !== 0 && (b.mask & a.layer) !== 0 && familyOf(a) !== familyOf(b);
export const inLayers = (entity, mask = ALL) => mask === ALL || (entity.layer & mask) !== 0;

/** JSON turns -0 into 0, as the library does on entry. */
const copy = (value) => JSON.parse(JSON.stringify(value));
const turned = ({ x, y }, { cos, sin }) => vec(cos * x - sin * y + 0, sin * x + cos * y + 0);
const sum = (a, b) => vec(a.x + b.x, a.y + b.y);
const minus = (a, b) => vec(a.x - b.x, a.y - b.y);
const sweep = (mover, { x, y }, other) => castCircleOrShape(readBody(mover, 'mover'), [x, y], readBody(other, 'other'));

function circleAbout(probe) {
  const radius = readBody(probe, 'probe').prepared.boundingRadius;
  return { origin: probe.position, radius, direction: vec(1, 0), angle: 2 * Math.PI };
}

export function anchored(zone, anchor) {
  if (!anchor) return zone;
  const turn = sinCos(anchor.angle);
  const moved = (point) => sum(anchor.position, turned(point, turn));
  if (zone.shape) return { ...zone, position: moved(zone.position), angle: zone.angle + anchor.angle };
  const edges = ['direction', 'from', 'to'].filter((key) => zone[key]).map((key) => [key, turned(zone[key], turn)]);
  return { ...zone, origin: moved(zone.origin), ...Object.fromEntries(edges) };
}

/** The entities at one time, by id. */
class Scan {
  constructor(entities) {
    this.all = entities.toSorted(byId);
  }
  get(id) {
    return this.all.find((entity) => entity.id === id);
  }
  /** `spared` has the ids of a rewound cast's family as it is now. */
  passes(
    entity,
    { mask, exclude = [], where, anchor, root = this.get(anchor) && familyOf(this.get(anchor)), spared } = {},
  ) {
    const excluded = [entity.id, ...ancestorsOf(entity, this)].some((id) => [exclude].flat().includes(id));
    const inFamily = familyOf(entity) === root || spared?.includes(entity.id);
    return inLayers(entity, mask) && !excluded && !inFamily && (!where || where(entity));
  }
  entities(filter) {
    return this.all.filter((entity) => this.passes(entity, filter));
  }
  overlapping(probe, filter) {
    const targets = this.entities(filter).filter((entity) => overlaps(probe, entity));
    return this.seen(targets, circleAbout(probe), filter);
  }
  inCircle({ x, y }, radius, filter) {
    return this.overlapping(body({ type: 'circle', radius }, x, y), filter);
  }
  inSector(sector, filter) {
    const targets = this.entities(filter).filter((entity) => sectorOverlaps(sector, entity));
    return this.seen(targets, sector, filter);
  }
  seen(targets, sector, filter = {}) {
    if (!filter.blockedBy) return targets;
    const bodies = new Map(this.all.map((entity) => [entity, readBody(entity, 'entity')]));
    const blockers = this.entities({ ...filter, mask: filter.blockedBy, where: undefined, ...filter.asCover });
    const sees = sightFrom(
      copy(sector),
      blockers.map((entity) => bodies.get(entity)),
      filter.cover ?? 'any',
    );
    return targets.filter((entity) => sees(bodies.get(entity)));
  }
  nearest({ x, y }, count, filter) {
    const measured = this.entities(filter).map((entity) => ({ entity, distance: distance(body(POINT, x, y), entity) }));
    return measured.sort((p, q) => p.distance - q.distance).slice(0, count);
  }
  sweep(mover, to, filter) {
    return this.entities(filter)
      .map((entity) => ({ entity, fraction: sweep(mover, minus(to, mover.position), entity)?.fraction }))
      .filter(({ fraction }) => fraction !== undefined)
      .sort((p, q) => p.fraction - q.fraction);
  }
  /** In a new world of only the obstacles, which has no past and no index to go stale. */
  moveAndSlide(mover, to, filter) {
    const initial = this.entities(filter).map(({ id, shape, position, angle }) => ({ id, shape, position, angle }));
    return createWorld({ initial }).frame.moveAndSlide(mover, to);
  }
  raycastAll({ x, y }, to, filter) {
    return this.sweep(body(POINT, x, y), to, filter);
  }
  raycast(from, to, filter) {
    return this.raycastAll(from, to, filter)[0];
  }
}

/** `marks` has the lives that `jumped` in this tick, and the `muzzles` of those that it fired. */
function write(entities, marks, { op, id, teleport, sweptFrom, ...given }, tick) {
  const before = entities.get(id);
  if (before && op === 'add') return 'duplicate-id';
  if (!before && op === 'set') return 'unknown-id';
  const { position, angle, ...fields } = copy(given);
  const pose = copy({ position, angle });
  fields.attach &&= { to: fields.attach.to, position: vec(0, 0), angle: 0, ...fields.attach };
  const fault = faultOf(entities, id, fields.attach, pose);
  if (fault) return fault;
  if (fields.attach === undefined) delete fields.attach;
  const fresh = { id, angle: 0, layer: 1, mask: ALL, data: undefined, continuous: false, addedAt: tick };
  const after = { ...(before ?? fresh), ...fields, ...pose, data: given.data ?? before?.data };
  if (!after.sweepTurns) delete after.sweepTurns;
  if (teleport) marks.jumped.add(lifeOf(after));
  if (!before) {
    const parent = entities.get(after.attach?.to);
    const position = parent && marks.muzzles.get(lifeOf(parent));
    marks.muzzles.set(lifeOf(after), sweptFrom ?? (position && poseOn({ ...parent, position }, after.attach).position));
  }
  entities.set(id, after);
  for (const [each, entity] of entities) entities.set(each, placed(entity, entities));
}

/** Applies one update, and returns the code of its rejection, if any. */
function apply(entities, marks, update, tick) {
  const { op, id, ids } = update;
  if (update.bad) return update.bad === 'recipe-failed' && !entities.has(id) ? 'unknown-id' : update.bad;
  if (op === 'remove') {
    const parts = [...entities.values()].filter((entity) => ancestorsOf(entity, entities).includes(id));
    for (const each of [update, ...parts]) entities.delete(each.id);
  } else if (op === 'edit') {
    if (!entities.has(id)) return 'unknown-id';
    if (!entities.get(id).data) return 'recipe-failed';
    const data = copy(entities.get(id).data);
    update.recipe(data);
    return write(entities, marks, { op: 'set', id, data }, tick);
  } else if (op === 'move') {
    const bad = ids.findIndex((each) => !entities.has(each) || entities.get(each).attach);
    if (bad >= 0) return entities.has(ids[bad]) ? 'invalid' : 'unknown-id';
    for (const [row, each] of ids.entries()) {
      const pose = { position: vec(update.xs[row], update.ys[row]), angle: update.angles?.[row] };
      write(entities, marks, { op: 'set', id: each, teleport: update.teleport, ...pose }, tick);
    }
  } else if (op !== 'cast') return write(entities, marks, update, tick);
}

export class ModelWorld {
  queue = [];
  ticks = new Map();

  constructor({ tick, history, initial }) {
    Object.assign(this, { firstTick: tick, oldestFrame: tick, latestTick: -1, tick: tick - 1, history });
    this.ticks.set(this.tick, { scan: new Scan([]), touching: [] });
    this.step(initial.map((entity) => ({ ...entity, op: 'add' })));
  }

  step(given) {
    const updates = [...this.queue.splice(0), ...given];
    const entities = new Map(this.ticks.get(this.tick).scan.all.map((entity) => [entity.id, entity]));
    const tick = ++this.tick;
    const marks = { jumped: new Set(), muzzles: new Map() };
    const lostAnchor = ({ op, anchor }) => op === 'cast' && anchor !== undefined && !entities.has(anchor);
    const codes = updates
      .map((update) => apply(entities, marks, update, tick))
      .map((code, row) => code ?? (lostAnchor(updates[row]) ? 'unknown-id' : undefined));
    const casts = updates.filter(({ op }, row) => op === 'cast' && !codes[row]);
    for (const entity of entities.values()) {
      const carried = ancestorsOf(entity, entities).some((id) => marks.jumped.has(lifeOf(entities.get(id))));
      if (carried) marks.jumped.add(lifeOf(entity));
    }
    const state = { scan: new Scan([...entities.values()]), ...marks, casts, codes };
    this.ticks.set(tick, state);
    Object.assign(state, { touching: this.touchingAt(tick), redone: tick <= this.latestTick, reactions: [] });
    this.latestTick = Math.max(this.latestTick, tick);
    this.oldestFrame = Math.max(this.oldestFrame, tick - this.history);
  }

  keepReactions() {
    this.ticks.get(this.tick).reactions = [...this.queue];
  }

  /** `ticks` is replaced, not changed, since subscribers remember the timelines that they saw. */
  rollback(tick) {
    this.ticks = new Map([...this.ticks].filter(([each]) => each <= tick));
    this.queue = [...this.ticks.get(tick).reactions];
    this.tick = tick;
  }

  /** After a save, all `data` is new objects. */
  restore() {
    const copies = new Map();
    const copied = (carrier) => {
      if (carrier.data && !copies.has(carrier.data)) copies.set(carrier.data, copy(carrier.data));
      return carrier.data ? { ...carrier, data: copies.get(carrier.data) } : carrier;
    };
    const states = [...this.ticks].map(([tick, state]) => [
      tick,
      { ...state, scan: new Scan(state.scan.all.map(copied)), reactions: state.reactions?.map(copied) },
    ]);
    this.queue = this.queue.map(copied);
    Object.assign(this, { ticks: new Map(states), latestTick: this.tick, restored: true });
  }

  earliest(tick) {
    return Math.max(this.firstTick, tick - this.history);
  }

  /** The same life at another tick. */
  also(entity, tick) {
    const other = this.ticks.get(tick).scan.get(entity.id);
    return other?.addedAt === entity.addedAt ? other : undefined;
  }

  at(time) {
    const tick = Math.floor(time);
    const share = time - tick;
    const { scan } = this.ticks.get(tick);
    if (share === 0) return scan;
    const mix = (from, to) => {
      const { x, y } = minus(to.position, from.position);
      const angle = from.angle + share * angleBetween(from.angle, to.angle);
      return { position: sum(from.position, vec(share * x, share * y)), angle };
    };
    const between = (entity) => {
      const next = this.ticks.get(tick + 1).jumped.has(lifeOf(entity)) ? undefined : this.also(entity, tick + 1);
      if (!entity.attach) return next ? { ...entity, ...mix(entity, next) } : entity;
      const offset = this.staysAttached(entity, tick + 1) ? mix(entity.attach, next.attach) : entity.attach;
      return { ...entity, ...poseOn(between(scan.get(entity.attach.to)), offset) };
    };
    return new Scan(scan.all.map(between));
  }

  /** Whether a part of the tick before is on the same parent after a tick, without a jump. */
  staysAttached(part, tick) {
    const parent = this.at(tick - 1).get(part.attach?.to);
    const kept = parent && this.also(parent, tick) && this.also(part, tick)?.attach?.to === parent.id;
    return kept && !this.ticks.get(tick).jumped.has(lifeOf(part));
  }

  linksOf(earlier, tick) {
    const entity = this.also(earlier, tick);
    if (!this.staysAttached(earlier, tick)) return [[earlier, entity]];
    return [[earlier.attach, entity.attach], ...this.linksOf(this.at(tick - 1).get(earlier.attach.to), tick)];
  }

  /** Whether a tick changed an entity's ancestors, which makes it count as changed. */
  regrafted(entity, tick) {
    const earlier = this.also(entity, tick - 1) ?? {};
    return (
      JSON.stringify(ancestorsOf(entity, this.at(tick))) !== JSON.stringify(ancestorsOf(earlier, this.at(tick - 1)))
    );
  }

  meeting(a, b, tick) {
    const { jumped, muzzles } = this.ticks.get(tick);
    const [first, second] = [a, b].map((entity) => {
      const stands = jumped.has(lifeOf(entity));
      const [earlier, muzzle] = stands ? [] : [this.also(entity, tick - 1), muzzles.get(lifeOf(entity))];
      const start = { ...entity, position: muzzle ?? (earlier ?? entity).position };
      const shift = minus(entity.position, start.position);
      const mayTurn = earlier && (entity.attach || (entity.continuous && entity.sweepTurns));
      const arc = mayTurn && moverOf(entity, this.linksOf(earlier, tick));
      const straight = () => moverOf(entity, [[start, { ...start, position: sum(start.position, shift) }]]);
      const turning = arc && arc.trajectory.turningSpeed > 0 ? arc : undefined;
      return { start, shift, turning, straight, swept: muzzle || (entity.continuous && earlier) };
    });
    if (!first.swept && !second.swept) return undefined;
    if (first.turning || second.turning) {
      return new TurningSweep(space2).firstHit(first.turning ?? first.straight(), second.turning ?? second.straight());
    }
    const shift = minus(first.shift, second.shift);
    return shift.x === 0 && shift.y === 0 ? undefined : sweep(first.start, shift, second.start);
  }

  /** Each pair that touches, with whether it is new in this tick. */
  touchingAt(tick) {
    const { all } = this.ticks.get(tick).scan;
    const keyOf = (a, b) => lifeOf(a) + lifeOf(b);
    const overlapped = new Set(this.ticks.get(tick - 1).touching.flatMap(({ key, passed }) => (passed ? [] : key)));
    return all.flatMap((a, index) =>
      all.slice(index + 1).flatMap((b) => {
        if (!canTouch(a, b)) return [];
        const key = keyOf(a, b);
        const fresh = !overlapped.has(key);
        const contact = collide(a, b);
        const impact = fresh ? this.meeting(a, b, tick) : undefined;
        return contact || impact
          ? { a, b, key, fresh, contact, fraction: impact?.fraction ?? 1, passed: !contact }
          : [];
      }),
    );
  }

  hits(cast, tick) {
    const at = Math.min(Math.max(cast.at ?? tick, this.earliest(tick)), tick);
    const inWorld = (area) => anchored(copy(area), this.at(tick).get(cast.anchor));
    const sector = inWorld(cast.sector ?? circleAbout(cast.body));
    const area = cast.body ? { sector, body: inWorld(cast.body) } : { sector };
    const scan = this.at(at);
    const root = cast.anchor === undefined ? undefined : familyOf(this.at(tick).get(cast.anchor));
    const family = this.at(tick).all.filter((entity) => familyOf(entity) === root);
    const filter = { ...cast, root, spared: family.map(({ id }) => id) };
    const hits = (cast.body ? scan.overlapping(area.body, filter) : scan.inSector(sector, filter)).map((entity) => {
      const { x, y } = minus(entity.position, sector.origin);
      return { entity, distance: Math.sqrt(x * x + y * y) };
    });
    hits.sort((p, q) => p.distance - q.distance);
    const isFirst = (hit) => hits.find(({ entity }) => familyOf(entity) === familyOf(hit.entity)) === hit;
    return { tick, id: cast.id, at, ...area, hits: cast.oncePerRoot ? hits.filter(isFirst) : hits };
  }
}

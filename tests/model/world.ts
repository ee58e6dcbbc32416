// A world the slow way: a whole copy for each tick, and a scan for each question. It shares only the geometry of one
// pair with the library, which has tests of its own.
import { collide, distance, overlaps, sectorOverlaps } from 'rx-spatial/geometry';
import { angleBetween, sinCos } from '../../lib/core/math/trig.ts';
import { castCircleOrShape } from '../../lib/geometry2/shape-cast/circle-cast.ts';
import { readBody } from '../../lib/geometry2/shapes/placed.ts';
import { sightFrom } from '../../lib/geometry2/sight/cover.ts';
import { body, POINT, vec } from '../support/geometry.ts';

const ALL = 0xffffffff;

const compareIds = (a, b) => (typeof a !== typeof b ? (typeof a === 'number' ? -1 : 1) : a < b ? -1 : +(a > b));
export const byId = (a, b) => compareIds(a.id, b.id);
export const byIds = (p, q) => byId(p.a, q.a) || byId(p.b, q.b);
export const lifeOf = ({ id, addedAt }) => JSON.stringify([id, addedAt]);
export const differ = (a, b) => a.data !== b.data || JSON.stringify(a) !== JSON.stringify(b);
export const canTouch = (a, b) => (a.mask & b.layer) !== 0 && (b.mask & a.layer) !== 0;
export const inLayers = (entity, mask = ALL) => mask === ALL || (entity.layer & mask) !== 0;
export const passes = (entity, { mask, exclude = [], where, anchor } = {}) =>
  inLayers(entity, mask) && ![exclude, anchor].flat().includes(entity.id) && (!where || where(entity));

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
  const placed = (point) => sum(anchor.position, turned(point, turn));
  if (zone.shape) return { ...zone, position: placed(zone.position), angle: zone.angle + anchor.angle };
  const edges = ['direction', 'from', 'to'].filter((key) => zone[key]).map((key) => [key, turned(zone[key], turn)]);
  return { ...zone, origin: placed(zone.origin), ...Object.fromEntries(edges) };
}

/** The entities at one time, by id. */
class Scan {
  constructor(entities) {
    this.all = entities.toSorted(byId);
  }
  get(id) {
    return this.all.find((entity) => entity.id === id);
  }
  entities(filter) {
    return this.all.filter((entity) => passes(entity, filter));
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
    const placed = new Map(this.all.map((entity) => [entity, readBody(entity, 'entity')]));
    const blockers = this.entities({ ...filter, mask: filter.blockedBy, where: undefined });
    const sees = sightFrom(
      copy(sector),
      blockers.map((entity) => placed.get(entity)),
      filter.cover ?? 'any',
    );
    return targets.filter((entity) => sees(placed.get(entity)));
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
  raycastAll({ x, y }, to, filter) {
    return this.sweep(body(POINT, x, y), to, filter);
  }
  raycast(from, to, filter) {
    return this.raycastAll(from, to, filter)[0];
  }
}

function write(entities, jumped, { op, id, teleport, ...fields }, tick) {
  const before = entities.get(id);
  if (before && op === 'add') return 'duplicate-id';
  if (!before && op === 'set') return 'unknown-id';
  const fresh = { id, angle: 0, layer: 1, mask: ALL, data: undefined, continuous: false, addedAt: tick };
  const after = { ...(before ?? fresh), ...copy(fields), data: fields.data ?? before?.data };
  if (teleport) jumped.add(lifeOf(after));
  entities.set(id, after);
}

/** Applies one update, and returns the code of its rejection, if any. */
function apply(entities, jumped, update, tick) {
  const { op, id, ids } = update;
  if (update.bad) return update.bad === 'recipe-failed' && !entities.has(id) ? 'unknown-id' : update.bad;
  if (op === 'remove') entities.delete(id);
  else if (op === 'edit') {
    if (!entities.has(id)) return 'unknown-id';
    if (!entities.get(id).data) return 'recipe-failed';
    const data = copy(entities.get(id).data);
    update.recipe(data);
    return write(entities, jumped, { op: 'set', id, data }, tick);
  } else if (op === 'move') {
    if (!ids.every((each) => entities.has(each))) return 'unknown-id';
    for (const [row, each] of ids.entries()) {
      const pose = { position: vec(update.xs[row], update.ys[row]), angle: update.angles?.[row] };
      write(entities, jumped, { op: 'set', id: each, teleport: update.teleport, ...pose }, tick);
    }
  } else if (op !== 'cast') return write(entities, jumped, update, tick);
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
    const jumped = new Set();
    const lostAnchor = ({ op, anchor }) => op === 'cast' && anchor !== undefined && !entities.has(anchor);
    const codes = updates
      .map((update) => apply(entities, jumped, update, tick))
      .map((code, row) => code ?? (lostAnchor(updates[row]) ? 'unknown-id' : undefined));
    const casts = updates.filter(({ op }, row) => op === 'cast' && !codes[row]);
    const state = { scan: new Scan([...entities.values()]), jumped, casts, codes };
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
      { ...state, scan: new Scan(state.scan.all.map(copied)) },
    ]);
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
    const between = (entity) => {
      const next = this.also(entity, tick + 1);
      if (!next || this.ticks.get(tick + 1).jumped.has(lifeOf(entity))) return entity;
      const { x, y } = minus(next.position, entity.position);
      const angle = entity.angle + share * angleBetween(entity.angle, next.angle);
      return { ...entity, position: sum(entity.position, vec(share * x, share * y)), angle };
    };
    return new Scan(scan.all.map(between));
  }

  meeting(a, b, tick) {
    const [first, second] = [a, b].map((entity) => {
      const earlier = this.ticks.get(tick).jumped.has(lifeOf(entity)) ? undefined : this.also(entity, tick - 1);
      const start = { ...entity, position: (earlier ?? entity).position };
      return { start, shift: minus(entity.position, start.position), swept: entity.continuous && earlier };
    });
    const shift = minus(first.shift, second.shift);
    if (!(first.swept || second.swept) || (shift.x === 0 && shift.y === 0)) return undefined;
    return sweep(first.start, shift, second.start);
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
    const placed = (area) => anchored(copy(area), this.at(tick).get(cast.anchor));
    const sector = placed(cast.sector ?? circleAbout(cast.body));
    const area = cast.body ? { sector, body: placed(cast.body) } : { sector };
    const scan = this.at(at);
    const hits = (cast.body ? scan.overlapping(area.body, cast) : scan.inSector(sector, cast)).map((entity) => {
      const { x, y } = minus(entity.position, sector.origin);
      return { entity, distance: Math.sqrt(x * x + y * y) };
    });
    return { tick, id: cast.id, at, ...area, hits: hits.sort((p, q) => p.distance - q.distance) };
  }
}

// For each operator: how to apply it, and a checker that is given the events of each frame that it saw.
import { deepStrictEqual as same } from 'node:assert';
import { applyPatches, enableMapSet, enablePatches, setAutoFreeze } from 'immer';
import { contacts, flowFields, interest, record, replay, sectorHits, snapshots, steer, watch } from 'rx-spatial';
import { checkFields, checkSteer } from './navigation.ts';
import { anchored, byId, byIds, canTouch, differ, inLayers, lifeOf } from './world.ts';

enableMapSet();
enablePatches();
setAutoFreeze(false);

const pairOf = ({ a, b }) => lifeOf(a) + lifeOf(b);
const without = (entities, others) => entities.filter((one) => !others.some((other) => lifeOf(one) === lifeOf(other)));

function checkContacts(model, { between, stay }) {
  const fits = (a, b) => !between || (inLayers(a, between[0]) && inLayers(b, between[1]));
  let open = [];
  return (events, tick, last) => {
    const { touching } = model.ticks.get(tick);
    const find = (pair) => touching.find(({ key }) => key === pairOf(pair) || key === pairOf({ a: pair.b, b: pair.a }));
    const now = (pair) => ({ a: model.also(pair.a, tick), b: model.also(pair.b, tick) });
    const goesOn = (pair) => find(pair) && !(tick === last + 1 && find(pair).fresh) && fits(now(pair).a, now(pair).b);
    const kept = open.filter(goesOn).map(now);
    const ends = open
      .filter((pair) => !goesOn(pair))
      .map((pair) => {
        const { a, b } = now(pair);
        const wanted = a && b && canTouch(a, b) && fits(a, b);
        return {
          type: 'end',
          a: a ?? pair.a,
          b: b ?? pair.b,
          reason: !a || !b ? 'removed' : wanted ? 'separated' : 'filtered',
        };
      });
    const begins = touching
      .filter((each) => !kept.some((pair) => find(pair) === each))
      .flatMap(({ a, b, fraction }) => (fits(a, b) ? { a, b, fraction } : fits(b, a) ? { a: b, b: a, fraction } : []))
      .map((pair) => ({ type: 'begin', ...pair, ...(last === undefined && { initial: true }) }));
    const expected = [
      ...ends.sort(byIds),
      ...begins.sort((p, q) => p.fraction - q.fraction || byIds(p, q)),
      ...(stay ? kept.toSorted(byIds).map((pair) => ({ type: 'stay', ...pair })) : []),
    ];
    // After a gap, a removed entity is as the operator last knew it, which may be earlier than the model does.
    const known = (entity) => (tick === last + 1 || model.also(entity, tick) ? entity : lifeOf(entity));
    const outline = ({ normal, depth, points, a, b, ...rest }) => ({ tick, ...rest, a: known(a), b: known(b) });
    same(events.map(outline), expected.map(outline));
    for (const { normal, depth, points, ...event } of events) {
      const pair = find(event);
      if (event.type === 'end' || event.fraction < 1 || pair.passed) continue;
      const sign = pair.a.id === event.a.id ? 1 : -1;
      same(
        [sign * normal.x + 0, sign * normal.y + 0, depth],
        [pair.contact.normal.x, pair.contact.normal.y, pair.contact.depth],
      );
      if (sign > 0) same(points, pair.contact.points);
    }
    open = [...kept, ...begins];
  };
}

function checkWatch(model, { zone, filter }) {
  let inside = [];
  let anchor;
  let over = false;
  return (events, tick, last, completed) => {
    const scan = model.at(tick);
    anchor ??= scan.get(filter.anchor);
    if (last === undefined) anchor ??= model.at(tick - 1).get(filter.anchor);
    over ||= Boolean(anchor && !model.also(anchor, tick));
    const stands = !over && (filter.anchor === undefined || anchor);
    const now = stands
      ? scan[zone.shape ? 'overlapping' : 'inSector'](anchored(zone, scan.get(filter.anchor)), filter)
      : [];
    const leaves = without(inside, now).map((known) => {
      const entity = model.also(known, tick);
      const reason = !entity || over ? 'removed' : scan.passes(entity, filter) ? 'separated' : 'filtered';
      return { type: 'leave', tick, entity: entity ?? known, reason };
    });
    const initial = last === undefined && { initial: true };
    same(events, [...leaves, ...without(now, inside).map((entity) => ({ type: 'enter', tick, entity, ...initial }))]);
    same(completed, over);
    inside = now;
  };
}

function checkInterest(model, { observers, radius, leaveRadius, ...filter }) {
  let before = [];
  const lives = (entities) => entities.map(lifeOf);
  return (events, tick, last) => {
    const scan = model.at(tick);
    const differs = (entity) =>
      differ(entity, model.also(entity, last)) || (last === tick - 1 && model.regrafted(entity, tick));
    const now = scan.entities({ mask: observers }).map((observer) => {
      const earlier = before.find((each) => lifeOf(each.observer) === lifeOf(observer));
      // An observer is told of its own parts, and they hide nothing from it.
      const others = { ...filter, spared: [observer.id], asCover: { anchor: observer.id } };
      const had = earlier?.seen ?? [];
      const within = (range) => scan.inCircle(observer.position, range, others);
      const stayed = without(within(leaveRadius), without(scan.all, had));
      const entered = without(within(radius), had);
      const changed = stayed.filter((entity) => differs(entity));
      const left = without(had, stayed);
      const news = !earlier || differs(observer) || entered.length + changed.length + left.length > 0;
      return { observer, entered, changed, left, news, seen: [...stayed, ...entered].sort(byId) };
    });
    const gone = before
      .filter(({ observer }) => !now.some((each) => lifeOf(each.observer) === lifeOf(observer)))
      .map(({ observer, seen }) => ({ observer, entered: [], changed: [], left: seen, news: true }));
    const outline = ({ observer, entered, changed, left }) => ({ observer, entered, changed, left: lives(left) });
    const expected = [...gone, ...now].filter(({ news }) => news).sort((p, q) => byId(p.observer, q.observer));
    same(events.map(outline), expected.map(outline));
    before = now;
  };
}

function checkSnapshots(model) {
  let patched = { entities: new Map() };
  return ([{ tick: emitted, state, patches }, ...more], tick) => {
    patched = applyPatches(patched, patches);
    same([emitted, more, [...state.entities.values()].sort(byId)], [tick, [], model.at(tick).all]);
    same(patched, state);
  };
}

function checkHits(model) {
  return (events, tick) =>
    same(
      events.map(({ cast, ...event }) => ({ ...event, id: cast.id })),
      model.ticks.get(tick).casts.map((cast) => model.hits(cast, tick)),
    );
}

function checkRecord(model, _options, delay) {
  const lines = [];
  return (events, tick) => {
    lines.push(...events);
    const replayed = [];
    replay(lines).subscribe({ next: (frame) => replayed.push(frame), error: (error) => replayed.push(error) });
    same(replayed.length, lines.length);
    const frame = replayed.at(-1);
    const { casts, touching, redone } = model.ticks.get(tick);
    const pairs = (list) => list.map(({ a, b }) => [a, b]);
    same([frame.entities(), pairs(frame.contacts())], [model.at(tick).all, pairs(touching)]);
    // A recorder that lags never sees some of the frames that are undone.
    if (delay === 0) same(frame.redone, redone);
    same(
      frame.casts.map((cast) => frame.hits(cast).hits),
      casts.map((cast) => model.hits(cast, tick).hits),
    );
  };
}

export const OPERATORS = {
  flowFields: { operator: flowFields, checker: checkFields },
  steer: { operator: steer, checker: checkSteer },
  contacts: { operator: contacts, checker: checkContacts },
  watch: { operator: ({ zone, filter }) => watch(zone, filter), checker: checkWatch },
  interest: { operator: interest, checker: checkInterest },
  snapshots: { operator: snapshots, checker: checkSnapshots },
  sectorHits: { operator: sectorHits, checker: checkHits },
  record: { operator: record, checker: checkRecord, needsEveryFrame: true },
};

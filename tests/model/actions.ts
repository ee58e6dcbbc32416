// What each command of the state machine does to the model and to a real world, and what it checks.
import { deepStrictEqual as same, throws } from 'node:assert';
import { Subject } from 'rxjs';
import { validate } from '../support/finders.ts';
import { OPERATORS } from './operators.ts';
import { anchored, differ, lifeOf } from './world.ts';

/** Nudges and rewinds are relative to the world as it stands. */
function resolved(updates, model) {
  return updates.map(({ by, ago, ...update }) => {
    if (ago !== undefined) return { ...update, at: model.tick + 1 - ago };
    if (!by) return update;
    const { x, y } = model.at(model.tick).get(update.id)?.position ?? by;
    return { op: 'set', id: update.id, position: { x: x + by.x / 4, y: y + by.y / 4 } };
  });
}

function checkChanges(model, frame, mask) {
  const [before, after] = [frame.tick - 1, frame.tick].map((tick) => model.at(tick).entities({ mask }));
  const among = (entities, entity) => entities.find((other) => lifeOf(other) === lifeOf(entity));
  same(frame.changes({ mask }), {
    added: after.filter((entity) => !among(before, entity)),
    changed: after.filter((entity) => differ(entity, among(before, entity) ?? entity)),
    removed: before.filter((entity) => !among(after, entity)),
  });
}

function deliver(model, real, subscriber) {
  const frame = real.frames.at(-1 - subscriber.delay);
  if (!frame || subscriber.skips[frame.tick % subscriber.skips.length]) return;
  subscriber.feed.next(frame);
  if (subscriber.error) throw subscriber.error;
  const events = subscriber.events.splice(0);
  subscriber.check(events, frame.tick, subscriber.last, subscriber.completed);
  subscriber.last = frame.tick;
  if (subscriber.obeyed) for (const { updates = [] } of events) ACTIONS.enqueue(model, real, updates);
}

export const ACTIONS = {
  step(model, real, updates) {
    const batch = resolved(updates, model);
    model.step(batch);
    const frame = real.world.step(batch);
    real.frames.push(frame);
    same([frame.tick, frame.size], [model.tick, model.at(model.tick).all.length]);
    same(
      frame.rejected.map(({ code }) => code),
      model.ticks.get(model.tick).codes,
    );
    for (const subscriber of real.subscribers) deliver(model, real, subscriber);
    validate(frame);
  },
  /** An entity drops out, by removal or from every layer, and comes back a little way off. Chance seldom does that. */
  blink(model, real, { index, removed, atOnce, by }) {
    const { all } = model.at(model.tick);
    if (all.length === 0) return;
    const { addedAt, data, ...entity } = all[index % all.length];
    const { id, position } = entity;
    const away = removed ? { op: 'remove', id } : { op: 'set', id, layer: 0 };
    ACTIONS[atOnce ? 'enqueue' : 'step'](model, real, [away]);
    // After an edit the model's data is not the world's own object, so both are given a new one.
    const back = { ...entity, data: structuredClone(data), position: { x: position.x + by.x, y: position.y + by.y } };
    ACTIONS.step(model, real, [{ op: 'put', ...back }]);
  },
  enqueue(model, real, updates) {
    const batch = resolved(updates, model);
    model.queue.push(...batch);
    real.world.enqueue(batch);
  },
  subscribe(model, real, { name, options, skips, delay, obeyed }) {
    const { operator, checker, needsEveryFrame } = OPERATORS[name];
    const subscriber = {
      feed: new Subject(),
      events: [],
      completed: false,
      check: checker(model, options),
      skips: needsEveryFrame ? [false] : skips,
      delay: Math.min(delay, model.history),
      obeyed,
    };
    subscriber.subscription = subscriber.feed.pipe(operator(options)).subscribe({
      next: (event) => subscriber.events.push(event),
      error: (error) => Object.assign(subscriber, { error }),
      complete: () => Object.assign(subscriber, { completed: true }),
    });
    real.subscribers.push(subscriber);
  },
  unsubscribe(_model, real, index) {
    real.subscribers.splice(index, 1)[0]?.subscription.unsubscribe();
  },
  ask(model, real, { age, ago, question: [name, ...values] }) {
    const frame = real.frames.at(-1 - age) ?? real.frames[0];
    if (model.tick - frame.tick > model.history) return throws(() => frame[name](...values), /history/);
    const time = frame.tick - ago;
    if (time < model.earliest(frame.tick)) return throws(() => frame.at(time), /history/);
    const [view, scan] = [ago === 0 ? frame : frame.at(time), model.at(time)];
    const { anchor } = name === 'get' ? {} : values.at(-1);
    if (anchor !== undefined && !scan.get(anchor)) return throws(() => view[name](...values), /anchor/);
    const expected = scan[name](anchored(values[0], scan.get(anchor)), ...values.slice(1));
    const outline = (answer) => [answer ?? []].flat().map(({ point, normal, ...rest }) => rest);
    same(outline(view[name](...values)), outline(expected));
  },
  review(model, real, { age, mask }) {
    const frame = real.frames.at(-1 - Math.min(age, model.history)) ?? real.frames[0];
    checkChanges(model, frame, mask);
    const pairs = (list) => list.map(({ a, b }) => [a, b]);
    same(pairs(frame.contacts()), pairs(model.ticks.get(frame.tick).touching));
  },
};

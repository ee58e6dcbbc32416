// What each command of the state machine does to the model and to a real world, and what it checks.
import { deepStrictEqual as same, throws } from 'node:assert';
import { createWorld } from 'rx-spatial';
import { validate } from '../support/finders.ts';
import { Subscriber } from './subscriber.ts';
import { anchored, differ, lifeOf } from './world.ts';

/** Nudges, swings and rewinds are relative to the world as it stands. */
function resolved(updates, model) {
  return updates.map(({ by, ago, ...update }) => {
    if (ago !== undefined) return { ...update, at: model.tick + 1 - ago };
    if (update.op === 'swing') {
      const { id, angle } = update;
      const { attach } = model.at(model.tick).get(id) ?? {};
      return attach ? { op: 'set', id, attach: { ...attach, angle } } : { op: 'set', id, angle };
    }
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
    changed: after.filter(
      (entity) =>
        among(before, entity) && (differ(entity, among(before, entity)) || model.regrafted(entity, frame.tick)),
    ),
    removed: before.filter((entity) => !among(after, entity)),
  });
}

/** Makes `real` stand for a world. Its subscribers are fed during each step, so what they enqueue is a reaction. */
export function start(model, real, world) {
  Object.assign(real, { world, frames: new Map([[world.frame.tick, world.frame]]) });
  world.frames$.subscribe((frame) => {
    try {
      for (const subscriber of real.subscribers) {
        const events = subscriber.receive(frame, real.parent);
        if (subscriber.obeyed) for (const { updates = [] } of events) ACTIONS.enqueue(model, real, updates);
      }
      ACTIONS.enqueue(model, real, real.reactions.splice(0));
    } catch (error) {
      real.error = error;
    }
  });
}

export const ACTIONS = {
  step(model, real, updates) {
    const batch = resolved(updates, model);
    model.step(batch);
    real.parent = real.world.frame;
    const frame = real.world.step(batch);
    if (real.error) throw real.error;
    model.keepReactions();
    real.frames.set(frame.tick, frame);
    same([frame.tick, frame.size], [model.tick, model.at(model.tick).all.length]);
    const { codes, redone } = model.ticks.get(model.tick);
    // A save leaves out some of what is queued in vain.
    const rejected = frame.rejected.filter(({ update }) => !model.restored || batch.includes(update));
    const expected = codes.slice(model.restored ? codes.length - batch.length : 0).filter(Boolean);
    same([frame.redone, rejected.map(({ code }) => code)], [redone, expected]);
    validate(frame);
  },
  /** An entity drops out, by removal or from every layer, and comes back a little way off. Chance seldom does that. */
  blink(model, real, { index, removed, atOnce, by }) {
    const { all } = model.at(model.tick);
    if (all.length === 0) return;
    const { addedAt, data, attach, root, ...entity } = all[index % all.length];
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
  /** A subscriber will enqueue these when it gets the next frame. */
  react(_model, real, updates) {
    real.reactions.push(...updates);
  },
  rollback(model, real, ticks) {
    const tick = model.tick - ticks;
    if (tick < model.oldestFrame) return throws(() => real.world.rollback(tick), /roll back/);
    const frame = real.world.rollback(tick);
    same([frame.tick, frame === real.world.frame, frame === (real.frames.get(tick) ?? frame)], [tick, true, true]);
    for (let undone = tick + 1; undone <= model.tick; undone++) {
      if (real.frames.has(undone)) throws(() => real.frames.get(undone).get(0), /undone/);
      real.frames.delete(undone);
    }
    real.frames.set(tick, frame);
    model.rollback(tick);
    for (const subscriber of real.subscribers) subscriber.forgetAfter(tick);
    validate(frame);
    same(frame.entities(), model.at(tick).all);
  },
  /** Goes on in a new world. To the subscribers, that is a gap. */
  restore(model, real) {
    const saved = real.world.save();
    const world = createWorld({ from: JSON.parse(JSON.stringify(saved)), onRejected: () => {} });
    same(world.save().hash, saved.hash);
    model.restore();
    start(model, real, world);
    real.subscribers = real.subscribers.filter(({ needsEveryFrame }) => !needsEveryFrame);
    for (const subscriber of real.subscribers) subscriber.forgetAfter(-1);
  },
  subscribe(model, real, given) {
    real.subscribers.push(new Subscriber(model, given));
  },
  unsubscribe(_model, real, index) {
    real.subscribers.splice(index, 1)[0]?.subscription.unsubscribe();
  },
  ask(model, real, { age, ago, question: [name, ...values] }) {
    const frame = real.frames.get(model.tick - age) ?? real.world.frame;
    if (frame.tick < model.oldestFrame) return throws(() => frame[name](...values), /history/);
    const time = frame.tick - ago;
    if (time < model.earliest(frame.tick)) return throws(() => frame.at(time), /history/);
    const [view, scan] = [ago === 0 ? frame : frame.at(time), model.at(time)];
    const { anchor } = name === 'get' ? {} : values.at(-1);
    if (anchor !== undefined && !scan.get(anchor)) return throws(() => view[name](...values), /anchor/);
    const expected = scan[name](anchored(values[0], scan.get(anchor)), ...values.slice(1));
    const outline = (answer) => [answer ?? []].flat().map(({ point, normal, ...rest }) => rest);
    same(outline(view[name](...values)), outline(expected));
    if (name === 'sweep') same(view.moveAndSlide(...values).position, scan.moveAndSlide(...values).position);
  },
  review(model, real, { age, mask }) {
    const frame = real.frames.get(Math.max(model.tick - age, model.oldestFrame)) ?? real.world.frame;
    checkChanges(model, frame, mask);
    const pairs = (list) => list.map(({ a, b }) => [a, b]);
    same(pairs(frame.contacts()), pairs(model.ticks.get(frame.tick).touching));
  },
};

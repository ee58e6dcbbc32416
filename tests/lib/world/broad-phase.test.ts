import { expect, test } from 'vitest';
import { space2 } from '../../../lib/spaces/space2.ts';
import { space3 } from '../../../lib/spaces/space3.ts';
import { BroadPhase } from '../../../lib/world/broad-phase/broad-phase.ts';
import { NO_SLOT, Store } from '../../../lib/world/store/store.ts';
import { random } from '../../support/scenes.ts';

test.each([space2, space3])(
  'the broad phase stays valid in $dimension dimensions, and notices a missed tick',
  (space) => {
    const next = random(5);
    const store = new Store(space, 0, 2);
    const broadPhase = new BroadPhase(store);
    const poses = Array.from({ length: 200 }, () => Float64Array.from(space.restPose));
    const step = (stride) => {
      for (const [id, pose] of poses.entries()) {
        const attributes = { id, prepared: space.ball(1), layer: 1, mask: 1, continuous: false, addedAt: 0 };
        const slot = store.find(id) === NO_SLOT ? store.add(attributes) : store.find(id);
        for (let axis = 0; axis < space.dimension; axis++) pose[axis] += stride * (next() - 0.5);
        store.setPose(slot, pose, 0, 3, false);
        if (next() < 0.02) store.remove(slot);
      }
      return store.close();
    };
    for (let tick = 0; tick < 60; tick++) {
      broadPhase.note(step(tick % 20 === 0 ? 20 : 0.2));
      const out = new Int32Array(store.capacity + 1);
      broadPhase.forEachPairAt(tick, (a, b) => {
        if (!out.subarray(0, broadPhase.neighborsOf(a, out)).includes(b)) throw new Error(`${a} has lost ${b}`);
      });
      broadPhase.validate();
    }
    step(50);
    expect(() => broadPhase.validate()).toThrow(/of a tree is wrong|slot \d+/);
  },
);

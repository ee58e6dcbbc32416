import { defer, EMPTY, finalize, mergeMap, type OperatorFunction } from 'rxjs';
import type { Space } from '../lib/core/space.ts';
import type { WorldFrame } from '../lib/world/frame.ts';
import { Batch } from '../lib/world/updates/batch.ts';
import { runWorld } from './world.ts';
import { type CheckedOptions, readWorldOptions } from './world-options.ts';

/** The worlds are made later, by which time the caller may have changed its objects. Invalid ones wait to be rejected. */
function copied(options: CheckedOptions): CheckedOptions {
  const { space, adds, save } = options;
  const copies = new Batch(space).pushAll(adds, undefined).rows().updates;
  return {
    ...options,
    adds: copies.map((copy, row) => copy ?? adds[row]),
    save: save && JSON.parse(JSON.stringify(save)),
  };
}

/** `spatialWorld`, given the space. */
export function spatialWorldIn(space: Space, options: unknown): OperatorFunction<unknown, WorldFrame> {
  const checked = copied(readWorldOptions(space, options));
  return (batches) =>
    defer(() => {
      const world = runWorld(checked);
      // A batch that a subscriber sends is copied, and waits until everyone has had the frame before it. `concatMap`
      // would see to the waiting, but takes stack for each one.
      let waiting: unknown[] = [];
      let busy = false;

      function* framesFrom(first: unknown): Generator<WorldFrame> {
        for (let round = [first]; round.length > 0; [round, waiting] = [waiting, []]) {
          for (const batch of round) yield world.step(batch as never);
        }
        busy = false;
      }

      function receive(batch: unknown) {
        if (busy) {
          waiting.push(new Batch(space).pushAll(batch === undefined ? [] : batch, undefined));
          return EMPTY;
        }
        busy = true;
        return framesFrom(batch);
      }
      return batches.pipe(mergeMap(receive), finalize(world.dispose));
    });
}

// What races/browser.ts runs in a page.
import { swarm } from '../support/scenes.ts';
import { rapier } from './peers/rapier.ts';
import { differences, inColumns, pairsByScan, rxSpatial } from './planar.ts';
import { offTheClock, race } from './race.ts';

globalThis.raceContacts = () => {
  const [scene, copy] = [0, 1].map(() => offTheClock(swarm({ count: 10_000 })));
  const ours = rxSpatial(scene, { updatesOf: inColumns() });
  const times = race({ ours: ours.tick, theirs: rapier(copy).tick }, { calls: 20, warmUp: 4 });
  if (differences(ours.pairs(), pairsByScan(scene.bodies)) > 0)
    throw new Error('the contact events differ from a scan');
  return times;
};

// How cost grows with the size of the input. Grids are in flow-fields.ts.
import { createWorld, overlaps, record, replay } from 'rx-spatial';
import { swarm } from '../../support/scenes.ts';
import { rxSpatial } from '../planar.ts';
import { figure, memoryInUse, race } from '../race.ts';

/** A concave ring like a coast, with bays at every scale. */
function coast(count) {
  const points = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    let radius = 100;
    for (let waves = 3; waves < count / 4; waves *= 3) radius += (40 / waves) * Math.sin(waves * angle);
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  return { shape: { type: 'polygon', points }, position: { x: 0, y: 0 } };
}

function polygons() {
  const notes = [1000, 10_000, 100_000].map((count) => {
    const island = coast(count);
    const add = () => createWorld({ initial: [{ ...island, id: 0, shape: { ...island.shape } }] });
    const before = memoryInUse();
    const { frame } = add();
    const bytes = memoryInUse() - before;
    const boats = Array.from({ length: 100 }, (_, index) => ({
      shape: { type: 'circle', radius: 1 },
      position: { x: 100 * Math.cos(index), y: 100 * Math.sin(index) },
    }));
    const times = race({ add, ask: () => boats.map((boat) => frame.overlapping(boat)) }, { rounds: 3, warmUp: 1 });
    if (frame.overlapping(boats[0]).length !== Number(overlaps(island, boats[0]))) throw new Error('the two disagree');
    return `a concave polygon of ${figure(count)} points takes ${figure(times.add)} ms to add and ${figure(bytes / 1e6)} MB; a circle is tested against it in ${figure(10 * times.ask)} µs.`;
  });
  return { notes };
}

function sessions() {
  const notes = [1000, 10_000].map((ticks) => {
    const { world, tick } = rxSpatial(swarm({ count: 100 }), { subscribers: 0 });
    const lines = [];
    world.frames$.pipe(record()).subscribe((line) => lines.push(line));
    while (lines.length < ticks) tick();
    const { time } = race({ time: () => replay(lines).subscribe() }, { rounds: 3, warmUp: 1 });
    const before = memoryInUse();
    let held;
    replay(lines.values()).subscribe((frame) => {
      if (frame.tick === ticks) held = memoryInUse() - before;
    });
    const size = lines.reduce((sum, { length }) => sum + length + 1, 0);
    return `a session of ${figure(ticks)} ticks of 100 movers is ${figure(size / 1e6)} MB, and replays in ${figure(time)} ms holding ${figure(held / 1e6)} MB.`;
  });
  return { notes };
}

export const scenes = [
  { name: 'polygon-sizes', run: polygons },
  { name: 'session-sizes', run: sessions },
];

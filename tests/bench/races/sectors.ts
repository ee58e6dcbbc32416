// Many points against one sector, beside the plain loop in C++. The peer times its own loop, so neither its start nor
// its reading of the points counts.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { latticeInSector, pointsInSector, sectorContains } from 'rx-spatial/geometry';
import { random } from '../../support/scenes.ts';
import { figure, median, timeOf } from '../race.ts';

const SOURCE = fileURLToPath(new URL('../peers/sectors.cpp', import.meta.url));
const CROSS_PRODUCTS = 'C++ -O2, cross products';

const numbersOf = ({ origin, radius, from, to }) => [origin.x, origin.y, radius, from.x, from.y, to.x, to.y];

/**
 * Lets `ours` take turns with the peer's methods ([{ peer, task, target }]), which read `input` and should find
 * `found` points. Without g++, it times ours alone.
 */
function raceCompiled({ work, ours, input, methods, found }) {
  const folder = mkdtempSync(join(tmpdir(), 'rx-spatial-'));
  try {
    const [program, file] = [join(folder, 'sectors'), join(folder, 'input')];
    const missing = spawnSync('g++', ['--version']).error !== undefined;
    if (!missing) execFileSync('g++', ['-O2', '-o', program, SOURCE]);
    writeFileSync(file, input);
    const peers = missing ? [] : methods.map((method) => ({ ...method, times: [], found: 0 }));
    const times = [];
    for (let round = 0; round < 5; round++) {
      // Starting the peer forks this process, after which the first write to each of its pages faults.
      ours();
      times.push(timeOf(ours));
      for (const peer of peers) {
        const [name, ...sizes] = peer.task;
        const [time, count] = execFileSync(program, [name, file, ...sizes], { encoding: 'utf8' }).split(' ');
        peer.times.push(Number(time));
        peer.found = Number(count);
      }
      process.stderr.write('.');
    }
    if (missing) return { notes: [`${work}: ${figure(median(times))} ms. There is no g++, so the peer was skipped.`] };
    return {
      rows: peers.map(({ peer, target, ...run }) => ({
        work,
        ours: median(times),
        peer,
        theirs: median(run.times),
        target,
      })),
      notes: peers.map((run) => `${run.peer} finds ${run.found} points, and rx-spatial ${found}.`),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** 100,000 points all over a square of side 200, and 1,000 quarter sectors near its middle, facing anywhere. */
function scattered(work, radius, target, out) {
  const next = random(5);
  const [xs, ys] = [0, 1].map(() => Float64Array.from({ length: 100_000 }, () => 200 * next() - 100));
  const sectors = Array.from({ length: 1000 }, () => {
    const facing = 2 * Math.PI * next();
    const from = { x: Math.cos(facing), y: Math.sin(facing) };
    return { origin: { x: 20 * next() - 10, y: 20 * next() - 10 }, radius, from, to: { x: -from.y, y: from.x } };
  });
  for (const sector of sectors.slice(0, 10)) {
    const wanted = [...xs.keys()].filter((index) => sectorContains(sector, { x: xs[index], y: ys[index] }));
    assert.deepEqual([...pointsInSector(sector, xs, ys, out)], wanted);
  }
  const ours = () => sectors.reduce((total, sector) => total + pointsInSector(sector, xs, ys, out).length, 0);
  const input = Float64Array.from([...xs, ...ys, ...sectors.flatMap(numbersOf)]);
  const methods = [{ peer: CROSS_PRODUCTS, task: ['points', xs.length, sectors.length], target }];
  return raceCompiled({ work, ours, input, methods, found: ours() });
}

function lattice() {
  const side = 10_000;
  const sector = { origin: { x: 20, y: 20 }, radius: side, from: { x: 1, y: 0 }, to: { x: 0, y: 1 } };
  const cells = latticeInSector(sector, side, side, new Uint8Array(side * side).fill(1));
  let found = 0;
  for (let y = -20, at = 0; y < side - 20; y++) {
    for (let x = -20; x < side - 20; x++, at++) {
      if (cells[at] !== Number(x >= 0 && y >= 0 && x * x + y * y <= side * side)) assert.fail(`Cell ${at} is wrong`);
      found += cells[at];
    }
  }
  return raceCompiled({
    work: 'A lattice of 10,000 x 10,000 in a sector',
    ours: () => latticeInSector(sector, side, side, cells),
    input: Float64Array.from(numbersOf(sector)),
    methods: [
      { peer: CROSS_PRODUCTS, task: ['lattice', side], target: 5 },
      { peer: 'C++ -O2, acos', task: ['acos', side] },
    ],
    found,
  });
}

export const scenes = [
  { name: 'points', run: () => scattered('100,000 points in a sector, 1,000 times', 100, 8) },
  // The peer too writes every answer into one list.
  {
    name: 'points-out',
    run: () => scattered('100,000 points in a sector, into a reused array', 100, 8, new Uint32Array(100_000)),
  },
  // Here the peer's first early out nearly always fires, and its branches cost it next to nothing.
  { name: 'points-few', run: () => scattered('100,000 points in a sector that holds 0.2% of them', 10) },
  { name: 'lattice', run: lattice },
];

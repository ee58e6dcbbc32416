import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import * as draw from 'rx-spatial/draw';
import * as geometry from 'rx-spatial/geometry';
import * as tiled from 'rx-spatial/tiled';
import { expect, test } from 'vitest';
import { root } from '../support/commands.ts';

const PAIRS = 'bounds collide distance overlaps sectorContains sectorOverlaps sinCos sweep';
const GEOMETRY = `${PAIRS} avoid computeFlowField enclosingCircle findPath latticeInSector pointsInSector wallsFromTiles`;
const STREAMS =
  'SessionError contacts createWorld interest moveCharacter op perFrame pushApart readSessionHeader record replay sectorHits snapshots spatialWorld watch';

test.each([
  ['rx-spatial', flat, `${GEOMETRY} ${STREAMS} flowFields steer`],
  ['rx-spatial/geometry', geometry, GEOMETRY],
  ['rx-spatial/3d', solid, `${PAIRS} ${STREAMS}`],
  ['rx-spatial/tiled', tiled, 'loadTiled'],
  ['rx-spatial/draw', draw, 'drawBodies drawContact drawField drawFrame drawRegion drawSector'],
])('%s exports what it always has, and nothing by accident', (_name, entry, names) => {
  expect(Object.keys(entry).sort()).toEqual(names.split(' ').sort());
});

test('programs written against earlier releases still compile, and the types say what they should', () => {
  const command = [join(root, 'node_modules/typescript/bin/tsc'), '-p', 'tests/package', '--pretty', 'false'];
  const { status, stdout } = spawnSync(process.execPath, command, { cwd: root, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

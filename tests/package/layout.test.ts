import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root, scratchFolder } from '../support/commands.ts';

const { folder, path, write } = scratchFolder();

test.each([
  ['lib/a/b.ts', 'rbush', true],
  ['lib/a/b.ts', 'rxjs', false],
  ['lib/a/b.ts', 'node:fs', false],
  ['lib/a/b.ts', '../../streams/world.ts', false],
  ['lib/core/a.ts', 'rxjs', false],
  ['lib/core/a.ts', '../bvh/b.ts', false],
  ['lib/bvh/a.ts', '../core/b.ts', true],
  ['lib/bvh/a.ts', '../index.ts', false],
  ['lib/geometry2/a/b.ts', '../../world/engine.ts', false],
  ['lib/geometry3/a.ts', '../geometry2/b.ts', false],
  ['lib/spaces/a.ts', '../geometry3/b.ts', true],
  ['lib/world/a.ts', '../movement/b.ts', false],
  ['lib/world/store/a.ts', '../broad-phase/b.ts', false],
  ['lib/world/queries/a.ts', '../contacts/b.ts', false],
  ['lib/world/contacts/a.ts', '../queries/b.ts', true],
  ['lib/world/contacts/a.ts', '../engine.ts', false],
  ['lib/draw/a.ts', '../navigation/b.ts', false],
  ['lib/session/a.ts', '../world/engine.ts', true],
  ['streams/a.ts', '../lib/world/engine.ts', true],
  ['streams/a.ts', 'rbush', false],
  ['streams/a.ts', 'node:fs', false],
  ['examples/a.ts', 'rx-spatial/3d', true],
  ['examples/a.ts', '../lib/index.ts', false],
])('the linter says whether %s may import %s: %s', (file, source, allowed) => {
  write(
    'biome.json',
    JSON.stringify({ ...JSON.parse(readFileSync(join(root, 'biome.json'), 'utf8')), vcs: undefined }),
  );
  mkdirSync(dirname(path(file)), { recursive: true });
  // Types obey the layers too. Node's modules are refused as values.
  const [kind, use] = source.startsWith('node:') ? ['', 'const'] : ['type ', 'type'];
  write(file, `import ${kind}{ Thing } from '${source}';\n\nexport ${use} Used = Thing;\n`);
  const biome = join(root, 'node_modules/@biomejs/biome/bin/biome');
  const { status, stderr } = spawnSync(process.execPath, [biome, 'lint', file], { cwd: folder, encoding: 'utf8' });
  expect([status === 0, /noRestrictedImports|noNodejsModules/.test(stderr)]).toEqual([allowed, !allowed]);
});

test('the library uses no clock, no chance, and no Math function that engines round differently', () => {
  const forbidden =
    /\bMath\.(a?(sin|cos|tan)h?|atan2|hypot|pow|exp|expm1|log\w*|cbrt|random)\(|\b(Date|performance)[.(]|localeCompare|[\w)\]] \*\*=? /;
  const offenders = ['lib', 'streams']
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((name) => join(top, name)))
    .filter((file) => file.endsWith('.ts') && forbidden.test(readFileSync(join(root, file), 'utf8')));
  expect(offenders).toEqual([]);
});

test('without a bundler, rx-spatial loads no 3D code', () => {
  const solidFiles = (entry) => {
    const files = new Set([new URL(entry, import.meta.url).href]);
    for (const file of files) {
      const imports = readFileSync(new URL(file), 'utf8').matchAll(
        /^(?:import|export) (?!type )[^;]*? from '(\.[^']+)'/gm,
      );
      for (const [, path] of imports) files.add(new URL(path, file).href);
    }
    return [...files].filter((file) => /geometry3|space3/.test(file));
  };
  expect(solidFiles('../../streams/index.ts')).toEqual([]);
  expect(solidFiles('../../streams/3d.ts').length).toBeGreaterThan(10);
});

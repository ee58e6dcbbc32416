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
  write(file, `import { thing } from '${source}';\n\nexport const used = thing;\n`);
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
    return [...files].filter((file) => /geometry3|volume-space/.test(file));
  };
  expect(solidFiles('../../streams/index.ts')).toEqual([]);
  expect(solidFiles('../../streams/3d.ts').length).toBeGreaterThan(10);
});

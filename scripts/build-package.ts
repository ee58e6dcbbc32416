// Makes the rest of dist/, and the API reference, from the ES modules and declarations that tsc wrote.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type RolldownOutput } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { apiReference } from './api-reference.ts';
import { ENTRY_POINTS } from './entry-points.ts';
import { readPublicApi } from './public-api.ts';

const inputs = (folder: string, extension: string) =>
  Object.fromEntries(ENTRY_POINTS.map(({ name, source }) => [name, `${folder}/${source}${extension}`]));

/** Users apply immer's patches and pipe through rxjs, so these two are never copied into a module build. */
const SHARED_WITH_USERS = ['immer', 'rxjs'];

/**
 * Keeps only the declarations that the API mentions. The internal ones would ask users for a recent TypeScript, a high
 * target and the types of our dependencies.
 */
function bundleDeclarations(): Promise<RolldownOutput> {
  return build({
    input: inputs('dist/declarations', '.d.ts'),
    external: /^[^./]/,
    checks: { bundlerTimings: false },
    plugins: [dts({ dtsInput: true, tsconfig: false })],
    output: {
      dir: 'dist/types',
      cleanDir: true,
      // With the main entry point in the program, a 3D user's own declarations can name the generic types.
      postBanner: ({ name }) => `/// <reference lib="es2022" />${name === '3d' ? "\nimport './index.js';" : ''}`,
    },
  });
}

/** The other dependencies are ES modules only, so they are bundled. The entry points share chunks, and so state. */
function bundleCommonJs(): Promise<RolldownOutput> {
  return build({
    input: inputs('dist', '.js'),
    external: SHARED_WITH_USERS,
    output: { dir: 'dist/cjs', cleanDir: true, format: 'cjs', esModule: true, chunkFileNames: 'shared-[hash].js' },
  });
}

function bundleScript(): Promise<RolldownOutput> {
  return build({
    input: 'scripts/script-tag.js',
    transform: { define: { 'process.env.NODE_ENV': '"production"' }, target: 'es2022' },
    output: {
      file: 'dist/rx-spatial.min.js',
      format: 'iife',
      name: 'rxSpatial',
      minify: true,
      postBanner: '/*! rx-spatial, MIT licence. For the packages that it bundles, see LICENSES.txt beside it. */',
    },
  });
}

function licensesOf(bundles: RolldownOutput[]): string {
  const modules = bundles.flatMap(({ output }) =>
    output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])),
  );
  const packages = modules.flatMap((id) => /^.*node_modules[/\\]((?:@[^/\\]+[/\\])?[^/\\]+)/.exec(id)?.[0] ?? []);
  const notices = [...new Set(packages)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} is bundled, but has no licence file`);
    return `== ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8')}`;
  });
  return notices.join('\n');
}

const [, ...bundles] = await Promise.all([bundleDeclarations(), bundleCommonJs(), bundleScript()]);
writeFileSync('docs/api.md', apiReference(readPublicApi('dist/declarations')));
rmSync('dist/declarations', { recursive: true });
cpSync('dist/types', 'dist/cjs', { recursive: true });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/LICENSES.txt', licensesOf(bundles));

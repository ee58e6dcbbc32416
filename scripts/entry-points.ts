import { readFileSync } from 'node:fs';

/** One of the package's public modules. */
export interface EntryPoint {
  /** As a user imports it, such as `rx-spatial/3d`. */
  readonly specifier: string;
  /** The name of its bundles, such as `3d`. */
  readonly name: string;
  /** Its source without the extension, such as `streams/3d`. */
  readonly source: string;
}

const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/** Read from the `exports` of package.json. */
export const ENTRY_POINTS: EntryPoint[] = Object.entries<{ default?: string }>(manifest.exports).flatMap(
  ([path, { default: file }]) =>
    file
      ? {
          specifier: `rx-spatial${path.slice(1)}`,
          name: path.slice(2) || 'index',
          source: file.slice('./dist/'.length, -'.js'.length),
        }
      : [],
);

import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from '../support/bundle.ts';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

test('a bundle of createWorld and contacts holds no 3D, flow-field, recording, replay or sector-kernel code', async () => {
  const { modules } = await bundle(path('contacts-only.ts'), { external: ['rxjs'] });
  expect(modules.some((name) => name.endsWith('pair-cache.ts'))).toBe(true);
  // The rest of lib/session is what `world.save` and `from` need.
  expect(
    modules.filter((name) =>
      /geometry3|space3|lib\/navigation|session\/(reader|writer|format|lines)|sector\/kernel/.test(name),
    ),
  ).toEqual([]);
});

test('that bundle does not grow unnoticed', async () => {
  const { code } = await bundle(path('contacts-only.ts'), { external: ['rxjs'] });
  expect(gzipSync(code).length).toBeLessThan(78_000);
});

test('rx-spatial holds no 3D code, and rx-spatial/geometry no rxjs', async () => {
  const holds = async (entry, pattern) => (await bundle(path(entry))).modules.filter((name) => pattern.test(name));
  expect(await holds('../../streams/index.ts', /geometry3|space3/)).toEqual([]);
  expect(await holds('../../lib/index.ts', /rxjs/)).toEqual([]);
  for (const pattern of [/geometry3/, /space3/, /rxjs/])
    expect(await holds('../../streams/3d.ts', pattern)).not.toEqual([]);
});

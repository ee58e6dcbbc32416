import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { bundle } from '../../support/bundle.ts';
import { figure } from '../race.ts';

const TARGET = 64;

async function run() {
  const { code } = await bundle(fileURLToPath(new URL('../../package/contacts-only.ts', import.meta.url)), {
    external: ['rxjs'],
  });
  const size = gzipSync(code).length / 1000;
  const verdict = `for a target of ${TARGET} kB${size < TARGET ? '' : ': MISSED'}`;
  return {
    notes: [`\`createWorld\` and \`contacts\` are ${figure(size)} kB minified and gzipped, without rxjs, ${verdict}.`],
  };
}

export const scenes = [{ name: 'bundle', run }];

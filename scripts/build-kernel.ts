// Compiles each AssemblyScript kernel into a string in a module, which needs no file loading or asynchronous start-up.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DIGITS } from '../lib/core/wasm.ts';

const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');

// Warning 112 is about vectors that cross into JavaScript, which none does.
const FLAGS = '-O3 --enable simd --uncheckedBehavior always --noAssert --use abort= --disableWarning 112';

const KERNELS = {
  'geometry2/sector': '--runtime stub --initialMemory 9',
  'geometry2/pair-kernel': '--runtime stub',
  'navigation/flow/weighted-kernel': '--runtime stub',
};

/** What else decides the text of a module. */
const TOOLS = ['build-kernel.ts', '../lib/core/wasm.ts'].map((path) => fileURLToPath(new URL(path, import.meta.url)));

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

for (const [name, ownFlags] of Object.entries(KERNELS)) {
  const folder = fileURLToPath(new URL(`../lib/${name}/`, import.meta.url));
  const [binary, module] = [join(folder, 'kernel.wasm'), join(folder, 'kernel.generated.ts')];
  const sources = readdirSync(join(folder, 'assembly')).map((file) => join(folder, 'assembly', file));
  if ([...sources, ...TOOLS].every((source) => modifiedAt(source) < modifiedAt(module))) continue;

  const flags = `assembly/index.ts --outFile kernel.wasm ${FLAGS} ${ownFlags}`.split(' ');
  execFileSync(process.execPath, [compiler, ...flags], { cwd: folder, stdio: 'inherit' });
  const digits = [...readFileSync(binary)].map((byte) => DIGITS[byte >> 4] + DIGITS[byte & 15]).join('');
  const bytes = `export const KERNEL_DIGITS: string = '${digits}';`;
  writeFileSync(module, `// Built from assembly/ by scripts/build-kernel.ts.\n${bytes}\n`);
  rmSync(binary);
}

// Assembles the sector kernel into a module of bytes, which needs no file loading or asynchronous start-up at run time.
import { readFileSync, writeFileSync } from 'node:fs';
import loadWabt from 'wabt';

const folder = new URL('../lib/geometry2/sector/', import.meta.url);
const wabt = await loadWabt();
const kernel = wabt.parseWat('kernel.wat', readFileSync(new URL('kernel.wat', folder), 'utf8'), { simd: true });
kernel.validate();
const bytes = kernel.toBinary({}).buffer.join(', ');
writeFileSync(
  new URL('kernel.generated.ts', folder),
  `// Built from kernel.wat by scripts/build-kernel.ts.\nexport const KERNEL_BYTES: readonly number[] = [${bytes}];\n`,
);

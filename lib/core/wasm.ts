/** Modules are written in base 16. With the commonest characters of code as digits, a bundle gzips better. */
export const DIGITS = 'et,n.r()is=oahlc';

function bytesOf(digits: string): Uint8Array<ArrayBuffer> {
  const valueAt = (at: number): number => DIGITS.indexOf(digits[at]);
  return new Uint8Array(digits.length / 2).map((_, at) => 16 * valueAt(2 * at) + valueAt(2 * at + 1));
}

/**
 * Given a WebAssembly module in those digits, gives a function that starts an instance, synchronously, and returns its
 * exports. That gives undefined where WebAssembly or its SIMD is missing or forbidden, or where there is no memory for
 * another instance.
 */
export function kernelStarter<Exports>(digits: string): (imports?: object) => Exports | undefined {
  /** Null once it has failed to compile: a browser reports each refusal to the site. */
  let module: WebAssembly.Module | null | undefined;
  return (imports) => {
    if (module === null) return undefined;
    try {
      module ??= new WebAssembly.Module(bytesOf(digits));
      return new WebAssembly.Instance(module, imports as WebAssembly.Imports).exports as Exports;
    } catch {
      module ??= null;
      return undefined;
    }
  };
}

function bytesOf(hex: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

/**
 * Given a WebAssembly module in hexadecimal, gives a function that starts an instance, synchronously, and returns its
 * exports. That gives undefined where WebAssembly or its SIMD is missing or forbidden, or where there is no memory for
 * another instance.
 */
export function kernelStarter<Exports>(hex: string): (imports?: object) => Exports | undefined {
  /** Null once it has failed to compile: a browser reports each refusal to the site. */
  let module: WebAssembly.Module | null | undefined;
  return (imports) => {
    if (module === null) return undefined;
    try {
      module ??= new WebAssembly.Module(bytesOf(hex));
      return new WebAssembly.Instance(module, imports as WebAssembly.Imports).exports as Exports;
    } catch {
      module ??= null;
      return undefined;
    }
  };
}

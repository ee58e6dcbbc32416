/**
 * Gives a function that starts an instance of a WebAssembly module, synchronously, and returns its exports. That gives
 * undefined where WebAssembly or its SIMD is missing or forbidden, or where there is no memory for another instance.
 */
export function kernelStarter<Exports>(bytes: readonly number[]): (imports?: object) => Exports | undefined {
  /** Null once it has failed to compile: a browser reports each refusal to the site. */
  let module: WebAssembly.Module | null | undefined;
  return (imports) => {
    if (module === null) return undefined;
    try {
      module ??= new WebAssembly.Module(new Uint8Array(bytes));
      return new WebAssembly.Instance(module, imports as WebAssembly.Imports).exports as Exports;
    } catch {
      module ??= null;
      return undefined;
    }
  };
}

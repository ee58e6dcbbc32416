import { build } from 'vite';
import base from '../../vitest.config.ts';

/** Bundles a file from the sources, as a user's build would. Gives the code, and the modules that it holds. */
export async function bundle(entry, { format = 'es', external = [] } = {}) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: base.resolve,
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      lib: { entry, formats: [format], name: 'bundled' },
      rolldownOptions: { external, output: { minify: true } },
    },
  });
  const [{ code, modules }] = output;
  return { code, modules: Object.keys(modules).filter((path) => modules[path].renderedLength > 0) };
}

// Runs each file named in the arguments, in this one process, and writes what each printed and threw to results.jsonl.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { setImmediate } from 'node:timers';
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';
import { config } from 'rxjs';

let result;
const fail = (error) => result.errors.push(error?.stack ?? String(error));
process.on('uncaughtException', fail);
console.log = (...values) => result.output.push(format(...values));
console.warn = (...values) => fail(format(...values));

for (const file of process.argv.slice(2)) {
  result = { output: [], errors: [] };
  await import(pathToFileURL(file).href).catch(fail);
  // A snippet has ended once its timers have. The immediate gives the loop a turn to run dry after.
  setImmediate(() => {});
  await once(process, 'beforeExit');
  config.onUnhandledError = null;
  appendFileSync('results.jsonl', `${JSON.stringify(result)}\n`);
}

import { serve } from './serve.ts';
import { readSettings } from './settings.ts';

try {
  await serve(readSettings(process.env));
} catch (error) {
  console.error(`The arena cannot start. ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}

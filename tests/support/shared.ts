import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of public data. Tests that need it are skipped without it. */
const folder = process.env.RX_SPATIAL_SHARED;

export const hasShared = Boolean(folder);
export const sharedPath = (path) => join(folder, path);
export const readShared = (path) => readFileSync(sharedPath(path), 'utf8');
export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const sharedCases = (kind) => parseLines(readShared(`cases/${kind}.jsonl`));
/** Hard cases, answered by a high-precision brute-force program. */
export const referenceCases = (kind) =>
  parseLines(readFileSync(new URL(`../fixtures/cases/${kind}.jsonl`, import.meta.url), 'utf8'));
export const pitfalls = (kind) =>
  parseLines(readFileSync(new URL('../fixtures/pitfalls.jsonl', import.meta.url), 'utf8')).filter(
    (pitfall) => pitfall.kind === kind,
  );

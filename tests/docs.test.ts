// Each `ts` block of the manual, or of a doc comment, is a whole program. A `text output` block straight after one is what it prints.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { outcomeOf, root, scratchFolder } from './support/commands.ts';
import { parseLines } from './support/shared.ts';

const BLOCK = /^( *)```(?:ts|typescript)\b.*\n([\s\S]*?)^\1```\n?(?:\n```text output\n([\s\S]*?)^```)?/gm;

const filesIn = (top) => readdirSync(join(root, top), { recursive: true }).map((name) => join(top, name));
// The API reference is made from the doc comments, and its other blocks are declarations.
const pages = ['README.md', ...['docs', 'lib', 'streams'].flatMap(filesIn)].filter(
  (page) => /\.(md|ts)$/.test(page) && page !== join('docs', 'api.md'),
);
const snippets = pages.flatMap((page) => {
  const source = readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');
  const text = page.endsWith('.ts') ? source.replace(/^ +\* ?/gm, '') : source;
  return [...text.matchAll(BLOCK)].map(({ 2: code, 3: output, index }) => {
    const line = text.slice(0, index).split('\n').length;
    // Padded, so that the line numbers in errors are those of the page.
    return {
      place: `${page}:${line}`,
      file: `${page.replace(/\W/g, '-')}-${line}.ts`,
      code: '\n'.repeat(line) + code,
      output,
    };
  });
});

const { folder, path, write } = scratchFolder();
let compiled;
let ran;

beforeAll(async () => {
  for (const { file, code } of snippets) write(file, code);
  write('package.json', '{ "type": "module" }');
  write('tsconfig.json', JSON.stringify({ extends: join(root, 'tsconfig.json'), include: ['*.ts'] }));
  write('results.jsonl', '');
  symlinkSync(join(root, 'node_modules'), path('node_modules'), 'junction');
  const node = (...args) => outcomeOf(spawn(process.execPath, args, { cwd: folder, timeout: 90_000 }));
  [compiled, ran] = await Promise.all([
    node(join(root, 'node_modules/typescript/bin/tsc'), '--pretty', 'false'),
    node('--import', 'tsx', join(root, 'tests/support/run-snippets.ts'), ...snippets.map(({ file }) => path(file))),
  ]);
}, 120_000);

test('every snippet compiles under strict', () => {
  expect(snippets.length).toBeGreaterThan(0);
  expect(compiled).toEqual({ status: 0, stdout: '', stderr: '' });
});

test.each(snippets.map(({ place, output }, index) => [place, output, index]))(
  '%s runs to its end',
  (_, output, index) => {
    const results = readFileSync(path('results.jsonl'), 'utf8');
    const result = results && parseLines(results)[index];
    expect(result, `this snippet or an earlier one never ended\n${ran.stderr}`).toBeTruthy();
    expect(result.errors).toEqual([]);
    if (output !== undefined) expect(result.output.join('\n')).toBe(output.trimEnd());
  },
);

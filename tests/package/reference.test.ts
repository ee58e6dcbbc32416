import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { apiReference } from '../../scripts/api-reference.ts';
import { readPublicApi } from '../../scripts/public-api.ts';
import { root, scratchFolder } from '../support/commands.ts';

const { folder } = scratchFolder();
let api;
let declarations;

beforeAll(() => {
  const options = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--declarationDir', folder];
  execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...options], { cwd: root });
  api = readPublicApi(folder);
  declarations = [...new Set([...api.values()].flatMap((exports) => [...exports.values()]))];
}, 120_000);

const namesOf = (list) => [...new Set(list.map(({ name }) => name))];

test('every export has a doc comment', () => {
  expect(namesOf(declarations)).toEqual(
    expect.arrayContaining(['createWorld', 'SessionError', 'op', 'CostLayer', 'Frame3']),
  );
  expect(namesOf(declarations.filter(({ doc }) => !doc))).toEqual([]);
});

test('every type that the API mentions is exported, so that the declarations of users can name it', () => {
  const mentioned = new Set(declarations);
  for (const declaration of mentioned) for (const each of declaration.mentions()) mentioned.add(each);
  expect(namesOf([...mentioned].filter((each) => each.shared && !declarations.includes(each)))).toEqual([]);
});

// tests/docs.test.ts runs them.
test('the main exports have an example', () => {
  const main =
    'createWorld op contacts sectorHits watch interest flowFields steer record replay collide computeFlowField';
  const exports = api.get('rx-spatial');
  expect(main.split(' ').filter((name) => !exports.get(name).doc.includes('@example'))).toEqual([]);
});

test('the reference has one entry for each declaration, and every link leads to one', () => {
  const page = apiReference(api);
  const anchors = [...page.matchAll(/<a id="(.*?)">/g)].map(([, anchor]) => anchor);
  const links = [...page.matchAll(/\]\(#(.*?)\)/g)].map(([, anchor]) => anchor);
  expect(anchors).toHaveLength(declarations.length);
  expect([...new Set(links)].sort()).toEqual(anchors.sort());
  expect(page).toContain('function overlaps(a: Body, b: Body): boolean;');
});

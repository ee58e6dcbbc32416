import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from './support/commands.ts';

// The API reference is generated, and may be absent.
const manual = readdirSync(join(root, 'docs'))
  .filter((name) => name.endsWith('.md') && name !== 'api.md')
  .map((name) => `docs/${name}`);

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');
const linksOf = (page) =>
  [...proseOf(join(root, page)).matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !/^[a-z]+:/.test(link));

/** The anchors that GitHub makes of a page's headings. */
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', 'examples/README.md', ...manual])('the links of %s lead to a file and a heading', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const path = file ? join(root, dirname(page), file) : join(root, page);
    return !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = linksOf('README.md').map((link) => link.split('#')[0]);
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});

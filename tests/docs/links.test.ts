import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const root = path.join(import.meta.dirname, '..', '..');
const pages = fs.globSync(['*.md', 'docs/**/*.md'], { cwd: root }).map((page) => path.normalize(page));

const withoutCodeBlocks = (page: string) =>
  fs.readFileSync(path.join(root, page), 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page: string) =>
  [...withoutCodeBlocks(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** A page's relative links, each with the path of its target from the repository's root. */
const linksOf = (page: string) =>
  [...withoutCodeBlocks(page).matchAll(/\]\(([^):#]*)(?:#([^)]*))?\)/g)].map(([link, file, anchor]) => ({
    link,
    target: file ? path.join(path.dirname(page), file) : page,
    anchor,
  }));

test.each(pages)('every link in %s leads to a file and a heading that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) =>
      !fs.existsSync(path.join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test.each(['README.md', 'README.ko.md'])('%s links to every page of the manual', (readme) => {
  const linked = linksOf(readme).map(({ target }) => target);
  expect(pages.filter((page) => page !== readme && !linked.includes(page))).toEqual([]);
});

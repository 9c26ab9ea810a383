import { expect, test } from 'vitest';
import { toHtml } from './html';
import { toMarkdown } from './markdown';

const documentOf = (text, ...blocks) => ({ title: text, language: 'en', blocks });
const markdownOf = (block) => toMarkdown(documentOf('T', block)).slice('# T\n\n'.length, -1);

test("a user's text is never markup in HTML, wherever it stands", () => {
  const page = (text) =>
    toHtml(
      documentOf(
        text,
        { kind: 'heading', level: 2, text },
        { kind: 'paragraph', text },
        { kind: 'list', items: [text] },
        { kind: 'table', columns: [{ name: text }], rows: [[text], [{ text, tone: 'bad' }]] },
        { kind: 'figure', svg: `<svg>${text}</svg>`, caption: text },
      ),
    );
  const markup = (html) => html.replace(/[^<>"]/g, '');
  expect(markup(page('"><b>bold</b></title>'))).toBe(markup(page('plain')));
  expect(page('a < b')).toContain('<td class="bad">a &#60; b</td>');
  expect(page('')).toContain(`content="default-src 'none';`);
});

test.each([
  ['n_HP ×1.1', 'n_HP ×1.1'],
  ['_a_ *b* `c` <i> [d](e) &amp;', '\\_a\\_ \\*b\\* \\`c\\` \\<i\\> \\[d\\](e) \\&amp;'],
  ['    - one\n# two', '\\- one<br>\\# two'],
  ['1. first', '1\\. first'],
  ['https://example.org', 'https\\://example.org'],
])('%j stays text in Markdown', (text, written) => {
  expect(markdownOf({ kind: 'paragraph', text })).toBe(written);
});

test('a Markdown table keeps its cells apart, and a figure its link whole', () => {
  const columns = [{ name: 'a|b' }, { name: 'n', isNumeric: true }];
  expect(markdownOf({ kind: 'table', columns, rows: [['x\\|\ny', { text: '-1', tone: 'bad' }]] })).toBe(
    '| a\\|b | n |\n| --- | --: |\n| x\\\\\\|<br>y | -1 |',
  );
  const svg = '<svg><g transform="scale(2)"/></svg>';
  const [, address] = /^!\[HP\]\(data:image\/svg\+xml,([^()\s]+)\)/.exec(
    markdownOf({ kind: 'figure', svg, caption: 'HP' }),
  );
  expect(decodeURIComponent(address)).toBe(svg);
});

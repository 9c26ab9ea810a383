// Writes a document as one HTML file that can be mailed or printed. It runs nothing and fetches nothing.
import { cellText, svgAddress, type Block, type Cell, type Document, type TableBlock } from './document';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

const STYLE = `
body { margin: 2rem auto; padding: 0 1.5rem; max-width: 70rem; color: #1c2128; background: #fff;
  font: 14px/1.5 system-ui, 'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', sans-serif; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2rem 0 0.5rem; border-bottom: 1px solid #d0d7de; font-size: 1.25rem; }
h3 { margin: 1.25rem 0 0.4rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
p, ul { margin: 0.4rem 0; }
p, li, td { white-space: pre-wrap; overflow-wrap: break-word; }
.table { margin: 0.5rem 0; overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; print-color-adjust: exact; }
th, td { padding: 0.2rem 0.6rem; border: 1px solid #d0d7de; text-align: left; vertical-align: top; }
th { background: #f3f5f7; }
tr, figure { break-inside: avoid; }
.numeric { text-align: right; }
.added, .good { background: #dcf5e3; }
.removed, .bad { background: #fde3e1; }
.changed { background: #fff3c9; }
figure { display: inline-block; margin: 1rem 1rem 0 0; max-width: 100%; vertical-align: top; }
img { max-width: 100%; }
figcaption { width: 0; min-width: 100%; color: #57606a; }
@media print {
  body { margin: 0; padding: 0; max-width: none; font-size: 9pt; }
  .table { overflow: visible; }
  th, td { padding: 0.1rem 0.3rem; overflow-wrap: anywhere; }
}
`;

/** Escapes text for HTML or XML. Most control characters become spaces, because XML cannot hold them. */
export const escapeMarkup = (text: string): string =>
  text
    .replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

const element = (tag: string, text: string, classes = '') =>
  `<${tag}${classes && ` class="${classes}"`}>${escapeMarkup(text)}</${tag}>`;

function renderTable({ columns, rows }: TableBlock): string {
  const cellIn = (tag: string) => (cell: Cell, at: number) => {
    const classes = [columns[at]?.isNumeric && 'numeric', typeof cell !== 'string' && cell.tone];
    return element(tag, cellText(cell), classes.filter(Boolean).join(' '));
  };
  const row = (tag: string, cells: Cell[]) => `<tr>${cells.map(cellIn(tag)).join('')}</tr>\n`;
  const names = columns.map(({ name }) => name);
  const body = rows.map((cells) => row('td', cells)).join('');
  return `<div class="table"><table>\n<thead>${row('th', names)}</thead>\n<tbody>${body}</tbody>\n</table></div>`;
}

function render(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return element(`h${block.level}`, block.text);
    case 'paragraph':
      return element('p', block.text);
    case 'list':
      return `<ul>${block.items.map((item) => element('li', item)).join('\n')}</ul>`;
    case 'table':
      return renderTable(block);
    case 'figure':
      return `<figure><img src="${svgAddress(block.svg)}" alt="${escapeMarkup(block.caption)}">${element('figcaption', block.caption)}</figure>`;
  }
}

export const toHtml = ({ title, language, blocks }: Document): string => `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element('title', title)}
<style>${STYLE}</style>
</head>
<body>
${element('h1', title)}
${blocks.map(render).join('\n')}
</body>
</html>
`;

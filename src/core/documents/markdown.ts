import { cellText, svgAddress, type Block, type Document } from './document';

/** What must be escaped. `_` inside a word, as in `n_HP`, is safe. The last three patterns would create links. */
const MARKUP = /[\\`*[\]<>|~&#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\.|@/giu;

const inline = (text: string) =>
  text
    .replace(MARKUP, '\\$&')
    .replace(/\r\n?|\n/g, '<br>')
    .replace(/\p{Cc}/gu, ' ');

/** At the start of a line, a dash or a number would begin a list, and spaces a block of code. */
const line = (text: string) =>
  inline(text)
    .trim()
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

const tableRow = (cells: string[]) => `| ${cells.join(' | ')} |`;

function render(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${inline(block.text)}`;
    case 'paragraph':
      return line(block.text);
    case 'list':
      return block.items.map((item) => `- ${line(item)}`).join('\n');
    case 'table':
      return [
        tableRow(block.columns.map(({ name }) => inline(name))),
        tableRow(block.columns.map(({ isNumeric }) => (isNumeric ? '--:' : '---'))),
        ...block.rows.map((cells) => tableRow(cells.map((cell) => inline(cellText(cell))))),
      ].join('\n');
    case 'figure':
      return `![${inline(block.caption)}](${svgAddress(block.svg)})\n\n${line(block.caption)}`;
  }
}

export const toMarkdown = ({ title, blocks }: Document): string =>
  `${[`# ${inline(title)}`, ...blocks.map(render)].join('\n\n')}\n`;

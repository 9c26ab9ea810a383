import type { Sheet } from '../../sdk';
import { formatExact } from '../i18n/figures';
import type { Translator } from '../i18n/translator';
import type { Block, Document, TableBlock } from './document';

type SheetCell = Sheet['rows'][number][number];

export const isFigure = (cell: SheetCell | undefined) => typeof cell === 'object' && 'value' in cell;

export const sheetTable = ({ columns, rows }: Sheet, words: Translator): TableBlock => ({
  kind: 'table',
  columns: columns.map((name, at) => ({
    name: words.text(name),
    isNumeric: rows.some((row) => isFigure(row[at])),
  })),
  rows: rows.map((row) =>
    row.map((cell) => (isFigure(cell) ? formatExact(cell.value, cell.unit, words) : words.text(cell))),
  ),
});

const notesOf = ({ notes = [] }: Sheet, { text }: Translator): Block[] =>
  notes.length > 0 ? [{ kind: 'list', items: notes.map(text) }] : [];

export const sheetBlocks = (sheet: Sheet, words: Translator): Block[] => [
  { kind: 'heading', level: 3, text: words.text(sheet.label) },
  sheetTable(sheet, words),
  ...notesOf(sheet, words),
];

export const sheetDocument = (sheet: Sheet, words: Translator): Document => ({
  title: words.text(sheet.label),
  language: words.language,
  blocks: sheetBlocks(sheet, words).slice(1),
});

// A document, independent of its output format. Every string is plain text, except for a figure's SVG.
import type { Language } from '../i18n/translator';

/** A tone is shown only as a colour. Markdown and terminals have none, so a cell must make sense without it. */
type Tone = 'added' | 'removed' | 'changed' | 'good' | 'bad';

export type Cell = string | { text: string; tone?: Tone };

export interface TableBlock {
  kind: 'table';
  columns: { name: string; isNumeric?: boolean }[];
  rows: Cell[][];
}

export type Block =
  /** Level 1 is the document's title. */
  | { kind: 'heading'; level: 2 | 3; text: string }
  | { kind: 'paragraph'; text: string }
  | { kind: 'list'; items: string[] }
  | TableBlock
  /** The SVG is shown as a picture, so it needs its `xmlns`, and can neither run nor load anything. */
  | { kind: 'figure'; svg: string; caption: string };

export interface Document {
  title: string;
  language: Language;
  blocks: Block[];
}

export const cellText = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text);

/** Brackets are encoded too, as they would end a Markdown link. */
export const svgAddress = (svg: string): string =>
  `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed()).replaceAll('(', '%28').replaceAll(')', '%29')}`;

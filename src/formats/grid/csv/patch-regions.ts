// Writes edits into a delimited file that holds several tables, or more than its table.
import { lineEndOf } from '../../text/encoding';
import { CellMap } from '../layout/cell-map';
import type { SheetPlan } from '../layout/plan-sheet';
import { looksLikeComment } from '../layout/row-kinds';
import { cellsToQuote } from './marks';
import { isNeedlesslyQuoted } from './patch';
import { LINE_END, scanRecord, type Tokens } from './tokenize';
import type { CellWriter } from './write';

/** Cells that keep their text are copied exactly, wherever they go, and `write` formats new text. */
export function patchRegions(
  text: string,
  delimiter: string,
  { starts, records }: Tokens,
  plan: SheetPlan,
  write: CellWriter,
): string {
  const { moves } = plan;
  const old = records.map((_, row) => scanRecord(text, starts[row]!, delimiter));
  const cells = new CellMap<string>();
  old.forEach(({ raw }, row) =>
    raw.forEach((cell, column) => {
      const place = cell === '' ? null : moves.to({ row, column });
      if (place) cells.set(place, cell);
    }),
  );
  for (const [place, change] of plan.changes.entries()) {
    const like = moves.from(place) ?? plan.likes.get(place);
    const isMark = like && looksLikeComment(records[like.row]?.[like.column] ?? '');
    const isQuoted = like && !isMark && isNeedlesslyQuoted(old[like.row]?.raw[like.column], delimiter);
    cells.set(place, write(change, isQuoted ?? false));
  }
  for (const [{ row, column }, { mark, width }] of plan.marks.entries()) {
    const texts = Array.from({ length: width }, (_, at) => plan.textAt({ row, column: column + at }));
    for (const at of cellsToQuote(texts, delimiter, mark))
      cells.set({ row, column: column + at }, write(texts[at]!, true));
  }

  // A spreadsheet saves every line as wide as the widest, and such a file stays that way.
  const widths = new Map([...cells.rows].map(([row, own]) => [row, Math.max(...own.keys()) + 1]));
  const oldWidth = old[0]?.raw.length ?? 0;
  const isPadded = old.every(({ raw }) => raw.length === oldWidth);
  const usedBefore = old.reduce((widest, { raw }) => Math.max(widest, raw.findLastIndex(Boolean) + 1), 0);
  const used = [...widths.values()].reduce((widest, width) => Math.max(widest, width), 0);
  const padding = moves.isUnchanged ? oldWidth : used + oldWidth - usedBefore;
  const count = [...widths.keys()].reduce((most, row) => Math.max(most, row + 1), 0);
  const blankAtEnd = old.length - 1 - old.findLastIndex(({ raw }) => raw.some(Boolean));
  const lineEnd = lineEndOf(text);
  const lines = Array.from({ length: moves.isUnchanged ? old.length : count + blankAtEnd }, (_, row) => {
    const origin = moves.lineFrom('row', row) ?? -1;
    const width = Math.max(widths.get(row) ?? 0, isPadded ? padding : keptWidth(row, origin));
    const line = Array.from({ length: width }, (_, column) => cells.get({ row, column }) ?? '').join(
      delimiter,
    );
    return line + ((old[origin] && text.slice(old[origin].end, starts[origin + 1])) || lineEnd);
  });
  const result = lines.join('');
  return /[\r\n]$/.test(text) ? result : result.replace(LINE_END, '');

  /** A line keeps the empty cells at its end, and a record has a cell for each of its fields. */
  function keptWidth(row: number, origin: number): number {
    const last = moves.to({ row: origin, column: (old[origin]?.raw.length ?? 1) - 1 });
    const added = plan.likes.rows.get(row)?.keys() ?? [];
    return Math.max(last?.row === row ? last.column : 0, ...added) + 1;
  }
}

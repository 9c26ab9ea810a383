import { quoteCell } from '../../../core/tables/spreadsheet-text';
import { lineEndOf } from '../../text/encoding';
import { plannedText, type GridPlan, type PlannedRecord } from '../layout/plan-grid';
import { filledCells, isBlank, isNumber, isSentence, looksLikeComment } from '../layout/row-kinds';
import { cellsToQuote, markReader } from './marks';
import { LINE_END, scanRecord, type Tokens } from './tokenize';
import type { CellWriter } from './write';

/** Whether a cell has quotes that it does not need. New text nearby copies that style. */
export function isNeedlesslyQuoted(raw: string | undefined, delimiter: string): boolean {
  const inner = /^ *"(.*)" *$/s.exec(raw ?? '')?.[1];
  return inner !== undefined && quoteCell(inner, delimiter) === inner;
}

/** Writes the planned records. Unchanged records and cells are copied exactly, and `write` formats new text. */
export function patchText(
  text: string,
  delimiter: string,
  tokens: Tokens,
  plan: GridPlan,
  write: CellWriter,
): string {
  const { starts, records } = tokens;
  const lastLineEnd = text.slice(starts.at(-3) ?? 0, starts.at(-2)).match(LINE_END)?.[0] ?? lineEndOf(text);

  const markOf = markReader(text, delimiter, tokens);
  const isQuotedAsMark = (record: number) => {
    const [first] = filledCells(records[record] ?? []);
    return (first === undefined || looksLikeComment(first)) && markOf(record) !== undefined;
  };

  const rewrite = (record: PlannedRecord, columns = plan.columns) => {
    const { origin, template, changes, mark } = record;
    const scanned = template < 0 ? null : scanRecord(text, starts[template]!, delimiter);
    const old = scanned?.raw ?? [];
    const moved = columns.map((at) => (at === null ? undefined : old[at]));
    const rawCells = [...moved, ...old.slice(plan.originalWidth)];
    const shouldQuote = (cell: string, at: number) => {
      if (origin !== null && rawCells[at]?.trimStart().startsWith('"')) return true;
      if (rawCells[at]) return isNeedlesslyQuoted(rawCells[at], delimiter);
      const alike = old.filter(
        (raw, other) => raw !== '' && isNumber(scanned!.cells[other]!) === isNumber(cell),
      );
      const allQuoted = alike.every((raw) => raw.startsWith('"'));
      return cell !== '' && allQuoted && alike.some((raw) => isNeedlesslyQuoted(raw, delimiter));
    };
    const texts = mark ? columns.map((_, at) => plannedText(records, plan, record, at)) : [];
    const marked = cellsToQuote(texts, delimiter, mark, [...changes.keys()]);
    // A new row copies the quoting of the row above, unless those quotes are a mark.
    const copiesQuoting = origin !== null || !isQuotedAsMark(template);
    const cells = rawCells.map((raw, at) => {
      const change = changes.get(at);
      if (marked.includes(at)) return write(texts[at]!, true);
      if (change !== undefined) return write(change, copiesQuoting && shouldQuote(change, at));
      return origin === null ? (raw === '""' && copiesQuoting ? raw : '') : raw;
    });
    // A short row stays short, unless a cell past its end now has text.
    const wasShort = origin !== null && old.length < plan.originalWidth;
    const kept = wasShort ? cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1) : cells;
    const lineEnd = scanned ? text.slice(scanned.end, starts[template + 1]) : '';
    return kept.map((cell) => cell ?? '').join(delimiter) + lineEnd;
  };

  const copy = (origin: number) => text.slice(starts[origin], starts[origin + 1]);
  const isPadded = plan.records.some(
    ({ kind, origin }) => kind === 'head' && isSentence(records[origin ?? -1] ?? []),
  );
  const unmoved = plan.columns.map((_, at) => (at < plan.originalWidth ? at : null));

  /** A comment or a title is not laid out in columns, unless it is as wide as the table. */
  const writeNote = (record: PlannedRecord, origin: number) => {
    const cells = records[origin]!;
    const isWide = cells.length >= plan.originalWidth && plan.originalWidth > 1;
    if (!isWide || cells[0] === 'sep=' || (isSentence(cells) && !isPadded)) return copy(origin);
    // Excel saves a title as one cell, followed by empty cells up to the table's width.
    return isBlank(cells.slice(1)) ? rewrite({ ...record, changes: new Map() }, unmoved) : rewrite(record);
  };

  const lines = plan.records.map((record) => {
    const { kind, origin, changes } = record;
    if (origin !== null && changes.size === 0 && !plan.reshaped && !record.mark) return copy(origin);
    return kind === 'note' ? writeNote(record, origin!) : rewrite(record);
  });
  const ended = lines.map((line) => (/[\r\n]$/.test(line) ? line : line + lastLineEnd));
  const result = ended.join('');
  return text === '' || /[\r\n]$/.test(text) ? result : result.replace(LINE_END, '');
}

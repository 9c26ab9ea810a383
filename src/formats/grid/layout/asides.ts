// Finds the rows among a table's records that are no records: totals, the headings of sections, notes at the end, and
// a header that is repeated.
import type { PartChoices } from '../../../core/sources/choices';
import type { LayoutHints } from './hints';
import { placeInSheet } from './region';
import { filledCells, isBlank, type Cells } from './row-kinds';
import { kindOf } from './survey';
import { isSummaryWord, sumsUp, Tally } from './totals';

const SAMPLE_ROWS = 50;
const DECORATED = /^[-=*~[<■□▶▷●○◆◇【]{1,}.*[-=*~\]>】]$|^[■□▶▷●○◆◇]|:$/;
const NOTE = /^(?:[*※]|notes?\s?:|참고|비고|주\))|\S+(?: \S+){5}/i;

export interface Aside {
  record: number;
  /** Its first words, by which it is known again. */
  label: string;
}

interface Body {
  records: readonly Cells[];
  /** The records that would be rows. */
  rows: readonly number[];
  header: number;
}

export const labelOf = (cells: Cells): string =>
  filledCells(cells).find((text) => kindOf(text) === 'word') ?? '';

/** The position of a row's only filled cell, or -1. */
function loneCell(cells: Cells): number {
  let found = -1;
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] === '') continue;
    if (found >= 0) return -1;
    found = at;
  }
  return found;
}

/** The columns that nearly every full row fills with this kind of text. */
function columnsOf({ records, rows }: Body, kind: 'word' | 'value'): number[] {
  const sample = rows.slice(0, SAMPLE_ROWS).map((row) => records[row]!);
  const full = sample.filter((cells) => loneCell(cells) < 0 && !isSummaryWord(labelOf(cells)));
  const fits = (cells: Cells, at: number) => cells[at]?.trim() && kindOf(cells[at].trim()) === kind;
  return [...(full[0] ?? []).keys()].filter(
    (at) => full.filter((cells) => fits(cells, at)).length >= full.length * 0.8,
  );
}

function findTotals(body: Body, { survey, frame }: LayoutHints): number[] {
  const { records, rows } = body;
  const [numbers, words] = [columnsOf(body, 'value'), columnsOf(body, 'word')];
  const first = Math.min(numbers[0] ?? Infinity, words[0] ?? Infinity);
  const hasFormulas = Boolean(survey?.sheet.formulas?.length);
  const summing = (record: number) =>
    [...records[record]!.keys()].filter((at) =>
      sumsUp(survey!, placeInSheet(frame, record, at), frame?.layout ?? 'rows'),
    );
  const isInTotalsRow = (record: number) =>
    survey?.sheet.tables?.some(({ area, hasTotals }) => {
      const { row, column } = placeInSheet(frame, record, first);
      return hasTotals && area.bottom === row && column >= area.left && column <= area.right;
    });
  const isLabelled = (cells: Cells) =>
    isSummaryWord(cells[first] ?? '') || isSummaryWord(cells[words[0] ?? -1] ?? '');
  const isUnnamed = (cells: Cells, at: number) =>
    at === rows.length - 1 && !cells[first]?.trim() && labelOf(cells) === '';
  const needsSums = rows.some((row, at) => isLabelled(records[row]!) || isUnnamed(records[row]!, at));
  if (!needsSums && !hasFormulas && !survey?.sheet.tables?.length) return [];

  const byFormula = new Set(
    rows.filter((row) => {
      const count = hasFormulas ? summing(row).length : 0;
      return (
        count > 0 && count * 2 >= filledCells(records[row]!).filter((text) => kindOf(text) === 'value').length
      );
    }),
  );
  const all = new Tally();
  let section = new Tally();
  return rows.filter((row, at) => {
    const cells = records[row]!;
    const label = isLabelled(cells) ? labelOf(cells) : isUnnamed(cells, at) ? '' : undefined;
    // Typed totals go out of date, but no record has a word for its number and lacks its name.
    const isMisplaced = () =>
      Boolean(label) &&
      at > 1 &&
      at >= rows.length - 3 &&
      numbers.includes(first) &&
      cells[first]!.trim() === label &&
      words.every((column) => !cells[column]?.trim()) &&
      numbers.some((column) => column > first && cells[column]);
    const isTotal =
      isInTotalsRow(row) ||
      // A sum that is copied down a column is a running total.
      (byFormula.has(row) && (label !== undefined || byFormula.size * 3 <= rows.length + 1)) ||
      (label !== undefined && [section, all].some((tally) => tally.isSummedUpBy(cells, label))) ||
      isMisplaced();
    if (isTotal) section = new Tally();
    else if (needsSums) for (const tally of [section, all]) tally.add(cells);
    return isTotal;
  });
}

function findHeadings(body: Body, { survey, frame }: LayoutHints) {
  const { records, rows, header } = body;
  const isLone = (record = -1) => loneCell(records[record] ?? []) >= 0;
  const lone = rows.filter((row) => isLone(row) && labelOf(records[row]!) !== '');
  const width = filledCells(records[header] ?? []).length;
  if (lone.length === 0 || width < 2) return { sections: [], notes: [] };
  const numbers = columnsOf(body, 'value');
  const start = records[header]!.findIndex((cell) => cell.trim() !== '');
  const merged = new Set(
    survey?.sheet.merges?.filter(({ left, right }) => right > left + 1).map(({ top }) => top),
  );
  const lastFull = rows.findLast((row) => !isLone(row)) ?? Infinity;
  const followsGap = (row: number) => isBlank(records[row - 1] ?? []);

  const leading = lone.filter(
    (row) => row < lastFull && loneCell(records[row]!) <= start && !isLone(row + 1),
  );
  const isPlain = (row: number) =>
    (numbers.includes(loneCell(records[row]!)) && !NOTE.test(labelOf(records[row]!))) ||
    DECORATED.test(labelOf(records[row]!)) ||
    (frame?.layout !== 'columns' && merged.has(placeInSheet(frame, row, 0).row));
  // A record may have nothing but its name yet. Headings show themselves by dividing the whole table.
  const divides =
    leading.length > 1 &&
    leading.length === lone.length &&
    width > 2 &&
    numbers.length > 0 &&
    leading.length * 3 <= rows.length &&
    (leading[0] === rows[0] || leading.every(followsGap));
  const closing = lone.filter((row) => row > lastFull);
  const isNote = (row: number) =>
    numbers.includes(loneCell(records[row]!)) || NOTE.test(labelOf(records[row]!));
  return {
    sections: divides ? leading : leading.filter(isPlain),
    notes: closing.length > 0 && followsGap(closing[0]!) && closing.some(isNote) ? closing : [],
  };
}

/** Whether rows in different sections start alike, so that only their headings tell them apart. */
function needHeadings({ records, rows }: Body, sections: number[], others: Set<number>): boolean {
  const headings = new Set(sections);
  const seen = new Map<string, number>();
  let section = -1;
  return rows.some((row) => {
    if (headings.has(row)) section = row;
    if (headings.has(row) || others.has(row)) return false;
    const cells = records[row]!;
    const key = `${filledCells(cells)[0]} ${labelOf(cells)}`;
    return (seen.get(key) ?? seen.set(key, section).get(key)) !== section;
  });
}

/** `headings` are those that stay among the rows, because the rows would be alike without them. */
export function findAsides(body: Body, hints: LayoutHints = {}): { asides: Aside[]; headings: number[] } {
  const { records, rows, header } = body;
  const { known, markOf } = hints;
  const names = records[header] ?? [];
  const isWide = filledCells(names).length > 1;
  const isRepeat = (cells: Cells) =>
    isWide && cells[0] === names[0] && names.every((name, at) => (cells[at] ?? '') === name);
  const wasAside = (row: number) => {
    const label = labelOf(records[row]!);
    return known!.asides.has(label) && (label !== '' || (row === rows.at(-1) && !records[row]![0]?.trim()));
  };
  const isKnownRow = (row: number) => markOf?.(row) === 'row' || known?.hasRow(records[row]!);
  const { sections, notes } = findHeadings(body, hints);
  const others = new Set([
    ...findTotals(body, hints),
    ...notes,
    ...rows.filter((row) => isRepeat(records[row]!)),
    ...(known?.asides.size ? rows.filter(wasAside) : []),
  ]);
  const keepsHeadings = sections.length > 0 && !known?.asides.size && needHeadings(body, sections, others);
  const found = [...new Set([...others, ...(keepsHeadings ? [] : sections)])].filter(
    (row) => !isKnownRow(row),
  );
  return {
    asides: found.sort((a, b) => a - b).map((record) => ({ record, label: labelOf(records[record]!) })),
    headings: keepsHeadings ? sections : [],
  };
}

/** The asides that a stored reading names. Rows may have come or gone above them in a file that was edited as text. */
export function storedAsides({ records, rows }: Body, notRows: NonNullable<PartChoices['notRows']>): Aside[] {
  const asides = notRows.map(([row, label]) => ({ record: row - 1, label }));
  if (asides.every(({ record, label }) => labelOf(records[record] ?? ['?']) === label)) return asides;
  const labels = new Set(asides.map(({ label }) => label));
  return rows
    .map((record) => ({ record, label: labelOf(records[record]!) }))
    .filter(({ label }) => labels.has(label));
}

// Finds the formulas in a workbook that somebody has written or edited. A formula does not count if Excel merely
// adjusted its references when rows or columns were inserted, deleted or moved.
import { matchColumns } from '../row-matching/match-columns';
import { sharedKey } from '../row-matching/compare';
import { matchRows } from '../row-matching/match-rows';
import { readRows } from '../project/pages';
import type { Snapshot } from '../project/snapshot';
import { fromIdRanges, type Source } from '../project/source';
import { cellKey, type Formula, type SheetRange } from '../sources/excel-formulas';

const REFERENCE = /\$?\b[A-Z]{1,3}\$?\d+\b(?!\()/g;

/** A source, and the snapshot that has its tables. */
export interface Workbook {
  snapshot: Snapshot;
  source: Source;
}

/** How a sheet's rows, or its columns, have moved between two states. */
class Movement {
  readonly #places: [before: number[], after: number[]];
  readonly #origins: Map<number, number>;
  /** For each state and place: how many of the rows or columns that both states have come before that place. */
  readonly #ranks: [before: number[], after: number[]];

  /** Takes the table's places in the sheet in both states, and the `origins` of their pairing. */
  constructor(before: number[] = [], after: number[] = [], origins: Int32Array = new Int32Array()) {
    this.#places = [before, after];
    this.#origins = new Map(
      after.flatMap((place, at) => (origins[at]! < 0 ? [] : [[place, before[origins[at]!]!]])),
    );
    const ranksOf = (places: number[], kept: Set<number>) => {
      let rank = 0;
      return Array.from({ length: (places.at(-1) ?? 0) + 2 }, (_, place) =>
        kept.has(place) ? rank++ : rank,
      );
    };
    this.#ranks = [
      ranksOf(before, new Set(this.#origins.values())),
      ranksOf(after, new Set(this.#origins.keys())),
    ];
  }

  /** The earlier place of a later one. Places outside the table move with the table's nearer end. */
  originOf(place: number): number | undefined {
    const [before, after] = this.#places;
    if (before.length === 0 || after.length === 0) return place;
    if (place < after[0]!) return place - after[0]! + before[0]!;
    if (place > after.at(-1)!) return place - after.at(-1)! + before.at(-1)!;
    return this.#origins.get(place);
  }

  /** A range is the same while it holds the same rows, leaving out those that were added or deleted. */
  isSameSpan(old: [number, number], now: [number, number]): boolean {
    if (old[0] === old[1] && now[0] === now[1]) return this.#isSameEnd(old[0], now[0], undefined);
    return this.#isSameEnd(old[0], now[0], 0) && this.#isSameEnd(old[1], now[1], 1);
  }

  #isSameEnd(old: number, now: number, past: 0 | 1 | undefined): boolean {
    if (this.originOf(now) === old) return true;
    const isInside = [old, now].map(
      (place, side) => place >= this.#places[side]![0]! && place <= this.#places[side]!.at(-1)!,
    );
    if (!isInside.includes(true)) return old === now;
    if (past === undefined) return false;
    const rankOf = (place: number, ranks: number[]) => ranks[Math.max(0, place + past)] ?? ranks.at(-1);
    return rankOf(old, this.#ranks[0]) === rankOf(now, this.#ranks[1]);
  }
}

/** A sheet's table as it was read, and the rows and columns of the sheet that it occupies. */
function sheetOf({ snapshot, source }: Workbook, part: string) {
  const head = snapshot
    .all('tables')
    .find((found) => found.source?.source === source.id && found.source.part === part);
  if (!head?.source?.sheet) return undefined;
  const { columnIds, sheet } = head.source;
  const columns = columnIds.map((id, at) => ({
    type: 'text' as const,
    description: '',
    ...head.columns.find((column) => column.id === id),
    id,
    name: sheet.labels.columns[at]?.name ?? `${at}`,
  }));
  return {
    table: { ...head, columns, rows: readRows(snapshot.objects, sheet.groups) },
    rows: fromIdRanges(sheet.records),
    columns: columns.map((_, at) => sheet.firstColumn + at),
  };
}

function movementsIn(before: Workbook, after: Workbook, part: string) {
  const [old, now] = [sheetOf(before, part), sheetOf(after, part)];
  if (!old || !now) return { rows: new Movement(), columns: new Movement() };
  const columns = matchColumns(old.table, now.table, 'unrelated');
  const shared = { columns: columns.pairs, key: sharedKey(old.table, now.table, columns.pairs) };
  const { pairing } = matchRows(old.table.rows, now.table.rows, shared, {
    relation: 'unrelated',
    mode: 'keysMayChange',
  });
  return {
    rows: new Movement(old.rows, now.rows, pairing.origins),
    columns: new Movement(old.columns, now.columns, columns.origins),
  };
}

const formulasOf = ({ snapshot, source }: Workbook) =>
  source.formulas ? snapshot.objects.get<Formula[]>(source.formulas) : [];

/** The formulas of `after` that `before` lacks, or has with other terms or pointing at other cells. */
export function writtenFormulas(before: Workbook | undefined, after: Workbook): Formula[] {
  if (before?.source.bytes === after.source.bytes) return [];
  if (!before?.source.formulas) return formulasOf(after);
  const earlier = new Map(formulasOf(before).map((old) => [cellKey(old.part, old.row, old.column), old]));
  const known = new Map<string, ReturnType<typeof movementsIn>>();
  const movements = (part: string) =>
    known.get(part) ?? known.set(part, movementsIn(before, after, part)).get(part)!;
  const isSameArea = (old: SheetRange, now: SheetRange) =>
    old.part === now.part &&
    movements(now.part).rows.isSameSpan([old.top, old.bottom], [now.top, now.bottom]) &&
    movements(now.part).columns.isSameSpan([old.left, old.right], [now.left, now.right]);

  return formulasOf(after).filter(({ part, row, column, text, reads }) => {
    const { rows, columns } = movements(part);
    const old = earlier.get(cellKey(part, rows.originOf(row) ?? -1, columns.originOf(column) ?? -1));
    if (!old) return true;
    // If some of a formula's inputs are unknown, as in another workbook, any change to its text counts as an edit.
    if (!old.reads || !reads || text.includes('[')) return old.text !== text;
    return (
      old.text.replace(REFERENCE, '@') !== text.replace(REFERENCE, '@') ||
      old.reads.length !== reads.length ||
      !reads.every((area, at) => isSameArea(old.reads![at]!, area))
    );
  });
}

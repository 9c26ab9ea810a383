// How the rows and columns of a workbook's tables have moved between two states of its file.
import type { SheetCell } from '../excel/cells';
import { readRows } from '../project/pages';
import type { Snapshot } from '../project/snapshot';
import type { Source } from '../project/source';
import { sharedKey } from '../row-matching/compare';
import { matchColumns } from '../row-matching/match-columns';
import { matchRows } from '../row-matching/match-rows';
import { Pairing } from '../row-matching/pairing';
import type { WorkbookFile } from '../sources/workbook-file';
import type { Table } from '../tables/table';
import { workbooksIn } from '../workbooks/open';
import { columnOverlap } from './match';

interface WorkbookTable {
  part: string;
  table: Table;
}

/** A workbook's file, and its tables with their rows and columns as the file has them. */
export interface Workbook {
  file: WorkbookFile;
  tables: WorkbookTable[];
}

/** Returns undefined for a source that has no formulas. */
export function storedWorkbook(snapshot: Snapshot, source: Source): Workbook | undefined {
  const tables = workbooksIn(snapshot)
    .get(source.id)
    ?.map((head) => {
      const { columnIds, sheet, part } = head.source!;
      const columns = columnIds.map((id, at) => ({
        type: 'text' as const,
        description: '',
        ...head.columns.find((column) => column.id === id),
        id,
        name: sheet!.labels.columns[at]?.name ?? `${at}`,
      }));
      return { part, table: { ...head, columns, rows: readRows(snapshot.objects, sheet!.groups) } };
    });
  return tables && { file: snapshot.objects.openWorkbook(source), tables };
}

/** How a sheet's rows, or its columns, have moved between two states. */
export class Movement {
  readonly #places: [before: number[], after: number[]];
  readonly #origins: Map<number, number>;
  /** For each state and place: how many of the rows or columns that both states have come before that place. */
  readonly #ranks: [before: number[], after: number[]];
  #kept?: number[];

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

  covers(place: number): boolean {
    return place >= this.#places[1][0]! && place <= this.#places[1].at(-1)!;
  }

  isBefore(place: number): boolean {
    return place > this.#places[1].at(-1)!;
  }

  /** The earlier places of the nearest rows or columns, on either side of a new one, that both states have. */
  originsAround(place: number): number[] {
    this.#kept ??= [...this.#origins.values()];
    const rank = this.#ranks[1][place] ?? 0;
    return this.#kept.slice(Math.max(0, rank - 1), rank + 1);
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

/** A table's rows and columns by where its first column and its first row lie in the sheet. */
function placesOf({ file }: Workbook, { part, table }: WorkbookTable) {
  const records = table.rows.map((_, at) => file.placeOf(part, at, 0));
  const fields = table.columns.map((_, at) => file.placeOf(part, 0, at));
  // Loose cells that were gathered into a table form no rows and columns.
  if (!records[0] || fields.includes(undefined)) return undefined;
  return { table, records: records as SheetCell[], fields: fields as SheetCell[] };
}

export interface TableMovement {
  sheet: string;
  formerSheet: string;
  rows: Movement;
  columns: Movement;
  /** The direction in which its records follow each other. */
  axis: 'row' | 'column';
  /** Whether records were added, deleted or moved. */
  isRearranged: boolean;
  renamedColumns: [from: string, to: string][];
}

/** How each table that both states have has moved. */
export function movementsBetween(before: Workbook, after: Workbook): TableMovement[] {
  const { pairs } = new Pairing(before.tables, after.tables)
    .by(({ part }) => part)
    .bySimilarity((one, other) => columnOverlap(one.table, other.table), 0.5);
  return pairs.flatMap(([earlier, later]) => {
    const [old, now] = [placesOf(before, earlier), placesOf(after, later)];
    if (!old || !now) return [];
    const columns = matchColumns(old.table, now.table, 'unrelated');
    const shared = { columns: columns.pairs, key: sharedKey(old.table, now.table, columns.pairs) };
    const { pairing } = matchRows(old.table.rows, now.table.rows, shared, {
      relation: 'unrelated',
      mode: 'keysMayChange',
    });
    const origins = { records: pairing.origins, fields: columns.origins };
    const along = (list: 'records' | 'fields', axis: 'row' | 'column') =>
      new Movement(
        old[list].map((cell) => cell[axis]),
        now[list].map((cell) => cell[axis]),
        origins[list],
      );
    const liesOnItsSide = now.fields.at(-1)!.row > now.fields[0]!.row;
    return {
      sheet: now.records[0]!.sheet,
      formerSheet: old.records[0]!.sheet,
      axis: liesOnItsSide ? 'column' : 'row',
      isRearranged:
        old.records.length !== now.records.length || origins.records.some((from, to) => from !== to),
      renamedColumns: columns.pairs.flatMap(([from, to]): [string, string][] =>
        from.name === to.name ? [] : [[from.name, to.name]],
      ),
      rows: along(liesOnItsSide ? 'fields' : 'records', 'row'),
      columns: along(liesOnItsSide ? 'records' : 'fields', 'column'),
    };
  });
}

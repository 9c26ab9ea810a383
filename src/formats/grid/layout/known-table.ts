// When a project reads a file again, it keeps the earlier layout if its own rows are still found where expected.
import { choicesFor, type PartChoices } from '../../../core/sources/choices';
import { textOf } from '../../../core/tables/table';
import type { KnownFile } from '../../common/format';
import type { Head } from './detect-layout';
import { filledCells, isBlank, isTypeRow, looksLikeComment, type Cells } from './row-kinds';

/** The file's first data row is compared with this many of the table's rows, as rows may have been added or moved. */
const LEADING_ROWS = 50;
/** The header is searched for this many rows further down, in case titles were added above it. */
const NEW_TITLES = 20;

export interface KnownTable extends Pick<Head, 'header' | 'data'> {
  comment: string;
  nameRows?: number;
  names: Cells;
  descriptions: Cells;
  leadingRows: Cells[];
  /** The trimmed first cells of rows that look like comments but are data. */
  notComments: Set<string>;
  /** The labels of its totals and other rows that are no records. */
  asides: Set<string>;
  /** Whether one of its records starts as this row does. */
  hasRow(cells: Cells): boolean;
}

/** Whether the choices settle the whole layout, as those that a project has stored do. */
export const hasStoredLayout = ({ headerRow, dataRow, comment }: PartChoices): boolean =>
  ![headerRow, dataRow, comment].includes(undefined);

/** `start` is where the table's region started in its sheet. */
export function knownTable(known: KnownFile | undefined, part: string, start = 0): KnownTable | undefined {
  const table = known?.tables.get(part);
  const {
    headerRow,
    dataRow,
    comment = '',
    notComments = [],
    notRows = [],
    nameRows,
  } = choicesFor(known?.reading ?? {}, part);
  if (!table?.columns[0] || headerRow === undefined || dataRow === undefined) return undefined;
  const { columns, rows } = table;
  const firstCells = rows.map((row) => textOf(row, columns[0]!).trim());
  const startOf = (cells: Cells) => filledCells(cells)[0];
  let starts: Set<string | undefined> | undefined;
  return {
    header: headerRow === 0 ? -1 : Math.max(0, headerRow - 1 - start),
    data: Math.max(0, dataRow - 1 - start),
    asides: new Set(notRows.map(([, label]) => label)),
    hasRow(cells) {
      starts ??= new Set(rows.map((row) => startOf(columns.map((column) => textOf(row, column)))));
      return starts.has(startOf(cells));
    },
    comment,
    nameRows,
    names: columns.map(({ name }) => name),
    descriptions: columns.map(({ description }) => description),
    leadingRows: rows.slice(0, LEADING_ROWS).map((row) => columns.map((column) => textOf(row, column))),
    notComments: new Set([...notComments, ...firstCells.filter(looksLikeComment)]),
  };
}

/** The share of a record's texts that are among the known ones, in whatever order. */
function similarity(record: Cells = [], known: Cells): number {
  const [texts, others] = [filledCells(record), new Set(filledCells(known))];
  return texts.filter((text) => others.has(text)).length / Math.max(1, texts.length);
}

/** Returns the earlier header and data positions, or null if they no longer fit. `detected` is a fresh guess. */
export function knownHead(records: readonly Cells[], known: KnownTable, detected: Head): Head | null {
  const isHeader = (cells?: Cells) => similarity(cells, known.names) >= 0.5;
  const hasMoved = known.header >= 0 && !isHeader(records[known.header]);
  const header = hasMoved ? records.slice(0, known.header + NEW_TITLES).findIndex(isHeader) : known.header;
  if (hasMoved && header < 0) return null;
  let data = known.data + header - known.header;

  const asRow = (cells: Cells) => Math.max(0, ...known.leadingRows.map((row) => similarity(cells, row)));
  const describes = (cells: Cells) => similarity(cells, known.descriptions) >= Math.max(0.5, asRow(cells));
  // Somebody may have put a row of data where the descriptions were.
  const doubtful = detected.header === header ? records.slice(detected.data, data) : [];
  if (!doubtful.every((cells) => isBlank(cells) || isTypeRow(cells) || describes(cells))) return null;
  // An export may have added a row of descriptions.
  const next = records[data];
  if (header >= 0 && next && describes(next) && similarity(next, known.descriptions) > asRow(next)) data++;

  const isNote = (cells: Cells) => {
    const [first] = filledCells(cells);
    return first === undefined || (looksLikeComment(first) && asRow(cells) < 0.5);
  };
  const first = records.find((cells, index) => index >= data && !isNote(cells));
  return !first || asRow(first) >= 0.5 ? { header, data, sure: true } : null;
}

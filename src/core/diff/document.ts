// Exports a diff as a document, or as a sheet with a line for each change.
import type { Block, Cell, Document, TableBlock } from '../documents/document';
import type { Translator } from '../i18n/translator';
import type { Table } from '../tables/table';
import {
  numberOf,
  type CellChange,
  type Changes,
  type ColumnChange,
  type RowChange,
  type TableChanges,
} from './changes';
import { describeBulk, describeCounts, describeDifference, describeFact } from './describe';
import { byFamily, describeLevel, describeRow, SEPARATOR } from './nesting';

/** Longer texts are cut, to stay well within what a workbook's cell can hold. */
const MAX_SHEET_TEXT = 30_000;

export interface CellLine extends Pick<CellChange, 'numbers'> {
  /** `filled` is a cell of a new column, in a row that is not new. */
  kind: 'changed' | 'respelled' | 'filled';
  key: string;
  /** In a child table: the row's name from its topmost table down. */
  place?: string;
  column: string;
  before: string;
  after: string;
}

export function cellLines(table: TableChanges): CellLine[] {
  const { columns, rows, nesting } = table;
  const newColumns = columns.flatMap(({ state }, at) => (state === 'added' ? at : []));
  return rows.flatMap((row) => {
    const { key, cells, before, after } = row;
    if (!before || !after) return [];
    const line = (kind: CellLine['kind'], at: number): CellLine => ({
      kind,
      key,
      place: nesting && describeRow(table, row),
      column: columns[at]!.name,
      before: before.texts[at]!,
      after: after.texts[at]!,
    });
    return [
      ...cells.map(({ column, isRespelled, numbers }) => ({
        ...line(isRespelled ? 'respelled' : 'changed', column),
        numbers,
      })),
      ...newColumns.filter((at) => after.texts[at] !== '').map((at) => line('filled', at)),
    ];
  });
}

const summaryOf = ({ bulk, facts }: TableChanges, words: Translator) => [
  ...bulk.map((line) => describeBulk(line, words)),
  ...facts.map((fact) => describeFact(fact, words)),
];

const listOf = (items: string[]): Block[] => (items.length > 0 ? [{ kind: 'list', items }] : []);

const movedFrom = ({ before }: RowChange, { t }: Translator) =>
  t('rowState.moved', { from: numberOf(before!) });

function cellTable(root: string, lines: CellLine[], words: Translator): TableBlock {
  const { t } = words;
  const isNested = lines.some(({ place }) => place);
  const isNumeric = lines.every(({ numbers }) => numbers);
  const columns = [
    ...(isNested ? (['place'] as const) : (['row', 'column'] as const)).map((key) => ({
      name: t(`diffDocument.${key}`),
    })),
    { name: t('diff.before'), isNumeric },
    { name: t('diff.after'), isNumeric },
    ...(lines.some(({ numbers }) => numbers) ? [{ name: t('diff.difference'), isNumeric: true }] : []),
  ];
  const cellsOf = ({ key, place, column, before, after, numbers }: CellLine): Cell[] => [
    ...(isNested
      ? [[place ?? root + SEPARATOR + key.replace(/^#(?=\d+$)/, ''), column].join(SEPARATOR)]
      : [key, column]),
    before && { text: before, tone: 'removed' },
    after && { text: after, tone: 'added' },
    numbers ? describeDifference(numbers, words) : '',
  ];
  return { kind: 'table', columns, rows: lines.map((line) => cellsOf(line).slice(0, columns.length)) };
}

/** Whether a column says more than the name of a child row does. */
const isBesidePath = ({ nesting }: TableChanges, { isKey, isPlace }: ColumnChange) =>
  !nesting || !(isKey || isPlace);

const rowHeading = ({ nesting }: TableChanges, { t }: Translator) => ({
  name: t(nesting ? 'diffDocument.place' : 'diffDocument.row'),
});

/** Lists the added or the removed rows whole, under the columns that their side has. */
function rowTable(table: TableChanges, state: 'added' | 'removed', words: Translator): TableBlock {
  const { columns, rows, nesting } = table;
  const shown = columns.flatMap((column, at) =>
    (column.state === 'same' || column.state === state) && isBesidePath(table, column) ? at : [],
  );
  const listed = rows.filter((row) => row.state === state);
  const needsName = nesting || listed.some(({ key }) => /^#\d+$/.test(key));
  return {
    kind: 'table',
    columns: [...(needsName ? [rowHeading(table, words)] : []), ...shown.map((at) => columns[at]!)],
    rows: listed.map((row) => [
      ...(needsName ? [describeRow(table, row)] : []),
      ...shown.map((at) => ({ text: (row.after ?? row.before)!.texts[at]!, tone: state })),
    ]),
  };
}

const moveTable = (table: TableChanges, words: Translator): TableBlock => ({
  kind: 'table',
  columns: [
    rowHeading(table, words),
    { name: words.t('diffDocument.from'), isNumeric: true },
    { name: words.t('diffDocument.to'), isNumeric: true },
  ],
  rows: table.rows
    .filter(({ isMoved }) => isMoved)
    .map((row) => [describeRow(table, row), `${numberOf(row.before!)}`, `${numberOf(row.after!)}`]),
});

/** `family` is a table and those below it, or as many of them as have changed. */
function byKindOfChange(root: string, family: TableChanges[], words: Translator): Block[] {
  const lines = Map.groupBy(family.flatMap(cellLines), ({ kind }) => kind);
  const cells = (kind: CellLine['kind']) => [cellTable(root, lines.get(kind) ?? [], words)];
  const sections = [
    ['changed', cells('changed')],
    ['filled', cells('filled')],
    ['added', family.map((table) => rowTable(table, 'added', words))],
    ['removed', family.map((table) => rowTable(table, 'removed', words))],
    ['moved', family.map((table) => moveTable(table, words))],
    ['respelled', cells('respelled')],
  ] as const;
  return sections.flatMap(([kind, all]): Block[] => {
    const blocks = all.filter(({ rows }) => rows.length > 0);
    return blocks.length > 0
      ? [{ kind: 'heading', level: 3, text: words.t(`diffDocument.${kind}`) }, ...blocks]
      : [];
  });
}

/** Shows the whole table, with each change in its cell. */
function inPlace({ columns, rows }: TableChanges, words: Translator): TableBlock {
  const { t } = words;
  const cellOf = ({ state, before, after, cells }: RowChange, at: number): Cell => {
    const tone = [state, columns[at]!.state].find((own) => own === 'added' || own === 'removed');
    const [old, now] = [before?.texts[at], after?.texts[at]];
    if (tone) return { text: now || old || '', tone };
    const change = cells.find(({ column }) => column === at);
    if (!change) return now!;
    const difference = change.numbers ? `, ${describeDifference(change.numbers, words)}` : '';
    return { text: `${old || t('diff.empty')} → ${now || t('diff.empty')}${difference}`, tone: 'changed' };
  };
  const stateOf = (row: RowChange) =>
    [row.state !== 'same' && t(`rowState.${row.state}`), row.isMoved && movedFrom(row, words)]
      .filter(Boolean)
      .join(', ');
  return {
    kind: 'table',
    columns: [{ name: t('diffDocument.change') }, ...columns],
    rows: rows.map((row) => [stateOf(row), ...columns.map((_, at) => cellOf(row, at))]),
  };
}

/** `unchanged` says that the diff lists every row, so that each table can be shown whole. */
export function diffBlocks(
  { tables, settings }: Pick<Changes, 'tables' | 'settings'>,
  words: Translator,
  unchanged = false,
): Block[] {
  const { t } = words;
  const blocks = byFamily(tables).flatMap(([root, family]): Block[] => {
    const within = ({ nesting }: TableChanges, text: string) =>
      nesting ? `${describeLevel(nesting)}: ${text}` : text;
    const counts = family.flatMap((table) => {
      const text = describeCounts(table, words);
      return text ? within(table, text) : [];
    });
    return [
      { kind: 'heading', level: 2, text: root },
      ...counts.map((text) => ({ kind: 'paragraph' as const, text })),
      ...listOf(family.flatMap((table) => summaryOf(table, words).map((text) => within(table, text)))),
      ...(unchanged ? family.map((table) => inPlace(table, words)) : byKindOfChange(root, family, words)),
    ];
  });
  if (settings.length > 0)
    blocks.push(
      { kind: 'heading', level: 2, text: t('diff.settings') },
      ...listOf(settings.map((fact) => describeFact(fact, words))),
    );
  return blocks.length > 0 ? blocks : [{ kind: 'paragraph', text: t('diff.nothing') }];
}

export const diffDocument = (
  changes: Changes,
  sides: [before: string, after: string],
  words: Translator,
  unchanged = false,
): Document => ({
  title: words.t('diffDocument.title'),
  language: words.language,
  blocks: [{ kind: 'paragraph', text: sides.join(' → ') }, ...diffBlocks(changes, words, unchanged)],
});

function sheetLines(table: TableChanges, words: Translator): string[][] {
  const { t } = words;
  const spell = (texts: string[] = []) =>
    texts
      .flatMap((text, at) =>
        text && !table.columns[at]!.isPlace ? `${table.columns[at]!.name}: ${text}` : [],
      )
      .join(', ');
  const figures = ([before, after]: [number, number]) =>
    [after - before, ((after - before) / Math.abs(before)) * 100].map((figure, at) =>
      Number.isFinite(figure) ? String(Number(figure.toPrecision(at === 0 ? 12 : 4))) : '',
    );
  const states = { changed: 'changed', respelled: 'respelled', filled: 'added' } as const;
  const isWhole = table.state === 'added' || table.state === 'removed';
  return [
    ...(isWhole ? [describeCounts(table, words)] : summaryOf(table, words)).map((text) => ['', '', text]),
    ...cellLines(table).map(({ kind, key, place, column, before, after, numbers }) => [
      place ?? key,
      column,
      t(`rowState.${states[kind]}`),
      before,
      after,
      ...(numbers ? figures(numbers) : []),
    ]),
    ...table.rows.flatMap((row) => {
      const [{ state, before, after }, key] = [row, describeRow(table, row)];
      if (row.isMoved) return [[key, '', movedFrom(row, words)]];
      return before && after
        ? []
        : [[key, '', t(`rowState.${state}`), spell(before?.texts), spell(after?.texts)]];
    }),
  ].map((cells) => [table.name, ...cells]);
}

/** Only the difference and the percentage are columns of numbers, so that the cells keep their exact spelling. */
export function diffSheet({ tables, settings }: Changes, words: Translator): Table {
  const { t } = words;
  const texts = [
    'diffDocument.table',
    'diffDocument.row',
    'diffDocument.column',
    'diffDocument.change',
    'diff.before',
    'diff.after',
  ] as const;
  const lines = [
    ...tables.flatMap((table) => sheetLines(table, words)),
    ...settings.map((fact) => ['', '', '', describeFact(fact, words)]),
  ];
  const fit = (text: string) =>
    text.length > MAX_SHEET_TEXT ? `${text.slice(0, MAX_SHEET_TEXT).toWellFormed()}…` : text;
  return {
    id: 0,
    name: t('diffDocument.title'),
    key: [],
    columns: ([...texts, 'diff.difference', 'diffDocument.percent'] as const).map((key, id) => ({
      id,
      name: t(key),
      description: '',
      type: id < texts.length ? 'text' : 'decimal',
    })),
    rows: lines.map((cells, at) => ({ id: at + 1, cells: cells.map(fit) })),
  };
}

// Exports a diff as a document, or as a sheet with a line for each change.
import type { Block, Cell, Document, TableBlock } from '../documents/document';
import type { Translator } from '../i18n/translator';
import type { Table } from '../tables/table';
import type { CellChange, Changes, RowChange, TableChanges } from './changes';
import { describeBulk, describeCounts, describeDifference, describeFact } from './describe';

/** Longer texts are cut, to stay well within what a workbook's cell can hold. */
const MAX_SHEET_TEXT = 30_000;

export interface CellLine extends Pick<CellChange, 'numbers'> {
  /** `filled` is a cell of a new column, in a row that is not new. */
  kind: 'changed' | 'respelled' | 'filled';
  key: string;
  column: string;
  before: string;
  after: string;
}

export function cellLines({ columns, rows }: TableChanges): CellLine[] {
  const newColumns = columns.flatMap(({ state }, at) => (state === 'added' ? at : []));
  return rows.flatMap(({ key, cells, before, after }) => {
    if (!before || !after) return [];
    const line = (kind: CellLine['kind'], at: number): CellLine => ({
      kind,
      key,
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
  t('rowState.moved', { from: before!.index + 1 });

function cellTable(lines: CellLine[], words: Translator): TableBlock {
  const { t } = words;
  const isNumeric = lines.every(({ numbers }) => numbers);
  const columns = [
    { name: t('diffDocument.row') },
    { name: t('diffDocument.column') },
    { name: t('diff.before'), isNumeric },
    { name: t('diff.after'), isNumeric },
    ...(lines.some(({ numbers }) => numbers) ? [{ name: t('diff.difference'), isNumeric: true }] : []),
  ];
  const cellsOf = ({ key, column, before, after, numbers }: CellLine): Cell[] => [
    key,
    column,
    before && { text: before, tone: 'removed' },
    after && { text: after, tone: 'added' },
    numbers ? describeDifference(numbers, words) : '',
  ];
  return { kind: 'table', columns, rows: lines.map((line) => cellsOf(line).slice(0, columns.length)) };
}

/** Lists the added or the removed rows whole, under the columns that their side has. */
function rowTable(
  { columns, rows }: TableChanges,
  state: 'added' | 'removed',
  { t }: Translator,
): TableBlock {
  const shown = columns.flatMap((column, at) =>
    column.state === 'same' || column.state === state ? at : [],
  );
  const listed = rows.filter((row) => row.state === state);
  const needsName = listed.some(({ key }) => /^#\d+$/.test(key));
  return {
    kind: 'table',
    columns: [...(needsName ? [{ name: t('diffDocument.row') }] : []), ...shown.map((at) => columns[at]!)],
    rows: listed.map(({ key, before, after }) => [
      ...(needsName ? [key] : []),
      ...shown.map((at) => ({ text: (after ?? before)!.texts[at]!, tone: state })),
    ]),
  };
}

const moveTable = ({ rows }: TableChanges, { t }: Translator): TableBlock => ({
  kind: 'table',
  columns: [
    { name: t('diffDocument.row') },
    { name: t('diffDocument.from'), isNumeric: true },
    { name: t('diffDocument.to'), isNumeric: true },
  ],
  rows: rows
    .filter(({ isMoved }) => isMoved)
    .map(({ key, before, after }) => [key, `${before!.index + 1}`, `${after!.index + 1}`]),
});

function byKindOfChange(table: TableChanges, words: Translator): Block[] {
  const lines = Map.groupBy(cellLines(table), ({ kind }) => kind);
  const cells = (kind: CellLine['kind']) => cellTable(lines.get(kind) ?? [], words);
  const sections = [
    ['changed', cells('changed')],
    ['filled', cells('filled')],
    ['added', rowTable(table, 'added', words)],
    ['removed', rowTable(table, 'removed', words)],
    ['moved', moveTable(table, words)],
    ['respelled', cells('respelled')],
  ] as const;
  return sections.flatMap(([kind, block]): Block[] =>
    block.rows.length > 0
      ? [{ kind: 'heading', level: 3, text: words.t(`diffDocument.${kind}`) }, block]
      : [],
  );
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
  const blocks = tables.flatMap((table): Block[] => {
    const counts = describeCounts(table, words);
    return [
      { kind: 'heading', level: 2, text: table.name },
      ...(counts ? [{ kind: 'paragraph' as const, text: counts }] : []),
      ...listOf(summaryOf(table, words)),
      ...(unchanged ? [inPlace(table, words)] : byKindOfChange(table, words)),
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
    texts.flatMap((text, at) => (text ? `${table.columns[at]!.name}: ${text}` : [])).join(', ');
  const figures = ([before, after]: [number, number]) =>
    [after - before, ((after - before) / Math.abs(before)) * 100].map((figure, at) =>
      Number.isFinite(figure) ? String(Number(figure.toPrecision(at === 0 ? 12 : 4))) : '',
    );
  const states = { changed: 'changed', respelled: 'respelled', filled: 'added' } as const;
  const isWhole = table.state === 'added' || table.state === 'removed';
  return [
    ...(isWhole ? [describeCounts(table, words)] : summaryOf(table, words)).map((text) => ['', '', text]),
    ...cellLines(table).map(({ kind, key, column, before, after, numbers }) => [
      key,
      column,
      t(`rowState.${states[kind]}`),
      before,
      after,
      ...(numbers ? figures(numbers) : []),
    ]),
    ...table.rows.flatMap((row) => {
      const { key, state, before, after } = row;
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

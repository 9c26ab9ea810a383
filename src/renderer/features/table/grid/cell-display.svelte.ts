// Works out how each cell is drawn: its text, classes, tooltip and heat colour.
import { isNumberSetting } from '../../../../core/edits/adjust';
import { errorIn } from '../../../../core/formulas/results';
import { explain } from '../../../../core/i18n/explain';
import { ancestorColumns } from '../../../../core/tables/family';
import type { Column, Row } from '../../../../core/tables/table';
import { parseCell, isMeantInWorkbook } from '../../../../core/tables/values';
import { keysIn } from '../../../../core/usages/usages';
import { api } from '../../../backend/api';
import { app } from '../../../state/app.svelte';
import { liveQuery } from '../../../state/live-query.svelte';
import { unsaved } from '../../../state/unsaved.svelte';
import { t, words } from '../../../state/words.svelte';
import { findings } from '../../problems/findings.svelte';
import type { TableEditor } from '../state/editor.svelte';
import { isNumbered, namesCells } from '../state/headings';

const MARK_SIGNS = { confirmed: '✓', estimated: '≈', recheck: '?', illustrative: '*' };
const LONG_TEXT = 24;

/** A workbook's result is rounded only if it has more digits than anyone would have typed. */
const LONG_FRACTION = /^-?\d+[.,]\d{5,}$/;

/** Rounds a result for display. The cell keeps all of its digits. */
const shorten = (value: number) =>
  Number.isInteger(value) ? String(value) : Math.abs(value) < 0.1 ? value.toPrecision(2) : value.toFixed(2);

/** `visible` returns the rows on screen, which are the only ones that details are fetched for. */
export function createCellDisplay(editor: TableEditor, visible: () => Row[]) {
  const { id: table, layout, rows } = editor;
  const snapshot = $derived(app.project?.snapshot);

  const excel = liveQuery(() => {
    void snapshot;
    if (!editor.table.hasFormulas) return false;
    const [ids, current] = [visible().map(({ id }) => id), editor.cell?.row];
    const request = { table, rows: current === undefined || ids.includes(current) ? ids : [...ids, current] };
    return () => api.computedCells(request);
  });
  const computed = $derived(
    Object.fromEntries((excel.answer?.cells ?? []).map((cell) => [`${cell.row} ${cell.column}`, cell])),
  );

  const heat = liveQuery(() => {
    void editor.table.revision;
    const columns = layout.heat.filter((id) => editor.table.columns.some((column) => column.id === id));
    const rangeOf = async (id: number) =>
      [id, (await api.summarise({ table, areas: [{ rows: {}, columns: [id] }] })).figures] as const;
    return columns.length > 0 && (async () => Object.fromEntries(await Promise.all(columns.map(rangeOf))));
  });

  const names = liveQuery(() => {
    void snapshot;
    const pointers = editor.table.columns.filter(({ references }) => references);
    const requests = pointers.map((column) => ({
      table: column.references!,
      keys: visible().flatMap((row) => keysIn(rows.text(row, column), column)),
    }));
    const namesIn = async (request: (typeof requests)[number]) =>
      (await api.rowChoices(request).catch(() => null))?.choices.map(
        ({ text, label }) => [`${request.table}\n${text}`, label] as const,
      ) ?? [];
    return (
      requests.length > 0 &&
      (async () => Object.fromEntries((await Promise.all(requests.map(namesIn))).flat()))
    );
  });

  const ancestors = $derived(ancestorColumns(editor.table).map(({ id }) => id));
  const ancestorLabels = liveQuery(() => {
    void snapshot;
    if (layout.namedAncestors.length === 0) return false;
    const request = { table, rows: visible().map(({ id }) => id) };
    return async () =>
      Object.fromEntries((await api.labelAncestors(request)).map(({ row, labels }) => [row, labels]));
  });

  /** The names of the rows that a cell points to, unless they only repeat its text, or where a loose cell is now. */
  function labelOf(row: Row, column: Column, text: string): string {
    const address = namesCells(editor.table, column) && editor.table.movedCells![text];
    if (address) return t('table.nowAt', { address });
    const label = column.references
      ? keysIn(text, column)
          .flatMap((key) => names.answer?.[`${column.references}\n${key}`] || [])
          .join(', ')
      : column.role === 'ancestor' && ancestorLabels.answer?.[row.id]?.[ancestors.indexOf(column.id)];
    return label && label !== text ? label : '';
  }

  const since = $derived(app.project?.baseline.snapshot ?? '');
  const marks = liveQuery(() => {
    void editor.table.revision;
    if (!unsaved.has(table)) return false;
    const request = { since, table, rows: visible().map(({ id }) => id) };
    return async () => Object.fromEntries((await api.markChanges(request)).map((mark) => [mark.row, mark]));
  });

  /** Returns the cell's text in the last version if it has changed, null if its row is new, and otherwise undefined. */
  function earlierText(row: Row, { name }: Column): string | null | undefined {
    const mark = marks.answer?.[row.id];
    return mark?.isNew ? null : mark?.earlier.find(({ column }) => column === name)?.text;
  }

  function displayOf(row: Row, column: Column) {
    const text = rows.text(row, column);
    const cell = parseCell(text, column);
    const value = cell.state === 'value' && typeof cell.value === 'number' ? cell.value : undefined;
    const tag = row.tags?.[column.id];
    const formula = computed[`${row.id} ${column.id}`];
    const severity = findings.at(table, row.id, column.id)?.[0]?.severity;
    const isInvalid =
      (cell.state === 'invalid' &&
        !(editor.table.hasFormulas && isMeantInWorkbook(text, Boolean(tag?.calculated)))) ||
      (column.formula !== undefined && errorIn(text) !== undefined);
    const range = heat.answer?.[column.id];
    const quantity = range ? editor.quantityIn(column, text) : undefined;
    const heated = quantity?.max === undefined ? quantity?.value : undefined;
    const isChanged = earlierText(row, column) !== undefined;
    const classes = [
      isChanged && 'unsaved',
      isInvalid ? 'invalid' : cell.state === 'tbd' ? 'tbd' : severity,
      (editor.hasNumbers(column) || isNumberSetting(column, text)) && 'number',
      tag?.override ? 'override' : column.formula !== undefined && 'result',
      tag?.inherited !== undefined && 'inherited',
      isNumbered(column) && 'numbered',
      column.role === 'ancestor' && 'ancestor',
      tag?.note && 'noted',
      !tag?.override && (formula || tag?.calculated) && 'computed',
      formula?.stale && 'stale',
    ];
    const isLongResult = tag?.calculated && LONG_FRACTION.test(text);
    const rounded = isLongResult ? Number(text.replace(',', '.')) : column.helper ? value : undefined;
    return {
      text: rounded === undefined ? text.slice(0, 200) : shorten(rounded),
      label: labelOf(row, column, text),
      classes: classes.filter(Boolean).join(' '),
      isInvalid: isInvalid || severity === 'error',
      tooltip:
        isChanged || tag || formula || severity || column.helper || text.length > LONG_TEXT
          ? tooltip(row, column)
          : undefined,
      sign: tag?.mark && MARK_SIGNS[tag.mark],
      heat: range && heated !== undefined ? (heated - range.min) / (range.max - range.min || 1) : undefined,
    };
  }

  function tooltip(row: Row, column: Column): string {
    const [text, tag, formula] = [
      rows.text(row, column),
      row.tags?.[column.id],
      computed[`${row.id} ${column.id}`],
    ];
    const earlier = earlierText(row, column);
    const lines = [
      (text.length > LONG_TEXT || column.helper || LONG_FRACTION.test(text)) && text.slice(0, 2000),
      ...(findings.at(table, row.id, column.id) ?? []).map(({ problem }) => explain(problem, words)),
      earlier === null
        ? t('versions.newRow')
        : earlier !== undefined && t('versions.was', { text: earlier.slice(0, 200) || t('diff.empty') }),
      tag?.override &&
        t('table.overrides', { formula: column.formula ?? (formula ? `=${formula.formula}` : '') }),
      tag?.inherited && t('table.inheritedHelp', { name: tag.inherited }),
      formula && !tag?.override && t('table.formula', { formula: formula.formula }),
      formula?.stale && explain(formula.stale, words),
      tag?.mark && t(`mark.${tag.mark}`),
      tag?.note,
    ];
    return lines.filter(Boolean).join('\n');
  }

  return {
    of: displayOf,
    excelFormulaAt: (row: number, column: number) => computed[`${row} ${column}`]?.formula,
    whyStale: (row: number, column: number) => computed[`${row} ${column}`]?.stale,
    get headings() {
      return excel.answer?.headings ?? [];
    },
    get staleCount() {
      return excel.answer?.staleCount ?? 0;
    },
  };
}

export type CellDisplay = ReturnType<typeof createCellDisplay>;

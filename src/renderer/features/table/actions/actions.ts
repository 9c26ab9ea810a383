// The actions on a table, which its menus, its keyboard shortcuts and the command palette all share.
import { MARKS, TABLE_LOCKS } from '../../../../core/tables/table';
import type { en } from '../../../../locales/en';
import { api } from '../../../backend/api';
import { defineActions, type Action } from '../../../kit/action-set';
import { tryEdit } from '../../../kit/edits';
import { isSetPath } from '../../../kit/paths';
import { app } from '../../../state/app.svelte';
import type { MenuItem } from '../../../state/commands';
import { showDialog } from '../../../state/dialogs.svelte';
import { siblingsOf } from '../../../state/table-tree';
import { t } from '../../../state/words.svelte';
import { exportTables } from '../../export/actions';
import { changeReading } from '../../import/actions';
import RuleForm from '../../problems/RuleForm.svelte';
import { newStudy } from '../../studies/actions';
import SeekForm from '../../targets/SeekForm.svelte';
import { timelineItems } from '../../timeline/setup/open';
import AdjustForm from '../forms/AdjustForm.svelte';
import ColumnForm from '../forms/ColumnForm.svelte';
import FilterForm from '../forms/FilterForm.svelte';
import NoteForm from '../forms/NoteForm.svelte';
import TableForm from '../forms/TableForm.svelte';
import type { TableEditor } from '../state/editor.svelte';
import { clearCells, copyCells, fillFromEdge, pasteFromMenu } from './cell-edits';
import { selectedCells } from './selected-cells';
import {
  addRows,
  deleteColumns,
  deleteRows,
  duplicateColumn,
  duplicateRows,
  duplicateTable,
  goToReferenced,
  lockColumns,
  moveColumns,
  moveRows,
} from './structure-edits';
import { studyCells } from './study-cells';

const hasCell = ({ cell, rows, selection }: TableEditor) =>
  cell ?? (rows.queue.isBusy && selection.cursor.row < rows.count);
const ids = (editor: TableEditor) => editor.selectedColumns.map(({ id }) => id);
const numericIds = (editor: TableEditor) =>
  editor.selectedColumns.filter(editor.hasNumbers).map(({ id }) => id);
const isHeated = (editor: TableEditor) => ids(editor).some((id) => editor.layout.heat.includes(id));
const isLocked = ({ selectedColumns }: TableEditor) => selectedColumns.some(({ locked }) => locked);

const sortBy = (descending: boolean): Action<TableEditor> => ({
  // An earlier sort breaks the ties, as sorting twice does in Excel.
  run: ({ rows, column }) =>
    rows.setView({
      sort: [
        { column: column!.id, descending },
        ...rows.view.sort.filter((old) => old.column !== column!.id),
      ],
    }),
});

/** The table above or below this one in the sidebar, which it can change places with. */
function neighbourOf({ table }: TableEditor, by: number) {
  const siblings = siblingsOf(app.project!.tables, table);
  return siblings[siblings.findIndex(({ id }) => id === table.id) + by];
}

const moveTable = (by: number): Action<TableEditor> => ({
  run: (editor) =>
    api.moveTable({ table: editor.id, to: app.project!.tables.indexOf(neighbourOf(editor, by)!) }),
  can: (editor) => neighbourOf(editor, by),
});

const ACTIONS = {
  cut: { run: (editor) => copyCells(editor, { cuts: true }), keys: 'Ctrl+X', isNative: true, can: hasCell },
  copy: { run: (editor) => copyCells(editor), keys: 'Ctrl+C', isNative: true, can: hasCell },
  paste: { run: pasteFromMenu, keys: 'Ctrl+V', isNative: true },
  clear: { run: (editor) => clearCells(editor), keys: 'Delete', can: hasCell },
  fillDown: { run: (editor) => fillFromEdge(editor, 'top'), keys: 'Ctrl+D', can: hasCell },
  fillRight: { run: (editor) => fillFromEdge(editor, 'left'), keys: 'Ctrl+R', can: hasCell },
  adjust: { run: (editor) => showDialog(AdjustForm, { editor }), can: hasCell },
  note: { run: (editor) => showDialog(NoteForm, { editor }), keys: 'Shift+F2', can: hasCell },
  seekCells: {
    run: async (editor) => showDialog(SeekForm, { cells: await selectedCells(editor), editor }),
    can: hasCell,
  },
  rankInputs: {
    run: async (editor) => newStudy({ kind: 'sensitivity', cells: await selectedCells(editor) }),
    can: hasCell,
  },
  tuneCells: { run: (editor) => studyCells(editor, 'tune'), can: hasCell },
  sweepCells: { run: (editor) => studyCells(editor, 'sweep'), can: hasCell },
  cellHistory: { run: (editor) => (editor.side = 'cell'), can: hasCell },
  trace: { run: (editor) => (editor.side = 'cell'), applies: ({ column }) => column?.formula },
  goToReferenced: {
    run: goToReferenced,
    keys: 'Ctrl+[',
    applies: ({ column }) => column?.references,
    can: ({ text }) => text,
  },
  findUsages: { run: (editor) => (editor.side = 'cell'), keys: 'Ctrl+]' },

  openForm: {
    run: (editor) => Object.assign(editor, { side: 'record', wantsFormFocus: true }),
    keys: 'Alt+Enter',
    can: hasCell,
  },
  addRowsAbove: { run: (editor) => addRows(editor, 'before'), keys: 'Ctrl+Shift+Equal' },
  addRowsBelow: { run: (editor) => addRows(editor, 'after'), keys: 'Ctrl+Enter' },
  duplicateRows: { run: duplicateRows, keys: 'Ctrl+Shift+D', can: hasCell },
  moveRowsUp: {
    run: (editor) => moveRows(editor, editor.selection.last.top - 1),
    keys: 'Alt+Shift+ArrowUp',
    can: hasCell,
  },
  moveRowsDown: {
    run: (editor) => moveRows(editor, editor.selection.last.bottom + 2),
    keys: 'Alt+Shift+ArrowDown',
    can: hasCell,
  },
  deleteRows: {
    run: deleteRows,
    keys: 'Ctrl+Minus',
    can: (editor) => hasCell(editor) && (editor.selection.isRows || !editor.selection.isColumns),
  },

  editColumn: { run: (editor) => showDialog(ColumnForm, { editor, column: editor.column }) },
  addColumn: { run: (editor) => showDialog(ColumnForm, { editor, after: ids(editor).at(-1) }) },
  addFormulaColumn: {
    run: (editor) => showDialog(ColumnForm, { editor, after: ids(editor).at(-1), formula: '' }),
  },
  duplicateColumn: { run: duplicateColumn },
  moveColumnsLeft: {
    run: (editor) => moveColumns(editor, editor.selection.last.left - 1),
    keys: 'Alt+Shift+ArrowLeft',
  },
  moveColumnsRight: {
    run: (editor) => moveColumns(editor, editor.selection.last.right + 2),
    keys: 'Alt+Shift+ArrowRight',
  },
  deleteColumns: { run: deleteColumns },
  lockColumns: { run: (editor) => lockColumns(editor, true), applies: (editor) => !isLocked(editor) },
  unlockColumns: { run: (editor) => lockColumns(editor, false), applies: isLocked },
  addRule: { run: ({ table, column }) => showDialog(RuleForm, { table: table.name, column: column?.name }) },

  sortUp: sortBy(false),
  sortDown: sortBy(true),
  filter: {
    run: (editor) => showDialog(FilterForm, { editor, column: editor.column! }),
    keys: 'Ctrl+Shift+L',
  },
  resetView: { run: ({ rows }) => rows.setView(), applies: ({ rows }) => !rows.isInTableOrder },
  hideColumns: {
    run: (editor) => editor.layout.change({ hidden: [...editor.layout.hidden, ...ids(editor)] }),
    can: (editor) => ids(editor).length < editor.layout.columns.length,
  },
  showColumns: {
    run: ({ layout }) => layout.change({ hidden: [] }),
    applies: ({ layout, table }) => layout.columns.length < table.columns.length,
  },
  heatOn: {
    run: (editor) => editor.layout.change({ heat: [...editor.layout.heat, ...numericIds(editor)] }),
    applies: (editor) => !isHeated(editor),
    can: (editor) => numericIds(editor).length,
  },
  heatOff: {
    run: (editor) =>
      editor.layout.change({ heat: editor.layout.heat.filter((id) => !ids(editor).includes(id)) }),
    applies: isHeated,
  },
  chart: {
    run: (editor) => Object.assign(editor, { side: 'chart', charted: numericIds(editor) }),
    can: (editor) => numericIds(editor).length,
  },

  editTable: { run: ({ table }) => showDialog(TableForm, { table }) },
  changeReading: {
    applies: ({ table }) => table.path && !isSetPath(table.path),
    run: ({ id }) => changeReading(id),
  },
  duplicateTable: { run: ({ id }) => duplicateTable(id) },
  moveTableUp: moveTable(-1),
  moveTableDown: moveTable(1),
  exportTable: { run: ({ table }) => exportTables([table.name]) },
  deleteTable: {
    run: ({ id }) => tryEdit(undefined, (consent) => api.deleteTable({ table: id, ...consent })),
  },
} satisfies Record<keyof typeof en.action, Action<TableEditor>>;

type ActionName = keyof typeof ACTIONS;

/** These take their place in the queue of changes. Any other action waits until that is empty. */
const QUEUED = /^(?:cut|copy|paste|clear|fill\w+|addRows\w+|(?:duplicate|move|delete)(?:Row|Column)\w*)$/;

const inTurn = (name: string, action: Action<TableEditor>): Action<TableEditor> =>
  QUEUED.test(name)
    ? action
    : {
        ...action,
        run: (editor) =>
          editor.rows.queue.isBusy
            ? editor.rows.queue.idle().then(() => action.run(editor))
            : action.run(editor),
      };

const {
  item: tableAction,
  items,
  groups: itemGroups,
  forKeys,
} = defineActions<TableEditor, ActionName>(
  (name) => t(`action.${name}`),
  Object.fromEntries(Object.entries(ACTIONS).map(([name, action]) => [name, inTurn(name, action)])) as Record<
    ActionName,
    Action<TableEditor>
  >,
);
export { tableAction };

export function actionForKeys(editor: TableEditor, keys: string): MenuItem | undefined {
  // As in Excel, the insert and delete shortcuts act on columns when whole columns are selected.
  const isColumns = editor.selection.isColumns && !editor.selection.isRows;
  if (isColumns && keys === ACTIONS.deleteRows.keys) return tableAction(editor, 'deleteColumns');
  if (isColumns && keys === ACTIONS.addRowsAbove.keys) return tableAction(editor, 'addColumn');
  return forKeys(editor, keys);
}

const marks = (editor: TableEditor): MenuItem[] =>
  [...MARKS, null].map((mark) => ({
    label: mark ? t('table.markAs', { mark: t(`mark.${mark}`) }) : t('table.removeMark'),
    disabled: !editor.cell,
    run: () => editor.aim()((selected) => tryEdit(editor, () => api.noteCells({ ...selected, mark }))),
  }));

const locks = ({ table }: TableEditor): MenuItem[] =>
  [...TABLE_LOCKS, null].flatMap((lock) =>
    lock === (table.lock ?? null)
      ? []
      : { label: t(`lock.${lock ?? 'none'}`), run: () => api.lockTable({ table: table.id, lock }) },
  );

const GROUPS = {
  cells: [
    ['cut', 'copy', 'paste', 'clear'],
    ['fillDown', 'fillRight', 'adjust'],
    ['seekCells', 'rankInputs', 'tuneCells', 'sweepCells'],
    ['trace', 'goToReferenced', 'findUsages', 'cellHistory', 'note'],
  ],
  rows: [
    ['openForm'],
    ['addRowsAbove', 'addRowsBelow', 'duplicateRows'],
    ['moveRowsUp', 'moveRowsDown'],
    ['deleteRows'],
  ],
  columns: [
    ['editColumn', 'addColumn', 'addFormulaColumn', 'duplicateColumn'],
    ['moveColumnsLeft', 'moveColumnsRight'],
    ['lockColumns', 'unlockColumns', 'addRule'],
    ['deleteColumns'],
  ],
  view: [
    ['sortUp', 'sortDown', 'filter', 'resetView'],
    ['hideColumns', 'showColumns'],
    ['heatOn', 'heatOff', 'chart'],
  ],
  table: [
    ['editTable', 'changeReading', 'duplicateTable', 'exportTable'],
    ['moveTableUp', 'moveTableDown'],
    ['deleteTable'],
  ],
} satisfies Record<string, ActionName[][]>;

type MenuName = keyof typeof GROUPS;
export const MENUS = Object.keys(GROUPS) as MenuName[];

export function tableMenu(editor: TableEditor, name: MenuName): MenuItem[][] {
  const groups = itemGroups(editor, GROUPS[name]);
  return name === 'cells'
    ? [...groups, marks(editor)]
    : name === 'table'
      ? groups.toSpliced(-1, 0, locks(editor)).toSpliced(1, 0, timelineItems(editor.table))
      : groups;
}

/** Returns the menu for a right click on a cell, a row number or a column header. */
export function contextMenu(editor: TableEditor, on: 'cells' | 'rows' | 'columns'): MenuItem[][] {
  if (on === 'rows')
    return [
      items(editor, ['cut', 'copy', 'paste']),
      ...tableMenu(editor, 'rows'),
      items(editor, ['findUsages']),
    ];
  if (on === 'columns')
    return [
      ...tableMenu(editor, 'view'),
      items(editor, ['seekCells', 'tuneCells', 'sweepCells']),
      ...tableMenu(editor, 'columns'),
    ];
  return [
    ...tableMenu(editor, 'cells').slice(0, -1),
    items(editor, ['openForm', 'addRowsBelow', 'duplicateRows', 'deleteRows']),
  ];
}

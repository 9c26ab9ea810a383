// The actions on the rows that a record holds in one of its child tables.
import type { Problem } from '../../../../core/base/problems';
import type { ChildRow } from '../../../../core/queries/record';
import { ancestorColumns } from '../../../../core/tables/family';
import { putText, type Row } from '../../../../core/tables/table';
import { api } from '../../../backend/api';
import { earlierEdits } from '../../../backend/pending-edits';
import { defineActions } from '../../../kit/action-set';
import { tryEdit } from '../../../kit/edits';
import { t } from '../../../state/words.svelte';
import { openRecord } from '../actions/open-record';
import type { TableEditor } from '../state/editor.svelte';

export interface Children {
  /** The child table's editor. */
  editor: TableEditor;
  parent: { table: number; row: number };
  rows: ChildRow[];
  /** Gives the focus to this row once the form shows it, or with none to the button that adds one. */
  focus(row: number | undefined): void;
}

type Subject = Children & { row: number };
type Change = (
  now: { table: number; path: string[]; rows: ChildRow[] },
  consent: { onlyIfUnused: boolean },
) => Promise<{ warnings: Problem[]; added?: number[] }>;

/** Reads the record afresh before the change, because the form may not yet show the edit that came before it. */
async function change({ editor, parent, focus }: Children, make: Change, focused?: number): Promise<void> {
  const earlier = earlierEdits();
  const done = await editor.rows.queue.enqueue(() =>
    tryEdit(editor, async (consent): ReturnType<Change> => {
      await earlier;
      const record = await api.readRecord(parent);
      const child = record?.children.find(({ table }) => table === editor.id);
      return record && child ? make({ ...child, path: record.path }, consent) : { warnings: [] };
    }),
  );
  if (done) focus(done.added?.[0] ?? focused);
}

export const addChild = (children: Children) =>
  change(children, ({ table, path }) => {
    const blank: Row = { id: 0, cells: [] };
    ancestorColumns(children.editor.table).forEach(({ id }, depth) => putText(blank, id, path[depth]!));
    return api.addRows({ table, cells: blank.cells });
  });

function neighbour({ rows, row }: Pick<Subject, 'rows' | 'row'>, by: 1 | -1): ChildRow | undefined {
  const at = rows.findIndex((placed) => placed.row.id === row);
  return at < 0 ? undefined : rows[at + by];
}

const move = (by: 1 | -1, keys: string) => ({
  keys,
  can: (subject: Subject) => neighbour(subject, by),
  run: ({ row, ...children }: Subject) =>
    change(
      children,
      async ({ table, rows }) => {
        const passed = neighbour({ rows, row }, by);
        return passed
          ? api.moveRows({ table, rows: [row], to: passed.index + Number(by > 0) })
          : { warnings: [] };
      },
      row,
    ),
});

const ACTIONS = {
  open: { run: ({ editor, row }: Subject) => openRecord({ table: editor.id, row }) },
  insert: {
    keys: 'Ctrl+Enter',
    run: ({ row, ...children }: Subject) =>
      change(children, ({ table }) => api.addRows({ table, after: row })),
  },
  duplicate: {
    keys: 'Ctrl+Shift+D',
    run: ({ row, ...children }: Subject) =>
      change(children, ({ table }) => api.duplicateRows({ table, rows: [row] })),
  },
  moveUp: move(-1, 'Alt+Shift+ArrowUp'),
  moveDown: move(1, 'Alt+Shift+ArrowDown'),
  delete: {
    keys: 'Ctrl+Minus',
    run: (subject: Subject) =>
      change(
        subject,
        ({ table }, consent) => api.deleteRows({ table, rows: [subject.row], ...consent }),
        (neighbour(subject, 1) ?? neighbour(subject, -1))?.row.id,
      ),
  },
};

const { groups, forKeys } = defineActions<Subject, keyof typeof ACTIONS>(
  (name) => t(`childAction.${name}`),
  ACTIONS,
);
export { forKeys as childActionForKeys };

export const childMenu = (subject: Subject) =>
  groups(subject, [['open'], ['insert', 'duplicate'], ['moveUp', 'moveDown'], ['delete']]);

// Turns what people type into operations.
import { z } from 'zod';
import type { ModelInfo } from '../../sdk';
import type { CellEdit } from '../base/cell-ref';
import type { CellRef } from '../base/cell-ref';
import { withPlace, findNamed, problem, refuse } from '../base/problems';
import { checkParams, findModel } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { cellsIn, placeOf, rowsIn, selectionSchema, type PlacedCell } from '../project/areas';
import { computedTest } from '../project/computed';
import { columnOf, type Draft } from '../project/draft';
import type { SetCell, SetTag } from '../project/operations';
import { sampler } from '../project/sample';
import { newValueSchema, type NewValue } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { formatAddress, nameRow, parseAssignment, rowIndexer } from '../tables/address';
import { isCounter } from '../tables/family';
import { locateCell } from '../tables/locate';
import { replaceNested } from '../tables/nested';
import { mayBeQuantity } from '../tables/quantities';
import { quantitySpeller } from '../tables/quantity-style';
import { isWholeColumn, MARKS, textOf, withTag, type Column } from '../tables/table';
import { parseCell } from '../tables/values';
import { change, type EditContext } from './change';
import { inColumnUnit } from './column-unit';
import { asDecimal, isFraction, refitList, spellerOf, widen } from './fit-column';
import { setCells, type KeyEditing } from './follow-keys';
import { retag } from './retag-cells';

const MAX_WARNINGS = 50;
/** How many of the cells that are being replaced are added to the sample that shows their column's style. */
const SAMPLED_CELLS = 200;

export const cellEditSchema = z.object({ table: z.int(), row: z.int(), column: z.int(), text: z.string() });

export const cellWriteOptionsSchema = z.object({
  /** Allows typing over a cell that an Excel formula computes. Without it, that is refused. */
  overwriteFormulas: z.boolean().optional(),
  /** Refuses to change a key where some reference cannot be updated. Without it, that is only a warning. */
  onlyIfUnused: z.boolean().optional(),
});

export interface CellWriteOptions extends z.infer<typeof cellWriteOptionsSchema>, EditContext, KeyEditing {
  /** Stores text that differs from the cell only in style, as replacing `,` with nothing in `1,200` has to. */
  mayRespell?: boolean;
}

/** Picks the options for writing cells out of a change's input, and adds the context that they are written in. */
export const cellWriteOptions = (
  { overwriteFormulas, onlyIfUnused }: z.infer<typeof cellWriteOptionsSchema>,
  context: EditContext,
): CellWriteOptions => ({ overwriteFormulas, onlyIfUnused, ...context });

/** A cell and its new text. With `isExact` the text is not restyled, so that an old value can be put back as it was. */
export type CellWrite = PlacedCell & { text: string; isExact?: boolean };

/** How many rows are looked at to tell what kind of value a nested column has at a path. */
const COMPARED_ROWS = 50;

const keyOf = ({ table, row, column }: CellRef) => `${table} ${row} ${column}`;

/** Sorts `ADDRESS=VALUE` texts into cell edits and parameter values. */
export function resolveAssignments(snapshot: Snapshot, assignments: readonly string[]) {
  const edits = new Map<string, CellEdit>();
  const findRow = rowIndexer();
  const params: [name: string, value: string][] = [];
  for (const { address, value } of assignments.map(parseAssignment)) {
    if ('parameter' in address) {
      params.push([address.parameter, value]);
      continue;
    }
    const { table, row, index, column, path } = locateCell(
      snapshot,
      snapshot.table(address.table),
      address,
      findRow,
    );
    const cell = { table: table.id, row: row.id, column: column.id };
    const before = edits.get(keyOf(cell))?.text ?? textOf(row, column);
    const place = formatAddress(table.name, nameRow(table, row, index), column.name);
    const others = () =>
      table.rows.slice(0, COMPARED_ROWS).flatMap((other) => (other === row ? [] : textOf(other, column)));
    edits.set(keyOf(cell), {
      ...cell,
      text: withPlace(place, () => replaceNested(before, path, value, others)),
    });
  }
  return { edits: [...edits.values()], params: Object.fromEntries(params) };
}

/** Widens each column that the typed text needs widened, and returns it with a function that restyles that text. */
function fitColumns(
  draft: Draft,
  head: TableHead,
  typed: readonly CellWrite[],
  { staysWhole }: CellWriteOptions,
) {
  const sampleOf = sampler(draft.snapshot, head);
  const fitted = new Map<number, { column: Column; spell?: (text: string, replaced: string) => string }>();
  for (const [id, cells] of Map.groupBy(typed, ({ column }) => column.id)) {
    let column = columnOf(head, id);
    // Free text is never restyled.
    if (column.type === 'text' && !cells.some(({ text }) => mayBeQuantity(text))) continue;
    const replaced = cells.slice(0, SAMPLED_CELLS).map(({ row }) => textOf(row, column));
    const sample = [...sampleOf(column), ...replaced];
    if (column.type === 'text') {
      fitted.set(id, { column, spell: quantitySpeller(column, sample) });
      continue;
    }
    const wide = isWholeColumn(column) && asDecimal(head, column, sample);
    const fraction = wide && cells.find(({ text }) => isFraction(text, wide));
    if (fraction) {
      if (staysWhole?.(head, column))
        refuse(
          'wholeNumbersOnly',
          { name: column.name, text: fraction.text.trim() },
          placeOf(head, fraction),
        );
      widen(draft, head.id, (column = wide));
    }
    const texts = cells.map(({ text }) => text);
    const spelled = wide ? { ...column, decimalComma: wide.decimalComma } : column;
    fitted.set(id, { column, spell: spellerOf(draft, head.id, spelled, sample, texts) });
  }
  return fitted;
}

/** A browser's text field turns CRLF into LF, so a cell that had CRLF line ends gets them back. */
const withLineEndsOf = (before: string, text: string) =>
  before.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;

/**
 * The one way that text gets into cells. The text is rewritten in its column's style. Text that does not fit the column
 * is kept with a warning, as refusing it would lose what was typed. Returns how many cells changed.
 */
export function writeCells(
  draft: Draft,
  table: number,
  cells: readonly CellWrite[],
  options: CellWriteOptions,
): number {
  const head = draft.head(table);
  const sampleOf = sampler(draft.snapshot, head);
  const differing = cells
    .filter(({ row, column, text }) => text !== textOf(row, column))
    .map((cell) =>
      cell.isExact
        ? cell
        : { ...cell, text: inColumnUnit(cell.text, cell.column, () => sampleOf(cell.column)) },
    );
  const inHelper = differing.find(({ column }) => column.helper);
  if (inHelper) refuse('helperCell', { name: inHelper.column.name }, placeOf(head, inHelper));
  const inCounter = differing.find(({ column }) => isCounter(column));
  if (inCounter) refuse('positionCell', { name: inCounter.column.name }, placeOf(head, inCounter));
  const typed = differing.filter(({ isExact }) => !isExact);
  const fitted = fitColumns(draft, head, typed, options);
  const [operations, retagged] = [[] as SetCell[], [] as SetTag[]];
  const isComputed = computedTest(draft.snapshot.objects, head);
  const unchanged = cells.filter(({ row, column, text }) => text === textOf(row, column));
  const isAlone = cells.length === 1;
  for (const written of differing) {
    const { column = written.column, spell } = fitted.get(written.column.id) ?? {};
    const before = textOf(written.row, column);
    const spelled = written.isExact
      ? written.text
      : withLineEndsOf(before, spell?.(written.text, before) ?? written.text);
    const text = spelled === before && options.mayRespell ? written.text : spelled;
    if (before === text) {
      unchanged.push(written);
      continue;
    }
    const replacesFormula = isComputed(written.row, column);
    if (replacesFormula && !options.overwriteFormulas) refuse('computedCell', {}, placeOf(head, written));
    operations.push({ kind: 'setCell', table, row: written.row.id, column: column.id, before, after: text });
    retagged.push(...retag(table, { ...written, text, differs: true, replacesFormula, isAlone }));
    if (draft.warnings.length < MAX_WARNINGS && !column.role && parseCell(text, column).state === 'invalid')
      draft.warnings.push(problem('wrongType', { text, type: column.type }, placeOf(head, written)));
  }
  let pinned = 0;
  for (const written of unchanged) {
    // With leave to replace formulas, a value that a formula happens to give now is meant to stay.
    const replacesFormula =
      Boolean(options.overwriteFormulas) && !written.isExact && isComputed(written.row, written.column);
    pinned += Number(replacesFormula);
    retagged.push(
      ...retag(table, {
        ...written,
        differs: false,
        replacesFormula,
        isAlone: isAlone && !(written.isExact && written.text),
      }),
    );
  }
  draft.apply(retagged);
  setCells(draft, options.models, table, operations, options);
  for (const { id } of head.columns.filter(({ type }) => type === 'list')) {
    const texts = operations.flatMap(({ column, after }) => (column === id ? after : []));
    refitList(draft, table, id, texts);
  }
  return operations.length + pinned;
}

export function editCells(
  draft: Draft,
  edits: readonly (CellEdit & Pick<CellWrite, 'isExact'>)[],
  options: CellWriteOptions,
): number {
  const lastPerCell = new Map(edits.map((edit) => [keyOf(edit), edit]));
  let changed = 0;
  for (const [table, inTable] of Map.groupBy(lastPerCell.values(), (edit) => edit.table)) {
    const head = draft.head(table);
    const rows = new Map(
      rowsIn(
        draft.snapshot,
        head,
        inTable.map(({ row }) => row),
      ).map((placed) => [placed.row.id, placed]),
    );
    const cells = inTable.map(({ row, column, text, isExact }) => ({
      ...rows.get(row)!,
      column: columnOf(head, column),
      text,
      isExact,
    }));
    changed += writeCells(draft, table, cells, options);
  }
  return changed;
}

/** Names an edit in the history: by the cell's address if it is one cell, or else by its tables. */
function nameEdits({ start }: Draft, edits: readonly CellEdit[]): string {
  if (edits.length !== 1) return [...new Set(edits.map(({ table }) => start.head(table).name))].join(', ');
  const { table, row, column } = edits[0]!;
  const head = start.head(table);
  const [placed] = rowsIn(start, head, [row]);
  return formatAddress(head.name, nameRow(head, placed!.row, placed!.index), columnOf(head, column).name);
}

function setParam(
  draft: Draft,
  models: readonly ModelInfo[],
  name: string,
  { value, scenario, segment }: NewValue,
): void {
  const [kind, owner] =
    segment === undefined
      ? (['scenarios', draft.snapshot.scenario(scenario ?? refuse('whichScenario', { name }))] as const)
      : (['segments', findNamed(draft.snapshot.all('segments'), segment, 'unknownSegment')] as const);
  const checked = checkParams(
    modelAsBound(findModel(models, owner.model), 'binding' in owner ? owner.binding : {}),
    { [name]: value },
  );
  draft.put(kind, owner.id, { ...owner, params: { ...owner.params, ...checked } });
}

/** Sets cells and parameters by their addresses. */
export function setValues(
  draft: Draft,
  values: readonly NewValue[],
  options: CellWriteOptions,
  isExact = false,
) {
  const { edits } = resolveAssignments(
    draft.snapshot,
    values.map(({ address, value }) => `${address}=${value}`),
  );
  let changed = editCells(
    draft,
    edits.map((edit) => ({ ...edit, isExact })),
    options,
  );
  for (const value of values) {
    const { address } = parseAssignment(`${value.address}=`);
    if (!('parameter' in address)) continue;
    setParam(draft, options.models, address.parameter, value);
    changed++;
  }
  return { changed, edits };
}

export const cellChanges = {
  editCells: change(
    'editCells',
    cellWriteOptionsSchema.extend({ edits: z.array(cellEditSchema) }),
    (draft, { edits, ...options }, context) => ({
      changed: editCells(draft, edits, cellWriteOptions(options, context)),
      name: nameEdits(draft, edits),
    }),
  ),

  /** Sets values that are given as `ADDRESS=VALUE` texts or as `values`. If one is refused, none is set. */
  assign: change(
    'editCells',
    cellWriteOptionsSchema.extend({
      assignments: z.array(z.string()).default([]),
      scenario: z.string().optional(),
      values: z.array(newValueSchema).default([]),
    }),
    (draft, { assignments, scenario, values, ...options }, context) => {
      const written = assignments.map((text) => {
        const { value } = parseAssignment(text);
        return { address: text.slice(0, -value.length - 1), value, scenario };
      });
      const all: NewValue[] = [...written, ...values];
      const { changed, edits } = setValues(draft, all, cellWriteOptions(options, context));
      return { changed, name: nameEdits(draft, edits) || (all[0]?.segment ?? all[0]?.scenario) };
    },
  ),

  /** Sets the note or the mark of cells, or both. An empty note or a null mark removes it. */
  noteCells: change(
    'note',
    selectionSchema.extend({ note: z.string().trim().max(10_000).optional(), mark: z.enum(MARKS).nullish() }),
    (draft, { note, mark, ...selection }) => {
      const changes = {
        ...(note !== undefined && { note }),
        ...(mark !== undefined && { mark: mark ?? undefined }),
      };
      draft.apply(
        cellsIn(draft.snapshot, selection).map(({ row, column }): SetTag => {
          const before = row.tags?.[column.id] ?? null;
          return {
            kind: 'setTag',
            table: selection.table,
            row: row.id,
            column: column.id,
            before,
            after: withTag(before, changes),
          };
        }),
      );
      return { name: draft.head(selection.table).name };
    },
  ),
};

// Asks which rows are meant, where a table holds several pools or stages.
import type { ModelInfo } from '../../sdk';
import { problem } from '../base/problems';
import { inEveryLanguage } from '../i18n/translator';
import { ROW_FILTER } from '../project/settings';
import { freeName } from '../tables/names';
import { textOf } from '../tables/table';
import { columnsReadBy } from './field-sources';
import { groupingColumns, withGroupsFilled } from './groups';
import { applicable } from './models';
import type { OpenQuestion } from './questions';
import { ALL_ROWS, filterOf, filterRows, listValues, filterByParams, distinctValues } from './row-filter';
import { isStarterTable } from './sample-table';
import { findColumnSource, groupField, type InputContext } from './value-sources';

/** Makes up an unused name for the parameter that picks a value of this column. */
export const paramNameFor = (model: ModelInfo, column: string): string =>
  freeName(column.normalize().replace(/[^\p{L}\p{N}_]/gu, '') || 'group', (name) =>
    Object.hasOwn(model.params, name),
  );

/** Whether the model uses all of an input's rows together, rather than those that a parameter or another input names. */
const usesAllRows = (model: ModelInfo, name: string) =>
  !model.inputs[name]!.settings &&
  !Object.values(model.params).some((param) => param.kind === 'rows' && param.input === name) &&
  !Object.values(model.inputs).some(({ fields }) =>
    Object.values(fields).some((field) => 'rowOf' in field && field.rowOf === name),
  );

export function askWhichRows(model: ModelInfo, name: string, context: InputContext): OpenQuestion[] {
  const { sheet, input, bound } = context;
  if (filterOf(bound) !== undefined || !usesAllRows(model, name)) return [];
  const { head, rows, book } = sheet;
  const used = columnsReadBy(book.snapshot, bound);
  const group = groupField(input);
  const within = group === undefined ? undefined : findColumnSource(context, group)?.column;
  const unused = head.columns.filter(({ id }) => !used.includes(id));
  const expectsGroups = group !== undefined && !within;
  const columns = groupingColumns(head, rows, unused, { within, expectsGroups });
  if (columns.length === 0) return [];
  const params = columns.map((column) => paramNameFor(model, column.name));
  const formula = filterByParams(columns.map((column, at) => [column.name, params[at]!]));
  const groups = Map.groupBy(
    withGroupsFilled(head, rows, columns)
      .map((row) => columns.map((column) => textOf(row, column).trim()))
      .filter((values) => !values.includes('')),
    (values) => values.join(' / '),
  );
  const answers = [...groups].map(([label, [values]]) => ({
    label,
    fields: { [ROW_FILTER]: { formula } },
    params: Object.fromEntries(params.map((param, at) => [param, values![at]!])),
  }));
  const details = {
    input: name,
    table: head.name,
    column: columns.map((column) => column.name).join(' / '),
    names: listValues([...groups.keys()]),
    formula,
    params: params.join(' '),
  };
  const together = {
    label: inEveryLanguage(({ t }) => t('rowFilter.together')),
    fields: { [ROW_FILTER]: { formula: ALL_ROWS } },
  };
  return [
    { input: name, problem: problem('whichRows', details, { place: name }), answers: [...answers, together] },
  ];
}

/** Asks which group to play, if the table has several and the parameter that picks one is empty. */
export function askWhichGroup(model: ModelInfo, name: string, context: InputContext): OpenQuestion[] {
  const { sheet, input, bound, params } = context;
  return applicable(model, model.params, params).flatMap(([param, { kind }]) => {
    const field = input.fields[param];
    const column = sheet.head.columns.find((other) => other.name === bound.fields[param]);
    if (kind !== 'text' || params[param] || field?.kind !== 'text' || !field.isGroup || !column) return [];
    const groups = distinctValues(
      { rows: filterRows(sheet, bound, params).map((at) => sheet.rows[at]!) },
      column,
    );
    if (groups.length < 2 || isStarterTable(sheet.book.snapshot, sheet.head)) return [];
    const details = { table: sheet.head.name, column: column.name, names: listValues(groups) };
    const answers = groups.map((group) => ({ label: group, params: { [param]: group } }));
    return { input: name, problem: problem('whichGroup', details, { place: name }), answers };
  });
}

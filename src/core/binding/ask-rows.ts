// Asks which rows are meant, where a table holds several pools or stages.
import type { ModelInfo } from '../../sdk';
import { problem } from '../base/problems';
import { inEveryLanguage } from '../i18n/translator';
import { ROW_FILTER } from '../project/settings';
import { freeName } from '../tables/names';
import { textOf } from '../tables/table';
import { applying } from './applies';
import { columnFeed, groupField, type Supply } from './feeds';
import { groupingColumns, withGroupsFilled } from './groups';
import { isInvented } from './invented';
import { columnsNamedBy } from './named-columns';
import type { OpenQuestion } from './questions';
import { ALL_ROWS, filterOf, filterRows, listValues, oneAtATime, valuesIn } from './row-filter';

/** The name of the parameter that picks a value of this column. */
export const paramFor = (model: ModelInfo, column: string): string =>
  freeName(column.normalize().replace(/[^\p{L}\p{N}_]/gu, '') || 'group', (name) =>
    Object.hasOwn(model.params, name),
  );

/** Whether all of an input's rows go into one play. Otherwise a parameter or another input names those that do. */
const isPlayedWhole = (model: ModelInfo, name: string) =>
  !model.inputs[name]!.settings &&
  !Object.values(model.params).some((param) => param.kind === 'rows' && param.input === name) &&
  !Object.values(model.inputs).some(({ fields }) =>
    Object.values(fields).some((field) => 'rowOf' in field && field.rowOf === name),
  );

export function askWhichRows(model: ModelInfo, name: string, supply: Supply): OpenQuestion[] {
  const { sheet, input, bound } = supply;
  if (filterOf(bound) !== undefined || !isPlayedWhole(model, name)) return [];
  const { head, rows, book } = sheet;
  const used = columnsNamedBy(book.snapshot, bound);
  const group = groupField(input);
  const within = group === undefined ? undefined : columnFeed(supply, group)?.column;
  const columns = groupingColumns(
    head,
    rows,
    head.columns.filter(({ id }) => !used.includes(id)),
    { within, expectsGroups: group !== undefined && !within },
  );
  if (columns.length === 0) return [];
  const params = columns.map((column) => paramFor(model, column.name));
  const formula = oneAtATime(columns.map((column, at) => [column.name, params[at]!]));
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

/** For a parameter that would choose among the model's own groups, and is empty. */
export function askWhichGroup(model: ModelInfo, name: string, supply: Supply): OpenQuestion[] {
  const { sheet, input, bound, params } = supply;
  return applying(model, model.params, params).flatMap(([param, { kind }]) => {
    const field = input.fields[param];
    const column = sheet.head.columns.find((other) => other.name === bound.fields[param]);
    if (kind !== 'text' || params[param] || field?.kind !== 'text' || !field.isGroup || !column) return [];
    const groups = valuesIn({ rows: filterRows(sheet, bound, params).map((at) => sheet.rows[at]!) }, column);
    if (groups.length < 2 || isInvented(sheet.book.snapshot, sheet.head)) return [];
    const details = { table: sheet.head.name, column: column.name, names: listValues(groups) };
    const answers = groups.map((group) => ({ label: group, params: { [param]: group } }));
    return { input: name, problem: problem('whichGroup', details, { place: name }), answers };
  });
}

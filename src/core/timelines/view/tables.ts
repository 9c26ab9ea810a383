// Describes the tables and rows behind a timeline, as far as its gestures need them.
import { timelineInputs } from '../../../sdk';
import { pickEntries } from '../../base/records';
import { ALL_ROWS, filterOf, spellFilter } from '../../binding/row-filter';
import { ROW_FILTER, type Params } from '../../project/settings';
import type { StaysWhole } from '../../project/whole-columns';
import type { AnyRows, TimelineRows } from '../../spawns/input-rows';
import { separatorIn } from '../../spawns/lists';
import { spellName } from '../../syntax/tokens';
import { isResult, isWholeColumn, textOf, type Column } from '../../tables/table';
import {
  LISTS_OF_NUMBERS,
  rowIdOf,
  type Part,
  type PartTable,
  type Spelling,
  type Timeline,
} from './timeline';

const LISTS = [...LISTS_OF_NUMBERS, 'enemyType', 'elites', 'bosses', 'groupIds'];

/** The column of each field. A formula that only names a list is read as its column, or as `weights.0` and so on. */
function columnsOf({ resolved, sheet }: AnyRows): { field: string; column: Column }[] {
  return [...resolved.sources].flatMap(([field, from]) => {
    if ('column' in from) return from.path ? [] : { field, column: from.column };
    if (!('formula' in from) || !LISTS.includes(field)) return [];
    return sheet.head.columns.flatMap((column) => {
      const [, name = column.name, place = ''] = /^(.*)(\.\d+)$/.exec(column.name) ?? [];
      const isNamed = [name, spellName(name)].includes(from.text.trim());
      return isNamed && (!place || LISTS_OF_NUMBERS.includes(field)) ? { field: field + place, column } : [];
    });
  });
}

/** The mark between the items of a column's lists, in any stage. A column of mostly single ids is not typed as a list. */
function separatorOf({ sheet }: AnyRows, column: Column): string | undefined {
  if (column.separator || column.decimalComma) return column.separator;
  const listing = sheet.rows.find((row) => /[&|;,]/.test(textOf(row, column)));
  return listing && separatorIn(textOf(listing, column));
}

function mixRowsOf(rows: TimelineRows): Timeline['mixRows'] {
  const { mix } = rows;
  const byId = mix?.byLink('mixId');
  const found = (['triggers', 'rates', 'mixKeys'] as const).flatMap((part) => {
    const owner: AnyRows | undefined = rows[part];
    if (!mix || !owner || !(mix.isUnder(owner) || owner.isBound('mixId'))) return [];
    return [...owner.values.keys()].map((index) => {
      const own = mix.isUnder(owner) ? mix.under(owner, index) : byId!.get(owner.link(index, 'mixId'));
      return [rowIdOf({ part, row: owner.row(index).id }), (own ?? []).map((at) => mix.row(at).id)];
    });
  });
  return Object.fromEntries(found);
}

export function describeTables(
  rows: TimelineRows,
  params: Params,
  spellingOf: (part: Part, field: string) => Spelling,
  staysWhole?: StaysWhole,
): Pick<Timeline, 'tables' | 'texts' | 'values' | 'otherCells' | 'mixRows'> {
  const inputs = Object.entries(rows) as [Part, AnyRows][];
  const found: ReturnType<typeof describeTables> = {
    tables: {},
    texts: {},
    values: {},
    otherCells: {},
    mixRows: mixRowsOf(rows),
  };
  for (const [part, input] of inputs) {
    const { bound, input: declared } = input.resolved;
    const { head } = input.sheet;
    const columns = columnsOf(input);
    const described = columns.map(({ field, column }): [string, PartTable['columns'][string]] => {
      const own = declared.fields[field];
      const isWhole = (own?.kind === 'number' && own.whole) || Boolean(staysWhole?.(head, column));
      const { id, name, decimalComma } = column;
      const separator = LISTS.includes(field) ? separatorOf(input, column) : undefined;
      const spelling = own?.kind === 'number' ? spellingOf(part, field) : { decimalComma };
      return [field, { id, name, isWhole, looksWhole: isWholeColumn(column), separator, ...spelling }];
    });
    const isFixed = (field: string) =>
      field !== ROW_FILTER &&
      typeof bound.fields[field] === 'object' &&
      !columns.some((any) => any.field === field);
    const above = inputs.filter(([, other]) => input.isUnder(other));
    found.tables[part] = {
      table: head.id,
      columns: Object.fromEntries(described),
      fixed: pickEntries(bound.fields, isFixed) as PartTable['fixed'],
      filter: filterOf(bound) === ALL_ROWS ? undefined : spellFilter(bound, params),
      separator: [...described.map(([, any]) => any), ...head.columns].find((any) => any.separator)
        ?.separator,
      under: above.findLast(([, other]) => !above.some(([, lower]) => lower.isUnder(other)))?.[0],
      keyField:
        head.parent?.kind === 'map'
          ? columns.find(({ column }) => column.id === head.key.at(-1))?.field
          : undefined,
      modelFields: Object.keys(declared.fields).filter(
        (field) => !(field in timelineInputs[part].fields) && !field.includes('.'),
      ),
    };
    const read = new Set(
      inputs.flatMap(([, any]) =>
        any.sheet === input.sheet ? columnsOf(any).map(({ column }) => column.id) : [],
      ),
    );
    const others = head.columns.filter(({ id, role }) => !read.has(id) && !role && !head.key.includes(id));
    for (const [index, values] of input.values) {
      const row = input.row(index);
      const id = rowIdOf({ part, row: row.id });
      found.texts[id] = Object.fromEntries(columns.map(({ field, column }) => [field, textOf(row, column)]));
      if (part === 'enemies') continue;
      found.values[id] = values;
      const typed = part === 'stage' ? [] : others.filter((column) => !isResult(row, column));
      if (typed.length > 0)
        found.otherCells[id] = Object.fromEntries(typed.map((column) => [column.name, textOf(row, column)]));
    }
  }
  return found;
}

// Looks at a table's first rows, to tell what each column holds and which fields its nested cells have.
import { readRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import { spellName } from '../syntax/tokens';
import { nestedPaths, nestedText } from '../tables/nested';
import { isNumeric, textOf, type Column, type Row } from '../tables/table';
import { parseBoolean } from '../tables/values';
import { meaningsOf } from '../vocabulary/vocabulary';
import { filledTexts, quantityIn, type ParseOptions } from './field-values';
import type { Content, SampledColumn, SampledTable } from './match-columns';

const SAMPLED_ROWS = 20;
/** A cell with more values than this is a collection, and not a record of fields. */
const MOST_NESTED_FIELDS = 200;

function contentOf(texts: string[], parsing: ParseOptions): Content {
  const column = parsing.cell?.column;
  if (column && ['boolean', 'list', 'nested'].includes(column.type)) return 'other';
  const cells = filledTexts(texts);
  const read = cells.flatMap((text) => quantityIn(text, parsing) ?? []);
  // One readable number is enough, because a column of numbers with a typo in it is imported as text.
  if (read.length === 0 && cells.length > 0 && !(column && isNumeric(column))) return 'words';
  return read.flatMap((one) => (one === 'unclear' ? [] : (one.unit ?? [])))[0] ?? 'numbers';
}

/** List items are not offered as fields, and nor are keys such as `base`, which mean nothing on their own. */
const isField = (path: string[]) =>
  !path.some((step) => /^\d+$/.test(step)) && meaningsOf(path.at(-1)!).length > 0;

/** The fields inside a nested column's cells, each as if it were a column. */
function fieldsInside(column: Column, cells: string[]): SampledColumn[] {
  const paths = new Map(
    cells
      .flatMap(nestedPaths)
      .filter(isField)
      .map((path) => [path.join('.'), path]),
  );
  return [...paths].slice(0, MOST_NESTED_FIELDS).map(([name, path]) => {
    const texts = cells.map((cell) => nestedText(cell, path));
    const holds = contentOf(texts, {});
    const isFlag = holds === 'words' && texts.every((text) => text === '' || parseBoolean(text) !== null);
    return {
      ...column,
      name: `${column.name}.${name}`,
      description: '',
      type: isFlag ? 'boolean' : holds === 'words' ? 'text' : 'decimal',
      holds: isFlag ? 'other' : holds,
      inside: { name: path.at(-1)!, formula: [column.name, ...path].map(spellName).join('.') },
    };
  });
}

export function sampleTable(snapshot: Snapshot, head: TableHead): SampledTable {
  const rows = readRows(snapshot.objects, head.groups, 0, SAMPLED_ROWS);
  return {
    ...head,
    columns: head.columns.flatMap((column) => {
      const cells = rows.map((row) => textOf(row, column));
      const holds = contentOf(cells, { cell: { table: { name: head.name, rows }, column } });
      return [{ ...column, holds }, ...(column.type === 'nested' ? fieldsInside(column, cells) : [])];
    }),
    isStarter: isStarterTable(snapshot, head),
  };
}

export const hasIllustrative = ({ tags = {} }: Row): boolean =>
  Object.values(tags).some(({ mark }) => mark === 'illustrative');

/** Whether Steelyard created the table, and it still holds illustrative values. */
export const isStarterTable = ({ objects }: Snapshot, { source, groups }: TableHead): boolean =>
  !source && readRows(objects, groups, 0, SAMPLED_ROWS).some(hasIllustrative);

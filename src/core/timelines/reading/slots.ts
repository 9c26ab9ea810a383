// The slots that choose an input's table, or where a field gets its value.
import { sourceText } from '../../binding/field-sources';
import type { FieldSource } from '../../project/settings';
import { spellName } from '../../syntax/tokens';
import { isPlaceColumn } from '../../tables/family';
import { isNumeric, type TableShape } from '../../tables/table';
import { fieldAt, INPUTS, sourceAt, splitPath, UNCHOSEN, withSource, withTable, withTyping } from './draft';
import { GAP, tableOf, tablesUnder, type Option, type ReadingContext, type Slot } from './sentence';

/** These fields take a list, which a game may keep in several columns or in a child table. */
const LISTS = [
  'roster',
  'weights',
  'factors',
  'counts',
  'enemyType',
  'elites',
  'bosses',
  'groupIds',
  'waveIds',
];

/** Writes a dotted name for a formula. */
export const spellPath = (path: string): string =>
  path.split('.').every((name) => spellName(name) === name) ? path : spellName(path);

/** The names of a table's lists that were read as numbered columns, such as `chances` for `chances.0`. */
const columnLists = ({ columns }: TableShape) =>
  columns.flatMap(({ name }) => /^(.+)\.0$/.exec(name)?.[1] ?? []);

function listFormulas({ tables }: ReadingContext, table: TableShape): string[] {
  const nested = tablesUnder(tables, table).flatMap(({ table: child, path }) =>
    [
      ...columnLists(child),
      ...child.columns.filter((column) => !isPlaceColumn(column)).map(({ name }) => name),
    ]
      .filter((name) => !/\.\d+$/.test(name))
      .map((name) => `${spellPath(path)}.${spellPath(name)}`),
  );
  return [...columnLists(table).map(spellPath), ...nested];
}

/** A longer name of a nested table does not fit into a sentence, and its end says the most. */
const LONG_NAME = 32;

function shortName(tables: readonly TableShape[], { name, parent }: TableShape): string {
  const ending = name.slice(name.lastIndexOf('.') + 1);
  const isUnique = () => tables.filter((other) => other.name.endsWith(`.${ending}`)).length === 1;
  return parent && name.length > LONG_NAME && isUnique() ? GAP + ending : name;
}

export function tableSlot(context: ReadingContext, input: string): Slot {
  const { tables, draft, words } = context;
  const table = tableOf(context, input);
  const options = () =>
    tables.map((other) => ({
      id: other.name,
      label: other === table ? shortName(tables, other) : other.name,
      choose: () => withTable(draft, input, other),
    }));
  return {
    label: words.t('scenario.tableFor', { label: INPUTS[input]!.label }),
    text: draft.binding[input]?.table || GAP,
    isOpen: !table,
    list: { value: table?.name ?? UNCHOSEN, options },
  };
}

/** `whenUnbound` is how the slot reads with nothing in it. Without that, it has to be filled. */
export function sourceSlot(context: ReadingContext, path: string, whenUnbound?: string): Slot {
  const { draft, words } = context;
  const [[input, name], field, source] = [splitPath(path), fieldAt(path)!, sourceAt(draft, path)];
  const table = tableOf(context, input);
  const isNumber = field.kind === 'number';
  const lists = () => (table && LISTS.includes(name!) ? listFormulas(context, table) : []);
  const option = (id: string, label: string, chosen?: FieldSource): Option => ({
    id,
    label,
    choose: () => withTyping(withSource(draft, path, chosen), path, id === 'formula'),
  });
  const text = source === undefined ? '' : sourceText(source);
  const options = () => [
    ...(whenUnbound === undefined ? [] : [option('unbound', whenUnbound)]),
    ...lists().map((formula) => option(`=${formula}`, formula, { formula })),
    // Times such as 1:30 are text, so columns of text are offered for a number too, after the others.
    ...(table?.columns ?? [])
      .toSorted((a, b) => (isNumber ? Number(isNumeric(b)) - Number(isNumeric(a)) : 0))
      .map((column) => option(`:${column.name}`, column.name, column.name)),
    option('constant', words.t(isNumber ? 'setup.typedNumber' : 'setup.typedText'), { constant: '' }),
    option('formula', words.t('setup.typedFormula'), {
      formula: typeof source === 'string' && source ? spellPath(source) : text,
    }),
  ];
  const slot = (value: string, more: Partial<Slot>): Slot => ({
    label: `${words.text(INPUTS[input]!.label)}: ${words.text(field.label)}`,
    text: text || GAP,
    list: { value, options },
    ...more,
  });

  if (source === undefined && whenUnbound !== undefined) return slot('unbound', { text: whenUnbound });
  if (typeof source !== 'object')
    return table?.columns.some((column) => column.name === source)
      ? slot(`:${source}`, {})
      : slot(UNCHOSEN, { isOpen: true });
  const isOpen = text.trim() === '';
  if ('constant' in source) {
    const kind = !isNumber ? 'text' : field.unit === 'seconds' ? 'seconds' : 'number';
    const enter = (constant: string) => withSource(draft, path, { constant });
    const shown = kind === 'seconds' && Number(text) >= 0 ? words.t('setup.seconds', { text }) : text;
    return slot('constant', { isOpen, text: isOpen ? GAP : shown, typed: { kind, text, enter } });
  }
  if (!draft.typed?.includes(path) && lists().includes(text)) return slot(`=${text}`, {});
  const enter = (formula: string) => withTyping(withSource(draft, path, { formula }), path, true);
  return slot('formula', { isOpen, typed: { kind: 'formula', text, input, enter } });
}

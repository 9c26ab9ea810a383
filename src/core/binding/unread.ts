// Names what a timeline leaves unread in the tables of its waves, since any of it may change the totals.
import type { ModelInfo } from '../../sdk';
import { problem, type Problem } from '../base/problems';
import { Book, type Sheet } from '../formulas/book';
import { mentionsOf } from '../formulas/mentions';
import { countRows } from '../project/pages';
import type { Binding } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { spellName } from '../syntax/tokens';
import { ancestorsOf, childrenOf, withDescendants } from '../tables/family';
import { parseNumber } from '../tables/numbers';
import { mayBeQuantity } from '../tables/quantities';
import { textOf, type Column } from '../tables/table';
import { spawnMeanings } from '../vocabulary/spawn-names';
import { fieldVariables } from './field-sources';
import { filledTexts } from './field-values';
import { spawnScopeOf } from './spawn-scope';

const SAMPLED_ROWS = 2000;
/** Tables of stages and of enemies say much that has nothing to do with spawns, so they are not among these. */
const SPAWN_INPUTS = ['waves', 'triggers', 'bosses', 'rates', 'mixKeys', 'hpKeys', 'mix'];
/** A name made only of these words tells rows apart, and changes no total. */
const LABELS = ['id', 'index', 'wave', 'name'];
/** A setting that says how waves grow has a word from each of these lists. */
const GROWTH = [
  ['wave', 'enemy', 'spawn'],
  ['hp', 'count', 'speed', 'interval', 'rate', 'mode'],
  ['multiplier', 'bonus', 'per', 'percent'],
];

const textsOf = ({ rows }: Sheet, column: Column) =>
  filledTexts(rows.slice(0, SAMPLED_ROWS).map((row) => textOf(row, column)));
/** The columns `chances.0`, `chances.1` and so on are one list, which a formula reads by its name. */
const listOf = (name: string) => name.replace(/\.\d+$/, '');
const fold = (text: string) => text.normalize().toLowerCase();

/** For each table, the ids of the columns that any field, filter or formula reads. */
function readColumns(book: Book, binding: Binding): Map<number, Set<number>> {
  const read = new Map<number, Set<number>>();
  const columnsOf = (table: number) => read.get(table) ?? read.set(table, new Set()).get(table)!;
  for (const [input, bound] of Object.entries(binding)) {
    const sheet = book.named(bound.table);
    if (!sheet) continue;
    const [own, scope] = [columnsOf(sheet.head.id), spawnScopeOf(book, binding, input)];
    for (const [field, source] of Object.entries(bound.fields)) {
      const column = sheet.head.columns.find(({ name }) => name === source);
      if (column) own.add(column.id);
      if (typeof source === 'string' || !('formula' in source)) continue;
      for (const { id, name } of sheet.head.columns)
        if ([listOf(name), spellName(listOf(name))].includes(source.formula.trim())) own.add(id);
      const variables = fieldVariables(bound, field) ?? scope?.variables;
      for (const mention of mentionsOf(source.formula, { book, sheet, variables, related: scope?.related }))
        if (mention.kind === 'column') columnsOf(mention.table).add(mention.column);
    }
  }
  return read;
}

function enemyNames(book: Book, { enemies }: Binding): Set<string> {
  const sheet = book.named(enemies?.table);
  if (!sheet) return new Set();
  const { columns, key } = sheet.head;
  const naming = columns.filter(({ id, name }) => name === enemies!.fields.id || key.includes(id));
  return new Set(naming.flatMap((column) => textsOf(sheet, column)).map(fold));
}

/** Whether a column holds numbers other than 0, or enemies. */
function mayMatter(sheet: Sheet, column: Column, enemies: ReadonlySet<string>): boolean {
  const meanings = spawnMeanings(column.name);
  const texts = textsOf(sheet, column).filter((text) => parseNumber(text) !== 0);
  const namesEnemy = (text: string) =>
    [text, ...text.split(/[&|;,+/:*"[\]\n]/)].some((item) => enemies.has(fold(item.trim())));
  if (meanings.length > 0 && meanings.every((word) => LABELS.includes(word))) return false;
  if (meanings.length === 0 && sheet.head.key.includes(column.id)) return false;
  if (column.type === 'nested') return texts.some((text) => /\d/.test(text) || namesEnemy(text));
  const isAboutEnemies = ['enemy', 'boss', 'elite'].some((word) => meanings.includes(word));
  return texts.some((text) => isAboutEnemies || mayBeQuantity(text) || namesEnemy(text));
}

/** One row of values, or rows of a key, a value and perhaps notes. A workbook's other sheets are never loaded. */
const isLikeSettings = ({ columns, groups }: TableHead) => columns.length <= 4 || countRows(groups) === 1;

/** The names in a table of settings, such as `hp_multiplier_per_wave`, that say how waves grow. */
function growthSettings(sheet: Sheet, read: ReadonlySet<number> | undefined): string[] {
  const { columns, key } = sheet.head;
  const keyColumn = columns.find(({ id }) => id === key[0]);
  const names =
    sheet.rows.length === 1 ? columns.filter(({ id }) => !read?.has(id)).map(({ name }) => name) : [];
  // A formula that looks up one row of keys and values may well look up the others.
  const keys = keyColumn && !read ? textsOf(sheet, keyColumn) : [];
  return [...names, ...keys].filter((name) => {
    const meanings = spawnMeanings(name);
    return GROWTH.every((words) => words.some((word) => meanings.includes(word)));
  });
}

/** One warning for each table that has something unread. It is empty for a model that plays no timeline. */
export function warnOfUnread(snapshot: Snapshot, model: ModelInfo, binding: Binding): Problem[] {
  if (!model.timeline) return [];
  const book = new Book(snapshot);
  const sheets = [...new Set(SPAWN_INPUTS.flatMap((input) => book.named(binding[input]?.table) ?? []))];
  const [read, enemies] = [readColumns(book, binding), enemyNames(book, binding)];
  const isUsed = (head: TableHead) => withDescendants(snapshot, head).some(({ id }) => read.has(id));

  const inWaves = sheets.map((sheet) => {
    const { head } = sheet;
    const isUnread = (from: Sheet) => (column: Column) =>
      !column.role && !read.get(from.head.id)?.has(column.id) && mayMatter(from, column, enemies);
    const lists = childrenOf(snapshot, head).filter(
      (child) => !isUsed(child) && child.columns.some(isUnread(book.sheet(child.name))),
    );
    const columns = new Set(head.columns.filter(isUnread(sheet)).map(({ name }) => listOf(name)));
    return { head, names: [...columns, ...lists.map(({ parent }) => parent!.field)] };
  });

  const files = sheets.flatMap(({ head }) => {
    const top = ancestorsOf(snapshot, head).find(({ parent }) => !parent) ?? head;
    return top.source?.source ?? [];
  });
  const inSettings = snapshot
    .all('tables')
    .filter((head) => head.source && files.includes(head.source.source) && !head.parent)
    .filter(isLikeSettings)
    .filter((head) => !sheets.some((sheet) => sheet.head.id === head.id))
    .map((head) => ({ head, names: growthSettings(book.sheet(head.name), read.get(head.id)) }));

  return [...inWaves, ...inSettings]
    .filter(({ names }) => names.length > 0)
    .map(({ head, names }) => problem('notRead', { table: head.name, names: names.join(', ') }));
}

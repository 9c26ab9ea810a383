// A project's tables as a proposal sees them: what each name means, and what each column holds. Rows are read only
// for the tables whose names make them worth it.
import { filledTexts, quantityIn } from '../../binding/field-values';
import { withGroupsFilled } from '../../binding/groups';
import { sourceOf, type SampledColumn } from '../../binding/match-columns';
import { isStarterTable, sampleTable } from '../../binding/sample-table';
import { readRows } from '../../project/pages';
import type { FieldSource } from '../../project/settings';
import type { Snapshot, TableHead } from '../../project/snapshot';
import { bareName } from '../../spawns/names';
import { isBlankMark, meansNone, splitAmount, splitItems } from '../../spawns/lists';
import { spellName } from '../../syntax/tokens';
import { childrenOf, isPlaceColumn, parentPathReader } from '../../tables/family';
import { nestedText } from '../../tables/nested';
import { parseNumber } from '../../tables/numbers';
import { textOf, type Row } from '../../tables/table';
import { topScorers } from '../../vocabulary/phrases';
import { scoreName, spawnMeanings, type Role } from '../../vocabulary/spawn-names';

const SURVEYED_ROWS = 2000;
/** A description counts for this much of a name. */
const DESCRIBED = 0.9;

export class SurveyedColumn {
  readonly table: SurveyedTable;
  readonly column: SampledColumn;
  readonly meanings: string[];
  /** For the columns `chances.0`, `chances.1` and so on, which are read as one list. */
  readonly parts?: SampledColumn[];
  readonly #described: string[];
  #texts?: string[];
  #numbers?: (number | undefined)[];
  #names?: string[];
  #folded?: Set<string>;

  constructor(table: SurveyedTable, column: SampledColumn, parts?: SampledColumn[]) {
    [this.table, this.column, this.parts] = [table, column, parts];
    this.meanings = table.survey.meaningsOf(column.name);
    this.#described = table.survey.meaningsOf(column.description.replace(/[(（].*/s, ''));
  }

  get name(): string {
    return this.column.name;
  }

  get source(): FieldSource {
    return this.parts ? { formula: this.formula } : sourceOf(this.column);
  }

  get formula(): string {
    const isPath = this.name.split('.').every((step) => spellName(step) === step);
    return this.column.inside?.formula ?? (isPath ? this.name : spellName(this.name));
  }

  score(role: Role): number {
    return Math.max(scoreName(this.meanings, role), DESCRIBED * scoreName(this.#described, role));
  }

  has(...meanings: string[]): boolean {
    return meanings.some((meaning) => this.meanings.includes(meaning));
  }

  /** Each row's text. A stage or a wave that is named only on its first row is filled in below. */
  get texts(): string[] {
    const { head, rows } = this.table;
    const path = this.column.inside ? this.name.split('.').slice(1) : [];
    const read = (row: Row) =>
      this.parts?.map((part) => textOf(row, part)).join(';') ?? nestedText(textOf(row, this.column), path);
    const filled = () => (path.length > 0 ? rows : withGroupsFilled(head, rows, [this.column]));
    return (this.#texts ??= filled().map((row) => read(row).trim()));
  }

  /** Each row's number, with a time such as `1:30` in seconds. */
  get numbers(): (number | undefined)[] {
    const { head, rows } = this.table;
    const cell = this.column.inside ? undefined : { table: { name: head.name, rows }, column: this.column };
    return (this.#numbers ??= this.texts.map((text) => {
      const read = text === '' ? null : quantityIn(text, { cell });
      return read && read !== 'unclear' ? read.value : undefined;
    }));
  }

  get values(): number[] {
    return this.numbers.filter((value) => value !== undefined);
  }

  get isEmpty(): boolean {
    return this.table.rows.length > 0 && filledTexts(this.texts).length === 0;
  }

  /** Whether most cells hold one number each. A typo in a few of them is reported when they are read. */
  get isNumbers(): boolean {
    const { length } = this.values;
    const filled = filledTexts(this.texts).filter((text) => length === 0 || !isBlankMark(text));
    return this.column.type !== 'list' && length * 2 >= filled.length && !this.isFlag;
  }

  get isNumberLists(): boolean {
    const items = filledTexts(this.texts).flatMap(splitItems);
    const hasLists = this.values.length < filledTexts(this.texts).length;
    return hasLists && items.length > 0 && items.every((item) => parseNumber(item) !== null);
  }

  get isLists(): boolean {
    return this.texts.some((text) => splitItems(text).length > 1);
  }

  /** Whether every cell is a multiplier such as `x1.5`. */
  get isFactors(): boolean {
    const filled = filledTexts(this.texts);
    return filled.length > 0 && filled.every((text) => /^[x×]|[x×배]$/i.test(text)) && this.isNumbers;
  }

  get isFlag(): boolean {
    return this.column.type === 'boolean';
  }

  /** The different things that the cells name, alone or in lists. */
  get names(): string[] {
    // An enemy may well be called `3 Headed Dog`.
    const isKey = (item: string) =>
      /^\d+\s/.test(item) && this.table.survey.tables.some(({ key }) => key !== this && key?.holds(item));
    this.#names ??= [...new Set([...new Set(filledTexts(this.texts))].flatMap(splitItems))]
      .map((item) => (isKey(item) ? item : splitAmount(item).name))
      .filter((name) => !meansNone(name));
    return this.#names;
  }

  /** Whether a cell has this text, whatever its letter case. */
  holds(name: string): boolean {
    return (this.#folded ??= new Set(this.texts.map(bareName))).has(bareName(name));
  }

  get isUnique(): boolean {
    const filled = filledTexts(this.texts);
    return new Set(filled).size === filled.length;
  }
}

export class SurveyedTable {
  readonly survey: Survey;
  readonly head: TableHead;
  /** The meanings of its own name, which for a child table is the field that holds it. */
  readonly meanings: string[];
  #rows?: Row[];
  #columns?: SurveyedColumn[];

  constructor(survey: Survey, head: TableHead) {
    [this.survey, this.head] = [survey, head];
    this.meanings = spawnMeanings(head.parent?.field.split('.').at(-1) ?? head.name);
  }

  get name(): string {
    return this.head.name;
  }

  has(...meanings: string[]): boolean {
    return meanings.some((meaning) => this.meanings.includes(meaning));
  }

  get rows(): Row[] {
    return (this.#rows ??= readRows(this.survey.snapshot.objects, this.head.groups, 0, SURVEYED_ROWS));
  }

  /** Without those that only say where a row belongs. */
  get columns(): SurveyedColumn[] {
    if (this.#columns) return this.#columns;
    const { head, survey } = this;
    const isNested = head.columns.some(({ type }) => type === 'nested');
    const all: SampledColumn[] = isNested ? sampleTable(survey.snapshot, head).columns : head.columns;
    const own = all.filter((column) => !isPlaceColumn(column) && column.type !== 'nested');
    const lists = Map.groupBy(own, ({ name }) => name.replace(/\.\d+$/, ''));
    return (this.#columns = [...lists].flatMap(([name, parts]) => {
      if (parts[0]!.name !== `${name}.0`) return parts.map((part) => new SurveyedColumn(this, part));
      return new SurveyedColumn(this, { ...parts[0]!, name, type: 'list' }, parts);
    }));
  }

  column(source: FieldSource | undefined): SurveyedColumn | undefined {
    return this.columns.find((column) => JSON.stringify(column.source) === JSON.stringify(source));
  }

  /** The one column that is the table's key. */
  get key(): SurveyedColumn | undefined {
    const { key } = this.head;
    return key.length === 1 ? this.columns.find(({ column }) => column.id === key[0]) : undefined;
  }

  get parent(): SurveyedTable | undefined {
    return this.head.parent && this.survey.table(this.head.parent.table);
  }

  /** The nearest first. */
  get ancestors(): SurveyedTable[] {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  get children(): SurveyedTable[] {
    return childrenOf(this.survey.snapshot, this.head).map(({ id }) => this.survey.table(id));
  }

  get descendants(): SurveyedTable[] {
    return this.children.flatMap((child) => [child, ...child.descendants]);
  }

  get isStarter(): boolean {
    return isStarterTable(this.survey.snapshot, this.head);
  }

  /** The indexes of the rows, split by their parent rows and by these columns' values. */
  split(columns: readonly (SurveyedColumn | undefined)[]): number[][] {
    const parentOf = parentPathReader(this.head);
    const placeOf = (at: number) => [...parentOf(this.rows[at]!), ...columns.map((one) => one?.texts[at])];
    return [...Map.groupBy(this.rows.keys(), (at) => placeOf(at).join('\0')).values()];
  }

  /** From 0 to 1: how near the two tables' files lie. It tells a CSV's own enemies from those of its generated copy. */
  nearness(other: SurveyedTable): number {
    const [own, theirs] = [this, other].map(({ head, ancestors }) => {
      const link = (ancestors.at(-1)?.head ?? head).source;
      const source = link && this.survey.snapshot.byId('sources', link.source);
      return source?.path ?? source?.fileName ?? '';
    }) as [string, string];
    if (own === theirs) return 1;
    const [first, second] = [own.split('/').slice(0, -1), theirs.split('/').slice(0, -1)];
    const parting = first.findIndex((folder, at) => folder !== second[at]);
    const steps = first.length + second.length - 2 * (parting < 0 ? first.length : parting);
    return 0.6 / (1 + steps) + (own.split('.').at(-1) === theirs.split('.').at(-1) ? 0.3 : 0);
  }
}

export class Survey {
  readonly snapshot: Snapshot;
  readonly tables: SurveyedTable[];
  readonly #meanings = new Map<string, string[]>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.tables = snapshot.all('tables').map((head) => new SurveyedTable(this, head));
  }

  /** Many tables share their columns' names, so each name is worked out once. */
  meaningsOf(name: string): string[] {
    if (!this.#meanings.has(name)) this.#meanings.set(name, spawnMeanings(name));
    return this.#meanings.get(name)!;
  }

  table(name: string | number): SurveyedTable {
    return this.tables[this.snapshot.indexOf('tables', this.snapshot.head(name).id)]!;
  }
}

/** The item with the highest score above 0. Of equals, the first. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  return topScorers(items, scoreOf)[0];
}

/** The share of `names` that a column holds. */
export const coverage = (names: readonly string[], column: SurveyedColumn): number =>
  names.filter((name) => column.holds(name)).length / (names.length || 1);

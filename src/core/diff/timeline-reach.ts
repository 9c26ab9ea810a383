// Finds the stages that a change can have reached, without reading any stage. It may name too many, but never too few.
import { timelineInputs, type ModelInfo } from '../../sdk';
import { unlessRefused } from '../base/problems';
import { Book, type Sheet } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import type { Mention } from '../formulas/compiler';
import type { Scenario } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { ancestorsOf } from '../tables/family';
import { textOf, type Row } from '../tables/table';
import { stageParamsReader, type StageParams } from '../timelines/view/stage-list';
import { EnemyRenamer, enemyNameOf, listsEnemies, namingColumn } from '../usages/enemy-names';
import { formulaHolders, scopeOf } from '../usages/formula-holders';
import { modelPointersInto } from '../usages/model-pointers';
import { pointersInto } from '../usages/usages';
import type { TableChanges } from './changes';

/** Having no parameter to agree on, it stands for every stage. */
const EVERY_STAGE: StageParams = {};

/** What one side's timeline reads. */
export class TimelineReach {
  readonly book: Book;
  readonly #models: readonly ModelInfo[];
  readonly #scenario: Scenario;
  /** The names of the columns that it reads, by table. */
  readonly #columns = new Map<number, Set<string>>();
  /** The tables in which a formula may read any row, whatever the stage. */
  readonly #searched = new Set<number>();
  readonly #readers = new Map<Sheet, (row: Row) => StageParams>();

  constructor(snapshot: Snapshot, models: readonly ModelInfo[], scenario: Scenario) {
    [this.book, this.#models, this.#scenario] = [new Book(snapshot), models, scenario];
    const scale = models.find(({ name }) => name === scenario.model)?.timeline?.countTimes?.input;
    const isRead = (input: string) => Object.hasOwn(timelineInputs, input) || input === scale;
    for (const [input, { table, fields }] of Object.entries(scenario.binding)) {
      const head = this.book.named(table)?.head;
      if (!head || !isRead(input)) continue;
      for (const { id } of [...ancestorsOf(snapshot, head), head]) this.#note(id);
      for (const { id, name } of head.columns)
        if (input === scale || head.key.includes(id) || Object.values(fields).includes(name))
          this.#note(head.id, id);
    }
    for (const holder of formulaHolders(snapshot)) {
      const { owner, feeds, text } = holder;
      if (owner.collection !== 'scenarios' || owner.name !== scenario.name || !isRead(feeds?.input ?? ''))
        continue;
      const scope = scopeOf(this.book, holder);
      const onMention = ({ kind, table }: Mention) =>
        void ((kind === 'table' || kind === 'constant') && this.#searched.add(table));
      for (const read of unlessRefused(() => compileFormula(text, { ...scope, onMention }))?.reads ?? []) {
        this.#note(read.table, read.column);
        const isOwn = read.table === scope.sheet?.head.id;
        if (read.reach === 'above' || (read.reach === 'any' && isOwn)) this.#searched.add(read.table);
      }
    }
  }

  #note(table: number, column?: number): void {
    if (!this.#columns.has(table)) this.#columns.set(table, new Set());
    const name = this.book.sheet(table).head.columns.find(({ id }) => id === column)?.name;
    if (name !== undefined) this.#columns.get(table)!.add(name);
  }

  reads(table: number): boolean {
    return this.#columns.has(table);
  }

  /** The row, and the rows that it lies under. */
  *#upFrom(sheet: Sheet, row: Row): Generator<[Sheet, Row]> {
    yield [sheet, row];
    const above = sheet.parent && sheet.rowAbove(sheet.parent, row);
    if (above) yield* this.#upFrom(sheet.parent!, above);
  }

  #stageOf(start: Sheet, startRow: Row): StageParams {
    const found = [...this.#upFrom(start, startRow)].map(([sheet, row]) => {
      if (!this.#readers.has(sheet))
        this.#readers.set(sheet, stageParamsReader(this.#scenario.binding, sheet));
      return this.#readers.get(sheet)!(row);
    });
    return Object.assign({}, ...found);
  }

  /** The stages of the rows that spawn these enemies. */
  #stagesSpawning({ head }: Sheet, enemies: Row[]): StageParams[] {
    const [{ snapshot }, { binding }] = [this.book, this.#scenario];
    const by = namingColumn(binding, head);
    const renamer = EnemyRenamer.finding(
      snapshot,
      head,
      enemies.map((row) => enemyNameOf(head, row, by)),
      by,
    );
    const isWorkedOut = Object.entries(binding).some(([input, { fields }]) =>
      Object.entries(fields).some(
        ([field, source]) =>
          typeof source === 'object' &&
          (listsEnemies(input, field) || (input === 'enemies' && field === 'id')),
      ),
    );
    if (isWorkedOut || renamer.inBinding(binding)) return [EVERY_STAGE];
    return [...pointersInto(snapshot, head), ...modelPointersInto(snapshot, this.#models, head, by)]
      .filter(({ from }) => this.reads(from.id))
      .flatMap(({ from, column }) => {
        const sheet = this.book.sheet(from.id);
        return sheet.rows
          .filter((row) => renamer.isIn(textOf(row, column)))
          .map((row) => this.#stageOf(sheet, row));
      });
  }

  /** What a stage has to agree with in order to read one of the table's changes, on this side of them. */
  stagesReached(
    table: number,
    { rows, columns, facts }: TableChanges,
    side: 'before' | 'after',
  ): StageParams[] {
    const [sheet, read] = [this.book.sheet(table), this.#columns.get(table)!];
    if (facts.some(({ subject, name }) => subject === 'table' || (subject === 'column' && read.has(name))))
      return [EVERY_STAGE];
    const changed = rows
      .filter(
        ({ state, isMoved, cells }) =>
          state === 'added' ||
          state === 'removed' ||
          isMoved ||
          cells.some(({ column }) => read.has(columns[column]!.name)),
      )
      .flatMap((row) => (row[side] ? sheet.rows[row[side].index]! : []));
    if (changed.length === 0) return [];
    if (this.#searched.has(table)) return [EVERY_STAGE];
    const enemies = this.book.named(this.#scenario.binding.enemies?.table);
    const owners = changed.flatMap((row) =>
      [...this.#upFrom(sheet, row)].flatMap(([above, own]) => (above === enemies ? own : [])),
    );
    const isOnlyEnemies = Object.entries(this.#scenario.binding).every(
      ([input, bound]) => input === 'enemies' || bound.table !== sheet.head.name,
    );
    return [
      ...(owners.length > 0 ? this.#stagesSpawning(enemies!, owners) : []),
      ...(owners.length > 0 && isOnlyEnemies ? [] : changed.map((row) => this.#stageOf(sheet, row))),
    ];
  }
}

// Merges three states of one table, cell by cell. The result keeps my ids, and gives new ones to what they added.
import type { Kinship } from '../diff/match';
import { fromRuns } from '../project/source';
import { formatAddress } from '../tables/address';
import { freeName } from '../tables/names';
import { notationOf, putTag, putText, textOf, type Column, type Row, type Table } from '../tables/table';
import { firstInvalid } from '../tables/values';
import { disagree, mergeCell } from './cells';
import {
  differsFromBase,
  mapSides,
  type Editor,
  type ConflictResolver,
  type Side,
  type Triple,
} from './conflicts';
import { findRenames, type MergedColumn } from './find-renames';
import { LineUp, type TableSide } from './line-up';
import type { TableRenames } from './renames';

export interface TableOptions {
  /** The side whose source file the result will be written into. */
  file: Editor;
  /** `unrelated` where the base and theirs are files that were just read. */
  kinship: Kinship;
  /** The same for mine, where the base has been given my ids. */
  myKinship?: Kinship;
}

/** What one of their ids is in the result. One that is not in the result gets an id that nothing else has. */
export interface Renumbering {
  row(id: number): number;
  column(id: number): number;
}

function numbering<T extends { id: number }>(triples: Triple<T>[], used: number[], first: number) {
  let last = used.reduce((max, id) => Math.max(max, id), first - 1);
  const known = new Map(
    triples.flatMap(({ mine, theirs }) => (mine && theirs ? [[theirs.id, mine.id]] : [])),
  );
  const next = () => ++last;
  const ofTheirs = (id: number) => known.get(id) ?? known.set(id, next()).get(id)!;
  return { next, ofTheirs, of: ({ mine, theirs }: Triple<T>) => mine?.id ?? ofTheirs(theirs!.id) };
}

/** How its text is read is one choice, and is not merged part by part. */
function columnParts({ id, type, decimalComma, padded, separator, item, ...parts }: Column) {
  return { ...parts, type };
}

class TableMerge {
  readonly #sides: Record<Side, TableSide>;
  readonly #referee: ConflictResolver;
  readonly #file: Side;
  readonly #isRead: boolean;
  readonly #lines: LineUp;

  constructor(
    sides: Record<Side, TableSide>,
    referee: ConflictResolver,
    { file, kinship, myKinship = kinship }: TableOptions,
  ) {
    [this.#sides, this.#referee, this.#file] = [sides, referee, file];
    this.#isRead = kinship === 'unrelated';
    this.#lines = new LineUp(sides, { mine: myKinship, theirs: kinship }, referee);
  }

  /** A file knows nothing of what the project adds to a column, and the type that it seems to have is a guess. */
  #partsOf(from: Triple<Column>) {
    const { base, mine, theirs } = from;
    const parts = mapSides(from, (column, side) =>
      columnParts(this.#isRead && side !== 'mine' ? { ...column, references: undefined } : column),
    );
    if (!this.#isRead || !base || !mine || !theirs) return parts;
    const texts = () => this.#sides.theirs.rows.map((row) => textOf(row, theirs));
    const mayBeChosen = theirs.type !== mine.type && (mine.type !== base.type || theirs.name !== base.name);
    const type = mayBeChosen && firstInvalid(texts(), mine) < 0 ? base.type : theirs.type;
    return { ...parts, theirs: { ...parts.theirs!, type } };
  }

  #mergeColumns(idOf: (columns: Triple<Column>) => number): MergedColumn[] {
    const names = new Set<string>();
    return this.#lines.columns.flatMap((from) => {
      const about = {
        subject: 'column' as const,
        name: `${this.#sides.mine.name}.${(from.mine ?? from.theirs)!.name}`,
      };
      const parts = this.#partsOf(from);
      const edits = (side: Side) => this.#lines.rows.filter((rows) => this.#lines.isEdit(side, rows, from));
      const isEdited = (side: Side) =>
        differsFromBase(
          mapSides(parts, ({ type, ...others }) => others),
          side,
        ) || edits(side).length > 0;
      const describe = () => {
        const rows = edits(from.mine ? 'mine' : 'theirs').slice(0, 20);
        const texts = mapSides(from, (_, side) => rows.map((row) => this.#lines.held(side, row, from).text));
        return { ...about, headings: rows.map((row) => this.#lines.nameRow(row)), ...texts };
      };
      if (!this.#referee.keeps(from, isEdited, describe)) return [];
      const merged = this.#referee.partsOfKept(about, parts);
      const notations = mapSides(from, notationOf);
      const isTheirs =
        from.theirs?.type === merged.type &&
        (from.mine?.type !== merged.type || !differsFromBase(notations, 'mine'));
      const name = freeName(merged.name, (wanted) => names.has(wanted));
      names.add(name);
      const column = {
        ...(from.mine ?? from.theirs)!,
        ...notations[isTheirs ? 'theirs' : 'mine'],
        id: idOf(from),
      };
      const { formula, references, helper, locked, description } = merged;
      return { from, column: { ...column, name, description, formula, references, helper, locked } };
    });
  }

  #mergeRow(id: number, rows: Triple<Row>, columns: MergedColumn[]): Row {
    const row: Row = { id, cells: [] };
    for (const { column, from } of columns) {
      const cells = {
        base: this.#lines.held('base', rows, from),
        mine: this.#lines.held('mine', rows, from),
        theirs: this.#lines.held('theirs', rows, from),
      };
      const name = () => formatAddress(this.#sides.mine.name, this.#lines.nameRow(rows), column.name);
      const { text, tag } = mergeCell(cells, { column, file: this.#file, name }, this.#referee);
      putText(row, column.id, text);
      if (tag) putTag(row, column.id, tag);
    }
    return row;
  }

  /** None where it is deleted, and two where both new rows are to be kept. */
  #rowsFrom(rows: Triple<Row>, columns: MergedColumn[]): Triple<Row>[] {
    const stays = rows.base && this.#lines.unplaced.get(rows.base);
    if (stays !== undefined) return stays ? [rows] : [];
    const isEdited = (side: Side) => columns.some(({ from }) => this.#lines.isEdit(side, rows, from));
    if (!this.#referee.keeps(rows, isEdited, () => this.#lines.describe(rows))) return [];
    const { base, mine, theirs } = rows;
    const clash = ({ from }: MergedColumn) =>
      from.mine &&
      from.theirs &&
      disagree(this.#lines.held('mine', rows, from), this.#lines.held('theirs', rows, from));
    if (base || !mine || !theirs || !columns.some(clash)) return [rows];
    const answer = this.#referee.ask({ kind: 'bothAdded', ...this.#lines.describe(rows) });
    return answer === 'both' ? [{ mine }, { theirs }] : [answer === 'theirs' ? { theirs } : { mine }];
  }

  merge(): { table: Table; renumbering: Renumbering; renames: Triple<TableRenames> } {
    const { mine } = this.#sides;
    const ids = (items: { id: number }[]) => items.map(({ id }) => id);
    // Never the id of something deleted, which an export would take the new thing for.
    const columnIds = numbering(
      this.#lines.columns,
      ids(mine.columns).concat(mine.source?.columnIds ?? []),
      0,
    );
    const rowIds = numbering(this.#lines.rows, ids(mine.rows).concat(fromRuns(mine.source?.rowIds ?? [])), 1);
    const columns = this.#mergeColumns(columnIds.of);
    const rows = this.#lines.rows.flatMap((triple) =>
      this.#rowsFrom(triple, columns).map((from, nth) => ({
        row: this.#mergeRow(nth > 0 ? rowIds.next() : rowIds.of(triple), from, columns),
        from,
      })),
    );

    const nameOf = (side: Side, id?: number) =>
      columns.find(({ from }) => from[side] && from[side].id === id)?.column.name;
    const idOf = (name?: string) => columns.find(({ column }) => column.name === name)?.column.id;
    const shapes = mapSides(this.#sides, ({ name, key, lock, constants }, side) => ({
      name,
      key: key.length > 0 ? key.flatMap((id) => nameOf(side, id) ?? []) : undefined,
      lock,
      constants: nameOf(side, constants),
    }));
    // A file is read with the key that it had, by name. Where it has renamed that column, its key is only a guess.
    const isKeyRenamed = columns.some(
      ({ from: { base, theirs } }) =>
        base && theirs && base.name !== theirs.name && this.#sides.base.key.includes(base.id),
    );
    if (this.#isRead && isKeyRenamed) shapes.theirs!.key = shapes.base!.key;
    const {
      name,
      key = [],
      lock,
      constants,
    } = this.#referee.parts({ subject: 'table', name: mine.name }, shapes);
    return {
      table: {
        id: mine.id,
        name,
        columns: columns.map(({ column }) => column),
        key: key.map((part) => idOf(part)!),
        rows: rows.map(({ row }) => row),
        lock,
        constants: idOf(constants),
      },
      renumbering: { row: rowIds.ofTheirs, column: columnIds.ofTheirs },
      renames: findRenames(this.#lines, { name, columns, rows }, this.#isRead),
    };
  }
}

/** Without a base, both sides have added the table. Without mine, only they have it. */
export function mergeTable(
  { base, mine, theirs }: Triple<TableSide> & { theirs: TableSide },
  referee: ConflictResolver,
  options: TableOptions,
) {
  const nothing: TableSide = { id: theirs.id, name: (mine ?? theirs).name, columns: [], key: [], rows: [] };
  const sides = { base: (mine && base) ?? nothing, mine: mine ?? nothing, theirs };
  return new TableMerge(sides, referee, options).merge();
}

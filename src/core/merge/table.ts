// Merges three states of one table, cell by cell. The result keeps my ids, and gives new ones to what they added.
import type { Relation } from '../row-matching/compare';
import { fromIdRanges } from '../project/source';
import { formatAddress } from '../tables/address';
import { freeName } from '../tables/names';
import {
  inheritedFrom,
  notationOf,
  putTag,
  putText,
  textOf,
  type Column,
  type Row,
  type Table,
} from '../tables/table';
import { firstInvalid } from '../tables/values';
import { disagree, mergeCell } from './cells';
import {
  differsFromBase,
  mapSides,
  type EditedSide,
  type ConflictResolver,
  type Side,
  type Triple,
} from './conflicts';
import { findRenames, type MergedColumn } from './find-renames';
import { AlignedTable, type TableSide } from './aligned-table';
import { frozenIfKept } from './frozen';
import type { TableRenames } from './renames';

export interface TableOptions {
  /** The side whose source file the merged table will be written into. */
  file: EditedSide;
  /** How their table relates to the base. It is `unrelated` if both were just read from files. */
  relation: Relation;
  /** How my table relates to the base, if that differs: a base that was read from a file may have been given my ids. */
  myRelation?: Relation;
}

/** Converts their ids to the result's. A row or column that is not in the result gets an unused id. */
export interface Renumbering {
  row(id: number): number;
  column(id: number): number;
}

function idAllocator<T extends { id: number }>(triples: Triple<T>[], used: number[], first: number) {
  let last = used.reduce((max, id) => Math.max(max, id), first - 1);
  const known = new Map(
    triples.flatMap(({ mine, theirs }) => (mine && theirs ? [[theirs.id, mine.id]] : [])),
  );
  /** Gives an item of theirs an id that none of mine has. */
  const apart = (id: number) => known.set(id, ++last).get(id)!;
  const ofTheirs = (id: number) => known.get(id) ?? apart(id);
  return { apart, ofTheirs, of: ({ mine, theirs }: Triple<T>) => mine?.id ?? ofTheirs(theirs!.id) };
}

/** The parts of a column that are merged one by one. Its notation is left out, and is taken whole from one side. */
function columnParts({ id, type, decimalComma, padded, separator, item, ...parts }: Column) {
  return { ...parts, type };
}

const isSummary = ({ mine, theirs }: Triple<Column>) => (mine ?? theirs)!.role === 'children';

class TableMerge {
  readonly #sides: Record<Side, TableSide>;
  readonly #resolver: ConflictResolver;
  readonly #file: Side;
  readonly #isFromFile: boolean;
  readonly #myRowsInFile: Set<number>;
  readonly #aligned: AlignedTable;
  /** The columns that sum up each row's children. They count as edits of the row, but are not merged. */
  readonly #summaries: Triple<Column>[];

  constructor(
    sides: Record<Side, TableSide>,
    resolver: ConflictResolver,
    { file, relation, myRelation = relation }: TableOptions,
  ) {
    [this.#sides, this.#resolver, this.#file] = [sides, resolver, file];
    this.#isFromFile = relation === 'unrelated';
    this.#myRowsInFile = new Set(sides.mine.source?.lineage ? fromIdRanges(sides.mine.source.rowIds) : []);
    this.#aligned = new AlignedTable(sides, { mine: myRelation, theirs: relation }, resolver);
    this.#summaries = this.#aligned.columns.filter(isSummary);
  }

  /** Each side's column parts. A file cannot hold references and its types are guesses, so it does not undo mine. */
  #partsOf(from: Triple<Column>) {
    const { base, mine, theirs } = from;
    const parts = mapSides(from, (column, side) =>
      columnParts(this.#isFromFile && side !== 'mine' ? { ...column, references: undefined } : column),
    );
    if (!this.#isFromFile || !base || !mine || !theirs) return parts;
    const texts = () => this.#sides.theirs.rows.map((row) => textOf(row, theirs));
    const mayBeChosen = theirs.type !== mine.type && (mine.type !== base.type || theirs.name !== base.name);
    const type = mayBeChosen && firstInvalid(texts(), mine) < 0 ? base.type : theirs.type;
    return { ...parts, theirs: { ...parts.theirs!, type } };
  }

  /** A field that I gave to a parent is a column of its heirs' table only once the file is read again. I did not delete it. */
  #isOnlyInherited({ base, mine, theirs }: Triple<Column>): boolean {
    if (!this.#isFromFile || !base || mine || !theirs) return false;
    const filled = this.#sides.base.rows.filter((row) => textOf(row, base) !== '');
    return filled.length > 0 && filled.every((row) => inheritedFrom(row, base) !== undefined);
  }

  #mergeColumns(idOf: (columns: Triple<Column>) => number): MergedColumn[] {
    const names = new Set<string>();
    return this.#aligned.columns.flatMap((aligned) => {
      if (isSummary(aligned)) return [];
      const from = this.#isOnlyInherited(aligned) ? { theirs: aligned.theirs } : aligned;
      const about = {
        subject: 'column' as const,
        name: `${this.#sides.mine.name}.${(from.mine ?? from.theirs)!.name}`,
      };
      const parts = this.#partsOf(from);
      const edits = (side: Side) =>
        this.#aligned.rows.filter((rows) => this.#aligned.isEdit(side, rows, from));
      const isEdited = (side: Side) =>
        differsFromBase(
          mapSides(parts, ({ type, ...others }) => others),
          side,
        ) || edits(side).length > 0;
      const describe = () => {
        const rows = edits(from.mine ? 'mine' : 'theirs').slice(0, 20);
        const texts = mapSides(from, (_, side) =>
          rows.map((row) => this.#aligned.cellOf(side, row, from).text),
        );
        const frozen = frozenIfKept(this.#aligned, this.#file, this.#aligned.rows, [from]);
        return { ...about, headings: rows.map((row) => this.#aligned.nameRow(row)), ...texts, ...frozen };
      };
      if (!this.#resolver.keeps(from, isEdited, describe)) return [];
      const merged = this.#resolver.partsOfKept(about, parts);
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
    const isWrittenCopy = this.#isFromFile && rows.base && rows.mine && !this.#myRowsInFile.has(rows.mine.id);
    for (const { column, from } of columns) {
      const cells = {
        base: this.#aligned.cellOf('base', rows, from),
        mine: this.#aligned.cellOf('mine', rows, from),
        theirs: this.#aligned.cellOf('theirs', rows, from),
      };
      // A copy shows its values as its own, where the file that it was written into lets it inherit them.
      if (isWrittenCopy && cells.base.inheritedText === cells.mine.text)
        cells.mine = { ...cells.base, tag: { ...cells.mine.tag, inherited: cells.base.tag!.inherited } };
      const name = () => formatAddress(this.#sides.mine.name, this.#aligned.nameRow(rows), column.name);
      const { text, tag } = mergeCell(cells, { column, file: this.#file, name }, this.#resolver);
      putText(row, column.id, text);
      if (tag) putTag(row, column.id, tag);
    }
    return row;
  }

  /** The result's rows for one aligned row: none if it is deleted, and two if both sides' new rows are kept. */
  #rowsFrom(rows: Triple<Row>, columns: MergedColumn[]): Triple<Row>[] {
    const stays = rows.base && this.#aligned.unplaced.get(rows.base);
    if (stays !== undefined) return stays ? [rows] : [];
    const compared = [...columns.map(({ from }) => from), ...this.#summaries];
    const isEdited = (side: Side) => compared.some((from) => this.#aligned.isEdit(side, rows, from));
    const describe = () => ({
      ...this.#aligned.describe(rows),
      ...frozenIfKept(this.#aligned, this.#file, [rows], compared),
    });
    if (!this.#resolver.keeps(rows, isEdited, describe)) return [];
    const { base, mine, theirs } = rows;
    const clash = (from: Triple<Column>) =>
      from.mine &&
      from.theirs &&
      disagree(this.#aligned.cellOf('mine', rows, from), this.#aligned.cellOf('theirs', rows, from));
    if (base || !mine || !theirs || !compared.some(clash)) return [rows];
    const answer = this.#resolver.ask({ kind: 'bothAdded', ...this.#aligned.describe(rows) });
    return answer === 'both' ? [{ mine }, { theirs }] : [answer === 'theirs' ? { theirs } : { mine }];
  }

  merge(): {
    table: Table;
    origins: Triple<number>[];
    renumbering: Renumbering;
    renames: Triple<TableRenames>;
  } {
    const { mine } = this.#sides;
    const ids = (items: { id: number }[]) => items.map(({ id }) => id);
    // The ids of deleted rows and columns are not reused, or an export would take the new one for the old.
    const columnIds = idAllocator(
      this.#aligned.columns,
      ids(mine.columns).concat(mine.source?.columnIds ?? []),
      0,
    );
    const rowIds = idAllocator(
      this.#aligned.rows,
      ids(mine.rows).concat(fromIdRanges(mine.source?.rowIds ?? [])),
      1,
    );
    const columns = this.#mergeColumns(columnIds.of);
    const rows = this.#aligned.rows.flatMap((triple) =>
      this.#rowsFrom(triple, columns).map((from, nth) => ({
        row: this.#mergeRow(nth > 0 ? rowIds.apart(from.theirs!.id) : rowIds.of(triple), from, columns),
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
    // A file is read with its earlier key, found by name. If it renamed that column, its key is a guess and is ignored.
    const isKeyRenamed = columns.some(
      ({ from: { base, theirs } }) =>
        base && theirs && base.name !== theirs.name && this.#sides.base.key.includes(base.id),
    );
    if (this.#isFromFile && isKeyRenamed) shapes.theirs!.key = shapes.base!.key;
    const {
      name,
      key = [],
      lock,
      constants,
    } = this.#resolver.parts({ subject: 'table', name: mine.name }, shapes);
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
      origins: rows.map(({ from }) => mapSides(from, ({ id }) => id)),
      renumbering: { row: rowIds.ofTheirs, column: columnIds.ofTheirs },
      renames: findRenames(this.#aligned, { name, columns, rows }, this.#isFromFile),
    };
  }
}

/** Merges one table. With no `base`, both sides have added it. With no `mine`, only they have it. */
export function mergeTable(
  { base, mine, theirs }: Triple<TableSide> & { theirs: TableSide },
  resolver: ConflictResolver,
  options: TableOptions,
) {
  const nothing: TableSide = { id: theirs.id, name: (mine ?? theirs).name, columns: [], key: [], rows: [] };
  const sides = { base: (mine && base) ?? nothing, mine: mine ?? nothing, theirs };
  return new TableMerge(sides, resolver, options).merge();
}

// Merges three states of one table, cell by cell. The result keeps my ids, and gives new ones to what they added.
import { matchColumns, type ColumnPair, type Kinship } from '../diff/match';
import { matchRows, sharedKey } from '../diff/match-rows';
import { Pairing } from '../diff/pairing';
import { fromRuns, type SourceLink } from '../sources/source';
import { formatAddress, nameRow } from '../tables/address';
import { freeName } from '../tables/names';
import {
  isResult,
  notationOf,
  putTag,
  putText,
  textOf,
  type Column,
  type Row,
  type Table,
} from '../tables/table';
import { disagree, isEdit, mergeCell, type Held } from './cells';
import { differsFromBase, mapSides, type Referee, type Side, type Triple } from './conflicts';
import { tripleUp } from './triples';

export interface TableSide extends Table {
  source?: SourceLink;
  /** Excel's formulas, by `row column`. */
  computed?: ReadonlyMap<string, string>;
}

/** What one of their ids is in the result. One that is not in the result gets an id that nothing else has. */
export interface Renumbering {
  row(id: number): number;
  column(id: number): number;
}

interface MergedColumn {
  column: Column;
  from: Triple<Column>;
}

const BLANK: Held = {
  text: '',
  isDerived: false,
  column: { id: 0, name: '', description: '', type: 'text' },
};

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
  readonly #referee: Referee;
  readonly #file: Side;
  readonly #columns: Triple<Column>[];
  readonly #rows: Triple<Row>[];
  readonly #positions = new Map<Row, number>();

  constructor(sides: Record<Side, TableSide>, referee: Referee, file: Side, kinship: Kinship) {
    [this.#sides, this.#referee, this.#file] = [sides, referee, file];
    const listsOf = <T>(pick: (table: Table) => T[]) => mapSides(sides, pick) as Record<Side, T[]>;
    // Kept apart from the triples, which lack what both sides deleted.
    const matched = new Map<Side, ColumnPair[]>();
    this.#columns = tripleUp(
      listsOf(({ columns }) => columns),
      (before, after, [from, to]) => {
        if (from !== 'base') return new Pairing(before, after).by(({ name }) => name.normalize());
        const pairing = matchColumns(sides.base, sides[to], kinship);
        matched.set(to, pairing.pairs);
        return pairing;
      },
    );
    this.#rows = tripleUp(
      listsOf(({ rows }) => rows),
      (before, after, [from, to]) => {
        const columns =
          from === 'base'
            ? matched.get(to)!
            : this.#columns.flatMap(({ mine, theirs }) =>
                mine && theirs ? [[mine, theirs] as ColumnPair] : [],
              );
        const key = sharedKey(sides[from], sides[to], columns);
        return matchRows(before, after, { columns, key }, from === 'base' ? kinship : 'exact');
      },
    );
  }

  /** A side that lacks the row or the column has left the cell as it was. */
  #held(side: Side, rows: Triple<Row>, columns: Triple<Column>): Held {
    const [row, column] = [rows[side], columns[side]];
    if (!row || !column)
      return side === 'base' ? BLANK : { ...this.#held('base', rows, columns), isAbsent: true };
    const formula = this.#sides[side].computed?.get(`${row.id} ${column.id}`);
    const isDerived = isResult(row, column) || formula !== undefined;
    return { text: textOf(row, column), isDerived, formula, column, tag: row.tags?.[column.id] };
  }

  #isEdit(side: Side, rows: Triple<Row>, columns: Triple<Column>): boolean {
    return isEdit(this.#held('base', rows, columns), this.#held(side, rows, columns));
  }

  #rowName(rows: Triple<Row>): string {
    const side = rows.mine ? 'mine' : 'theirs';
    if (!this.#positions.has(rows[side]!))
      this.#sides[side].rows.forEach((row, at) => this.#positions.set(row, at));
    return nameRow(this.#sides[side], rows[side]!, this.#positions.get(rows[side]!)!);
  }

  #describeRow(rows: Triple<Row>) {
    const headings = this.#columns.map(({ mine, theirs }) => (mine ?? theirs)!.name);
    const texts = mapSides(rows, (row, side) =>
      this.#columns.map((columns) => (columns[side] ? textOf(row, columns[side]) : '')),
    );
    return {
      subject: 'row' as const,
      name: `${this.#sides.mine.name}[${this.#rowName(rows)}]`,
      headings,
      ...texts,
    };
  }

  #mergeColumns(idOf: (columns: Triple<Column>) => number): MergedColumn[] {
    const names = new Set<string>();
    return this.#columns.flatMap((from) => {
      const about = {
        subject: 'column' as const,
        name: `${this.#sides.mine.name}.${(from.mine ?? from.theirs)!.name}`,
      };
      const parts = mapSides(from, columnParts);
      const edits = (side: Side) => this.#rows.filter((rows) => this.#isEdit(side, rows, from));
      const isEdited = (side: Side) =>
        differsFromBase(
          mapSides(parts, ({ type, ...others }) => others),
          side,
        ) || edits(side).length > 0;
      const describe = () => {
        const rows = edits(from.mine ? 'mine' : 'theirs').slice(0, 20);
        const texts = mapSides(from, (_, side) => rows.map((row) => this.#held(side, row, from).text));
        return { ...about, headings: rows.map((row) => this.#rowName(row)), ...texts };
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
        base: this.#held('base', rows, from),
        mine: this.#held('mine', rows, from),
        theirs: this.#held('theirs', rows, from),
      };
      const name = () => formatAddress(this.#sides.mine.name, this.#rowName(rows), column.name);
      const { text, tag } = mergeCell(cells, { column, file: this.#file, name }, this.#referee);
      putText(row, column.id, text);
      if (tag) putTag(row, column.id, tag);
    }
    return row;
  }

  /** None where it is deleted, and two where both new rows are to be kept. */
  #rowsFrom(rows: Triple<Row>, columns: MergedColumn[]): Triple<Row>[] {
    const isEdited = (side: Side) => columns.some(({ from }) => this.#isEdit(side, rows, from));
    if (!this.#referee.keeps(rows, isEdited, () => this.#describeRow(rows))) return [];
    const { base, mine, theirs } = rows;
    const clash = ({ from }: MergedColumn) =>
      from.mine && from.theirs && disagree(this.#held('mine', rows, from), this.#held('theirs', rows, from));
    if (base || !mine || !theirs || !columns.some(clash)) return [rows];
    const answer = this.#referee.ask({ kind: 'bothAdded', ...this.#describeRow(rows) });
    return answer === 'both' ? [{ mine }, { theirs }] : [answer === 'theirs' ? { theirs } : { mine }];
  }

  merge(): { table: Table; renumbering: Renumbering } {
    const { mine } = this.#sides;
    const ids = (items: { id: number }[]) => items.map(({ id }) => id);
    // Never the id of something deleted, which an export would take the new thing for.
    const columnIds = numbering(this.#columns, ids(mine.columns).concat(mine.source?.columnIds ?? []), 0);
    const rowIds = numbering(this.#rows, ids(mine.rows).concat(fromRuns(mine.source?.rowIds ?? [])), 1);
    const columns = this.#mergeColumns(columnIds.of);
    const rows = this.#rows.flatMap((triple) =>
      this.#rowsFrom(triple, columns).map((from, nth) =>
        this.#mergeRow(nth > 0 ? rowIds.next() : rowIds.of(triple), from, columns),
      ),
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
        rows,
        lock,
        constants: idOf(constants),
      },
      renumbering: { row: rowIds.ofTheirs, column: columnIds.ofTheirs },
    };
  }
}

/** Without a base, both sides have added the table. Without mine, only they have it. */
export function mergeTable(
  { base, mine, theirs }: Triple<TableSide> & { theirs: TableSide },
  referee: Referee,
  { file, kinship }: { file: 'mine' | 'theirs'; kinship: Kinship },
) {
  const nothing: TableSide = { id: theirs.id, name: (mine ?? theirs).name, columns: [], key: [], rows: [] };
  const sides = { base: (mine && base) ?? nothing, mine: mine ?? nothing, theirs };
  return new TableMerge(sides, referee, file, kinship).merge();
}

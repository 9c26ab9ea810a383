// Aligns the columns and rows of the three states of one table, and reads their cells.
import { rowComparer, sharedKey, type ColumnPair, type Relation } from '../row-matching/compare';
import { matchColumns } from '../row-matching/match-columns';
import { matchRows } from '../row-matching/match-rows';
import { Pairing } from '../row-matching/pairing';
import type { RowMatch } from '../row-matching/row-tracer';
import { typedColumns } from '../row-matching/typed-cells';
import type { SourceLink } from '../project/source';
import { nameRow } from '../tables/address';
import { isCounter } from '../tables/family';
import { isResult, textOf, type Column, type Row, type Table } from '../tables/table';
import { BLANK, isEdit, type ExcelFormula, type SideCell } from './cells';
import { mapSides, type EditedSide, type ConflictResolver, type Side, type Triple } from './conflicts';
import { resolveDoubts, type RowReader } from './doubts';
import { alignLists } from './align-lists';

export interface TableSide extends Table {
  source?: SourceLink;
  /** The Excel formulas behind cells, by `${row.id} ${column.id}`. */
  computed?: ReadonlyMap<string, ExcelFormula>;
}

const SHOWN_MOVES = 8;

export class AlignedTable implements RowReader {
  readonly sides: Record<Side, TableSide>;
  readonly columns: Triple<Column>[];
  readonly rows: Triple<Row>[];
  /** The base rows whose change the user assigned to no candidate, each with whether the edited row is kept apart. */
  readonly unplaced: Map<Row, boolean>;
  /** The base rows that were paired by a guess. Nobody was asked, because the other side has not changed them. */
  readonly guessed: Set<Row>;
  readonly #positions = new Map<Row, number>();

  /** `relations` say how each side is related to the base. */
  constructor(
    sides: Record<Side, TableSide>,
    relations: Record<EditedSide, Relation>,
    resolver: ConflictResolver,
  ) {
    this.sides = sides;
    const listsOf = <T>(pick: (table: Table) => T[]) => mapSides(sides, pick) as Record<Side, T[]>;
    const forEditors = <T>(make: (side: EditedSide) => T) => ({ mine: make('mine'), theirs: make('theirs') });

    const columns = forEditors((side) => matchColumns(sides.base, sides[side], relations[side]));
    this.columns = alignLists(
      listsOf((table) => table.columns),
      (before, after, [from, to]) =>
        from === 'base' ? columns[to] : new Pairing(before, after).by(({ name }) => name.normalize()),
    );

    const matches = forEditors((side) => {
      const { pairs } = columns[side];
      // A file's key is only inferred, so the base's key is preferred to it.
      const keyed = relations[side] === 'related' ? sides[side] : { ...sides[side], key: [] };
      const [preferred, other] = [keyed, sides[side]].map((table) => sharedKey(sides.base, table, pairs));
      const shared = { columns: pairs, key: preferred!.length > 0 ? preferred! : other! };
      return matchRows(sides.base.rows, sides[side].rows, shared, {
        relation: relations[side],
        mode: 'keysMayChange',
      });
    });
    this.unplaced = resolveDoubts(matches, this, resolver);
    this.guessed = new Set(
      Object.values(matches).flatMap(({ doubts }) => [...doubts.keys()].map((at) => sides.base.rows[at]!)),
    );

    this.rows = alignLists(
      listsOf((table) => table.rows),
      (before, after, [from, to]) =>
        from === 'base' ? matches[to].pairing : this.#pairNewRows(before, after, matches),
      (moved) =>
        this.#askOrder(
          moved.filter(({ base }) => !this.guessed.has(base!)),
          resolver,
        ),
    );
  }

  /** Asks once for the whole table whose order wins, as two sortings would otherwise conflict on every row. */
  #askOrder(moved: Triple<Row>[], resolver: ConflictResolver): EditedSide {
    if (moved.length === 0) return 'mine';
    const shown = moved.slice(0, SHOWN_MOVES);
    const answer = resolver.ask({
      kind: 'bothChanged',
      subject: 'table',
      name: this.sides.mine.name,
      field: ['order'],
      headings: shown.map((rows) => this.nameRow(rows)),
      ...mapSides(this.sides, ({ rows }, side) =>
        shown.map((triple) => `#${rows.indexOf(triple[side]!) + 1}`),
      ),
    });
    return answer === 'theirs' ? 'theirs' : 'mine';
  }

  /** Pairs the rows that both sides added. Keyless rows of only familiar values must also be in the same place. */
  #pairNewRows(
    mine: readonly Row[],
    theirs: readonly Row[],
    matches: Record<EditedSide, RowMatch>,
  ): Pairing<Row> {
    const inBoth = this.columns.flatMap((from): ColumnPair[] =>
      from.mine && from.theirs ? [[from.mine, from.theirs]] : [],
    );
    const key = sharedKey(this.sides.mine, this.sides.theirs, inBoth);
    const shared = typedColumns(mine, theirs, { columns: inBoth, key });
    const { pairing } = matchRows(mine, theirs, shared, { relation: 'unrelated', mode: 'exact' });
    const { keyOf, contentOf } = rowComparer(shared);
    const unkeyed = pairing.pairs.filter(([row]) => keyOf(row, 'before') === undefined);
    if (unkeyed.length === 0) return pairing;

    const known = this.columns.flatMap(({ base, mine: column }) =>
      base && column ? { column, texts: new Set(this.sides.base.rows.map((row) => textOf(row, base))) } : [],
    );
    const isOrdinary = (row: Row) =>
      known.length > 0 &&
      known.every(({ column, texts }) => row.tags?.[column.id]?.calculated || texts.has(textOf(row, column)));
    const ordinary = new Set(unkeyed.filter(([row]) => isOrdinary(row)).map(([, row]) => row));
    theirs.forEach((row, at) => ordinary.has(row) && pairing.unpair(at));

    // A row's place is the nearest row above it that all three states have.
    const places = new Map<Row, number>();
    for (const {
      pairing: { after, origins },
    } of Object.values(matches)) {
      let above = -1;
      after.forEach((row, at) => {
        const from = origins[at]!;
        if (matches.mine.pairing.isTaken(from) && matches.theirs.pairing.isTaken(from)) above = from;
        places.set(row, above);
      });
    }
    return pairing.by((row, listSide) => `${places.get(row)} ${contentOf(row, listSide)}`);
  }

  /** One side's cell. A side that lacks the row or the column counts as having left the cell as it was. */
  cellOf(side: Side, rows: Triple<Row>, columns: Triple<Column>): SideCell {
    const [row, column] = [rows[side], columns[side]];
    if (!row || !column)
      return side === 'base' ? BLANK : { ...this.cellOf('base', rows, columns), isAbsent: true };
    const formula = this.sides[side].computed?.get(`${row.id} ${column.id}`);
    const isDerived = isResult(row, column) || formula !== undefined || isCounter(column);
    const [text, tag] = [textOf(row, column), row.tags?.[column.id]];
    if (tag?.inherited !== undefined) return { text: '', inheritedText: text, isDerived, column, tag };
    return { text, isDerived, formula, column, tag };
  }

  isEdit(side: Side, rows: Triple<Row>, columns: Triple<Column>): boolean {
    return isEdit(this.cellOf('base', rows, columns), this.cellOf(side, rows, columns));
  }

  isEdited(side: Side, rows: Triple<Row>): boolean {
    return this.columns.some((columns) => this.isEdit(side, rows, columns));
  }

  contentOf(side: Side, row: Row): string {
    const typed = this.sides[side].columns.filter(({ id }) => !row.tags?.[id]?.calculated);
    return JSON.stringify([typed.map((column) => textOf(row, column)), row.tags]);
  }

  nameRow(rows: Triple<Row>): string {
    const side = rows.mine ? 'mine' : rows.theirs ? 'theirs' : 'base';
    if (!this.#positions.has(rows[side]!))
      this.sides[side].rows.forEach((row, at) => this.#positions.set(row, at));
    return nameRow(this.sides[side], rows[side]!, this.#positions.get(rows[side]!)!);
  }

  describe(rows: Triple<Row>) {
    const headings = this.columns.map(({ mine, theirs }) => (mine ?? theirs)!.name);
    const texts = mapSides(rows, (row, side) =>
      this.columns.map((columns) => (columns[side] ? textOf(row, columns[side]) : '')),
    );
    return {
      subject: 'row' as const,
      name: `${this.sides.mine.name}[${this.nameRow(rows)}]`,
      headings,
      ...texts,
    };
  }
}

// Lines up the columns and rows of three states of one table, and reads their cells.
import type { ColumnPair, Kinship } from '../diff/match';
import { matchColumns } from '../diff/match-columns';
import { matchRows, rowComparer, sharedKey } from '../diff/match-rows';
import { Pairing } from '../diff/pairing';
import { traceRows, type Trace } from '../diff/trace-rows';
import type { SourceLink } from '../project/source';
import { nameRow } from '../tables/address';
import { isResult, textOf, type Column, type Row, type Table } from '../tables/table';
import { BLANK, isEdit, type ExcelFormula, type Held } from './cells';
import { mapSides, type Editor, type ConflictResolver, type Side, type Triple } from './conflicts';
import { settleDoubts, type RowReader } from './doubts';
import { tripleUp } from './triples';

export interface TableSide extends Table {
  source?: SourceLink;
  /** By `row column`. */
  computed?: ReadonlyMap<string, ExcelFormula>;
}

const SHOWN_MOVES = 8;

export class LineUp implements RowReader {
  readonly sides: Record<Side, TableSide>;
  readonly columns: Triple<Column>[];
  readonly rows: Triple<Row>[];
  /** The base's rows whose change was given no place, each with whether the edited row stays by itself. */
  readonly unplaced: Map<Row, boolean>;
  /** The base's rows that were paired by a guess, which nobody was asked about as they carry no change. */
  readonly guessed: Set<Row>;
  readonly #positions = new Map<Row, number>();

  /** `kinships` say how each side is related to the base. */
  constructor(sides: Record<Side, TableSide>, kinships: Record<Editor, Kinship>, referee: ConflictResolver) {
    this.sides = sides;
    const listsOf = <T>(pick: (table: Table) => T[]) => mapSides(sides, pick) as Record<Side, T[]>;
    const forEditors = <T>(make: (side: Editor) => T) => ({ mine: make('mine'), theirs: make('theirs') });

    const columns = forEditors((side) => matchColumns(sides.base, sides[side], kinships[side]));
    this.columns = tripleUp(
      listsOf((table) => table.columns),
      (before, after, [from, to]) =>
        from === 'base' ? columns[to] : new Pairing(before, after).by(({ name }) => name.normalize()),
    );

    const traces = forEditors((side) => {
      const { pairs } = columns[side];
      // A file's key is only inferred, so there the base's counts for more.
      const keyed = kinships[side] === 'related' ? sides[side] : { ...sides[side], key: [] };
      const [preferred, other] = [keyed, sides[side]].map((table) => sharedKey(sides.base, table, pairs));
      const shared = { columns: pairs, key: preferred!.length > 0 ? preferred! : other! };
      return traceRows(sides.base.rows, sides[side].rows, shared, kinships[side]);
    });
    this.unplaced = settleDoubts(traces, this, referee);
    this.guessed = new Set(
      Object.values(traces).flatMap(({ doubts }) => [...doubts.keys()].map((at) => sides.base.rows[at]!)),
    );

    this.rows = tripleUp(
      listsOf((table) => table.rows),
      (before, after, [from, to]) =>
        from === 'base' ? traces[to].pairing : this.#pairNewRows(before, after, traces),
      (moved) =>
        this.#askOrder(
          moved.filter(({ base }) => !this.guessed.has(base!)),
          referee,
        ),
    );
  }

  /** One question for the whole table, as two sortings would otherwise ask about every row. */
  #askOrder(moved: Triple<Row>[], referee: ConflictResolver): Editor {
    if (moved.length === 0) return 'mine';
    const shown = moved.slice(0, SHOWN_MOVES);
    const answer = referee.ask({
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

  /** Which rows both sides have added. Ordinary rows without a key are one row only if they are also in one place. */
  #pairNewRows(mine: readonly Row[], theirs: readonly Row[], traces: Record<Editor, Trace>): Pairing<Row> {
    const inBoth = this.columns.flatMap((from): ColumnPair[] =>
      from.mine && from.theirs ? [[from.mine, from.theirs]] : [],
    );
    const shared = { columns: inBoth, key: sharedKey(this.sides.mine, this.sides.theirs, inBoth) };
    const pairing = matchRows(mine, theirs, shared, 'exact');
    const { keyOf, contentOf } = rowComparer(shared);
    const unkeyed = pairing.pairs.filter(([row]) => keyOf(row, 'before') === undefined);
    if (unkeyed.length === 0) return pairing;

    const known = this.columns.flatMap(({ base, mine: column }) =>
      base && column ? { column, texts: new Set(this.sides.base.rows.map((row) => textOf(row, base))) } : [],
    );
    const isOrdinary = (row: Row) =>
      known.length > 0 && known.every(({ column, texts }) => texts.has(textOf(row, column)));
    const ordinary = new Set(unkeyed.filter(([row]) => isOrdinary(row)).map(([, row]) => row));
    theirs.forEach((row, at) => ordinary.has(row) && pairing.unpair(at));

    // A row's place is the nearest row above it that all three states have.
    const places = new Map<Row, number>();
    for (const {
      pairing: { after, origins },
    } of Object.values(traces)) {
      let above = -1;
      after.forEach((row, at) => {
        const from = origins[at]!;
        if (traces.mine.pairing.isTaken(from) && traces.theirs.pairing.isTaken(from)) above = from;
        places.set(row, above);
      });
    }
    return pairing.by((row, moment) => `${places.get(row)} ${contentOf(row, moment)}`);
  }

  /** A side that lacks the row or the column has left the cell as it was. */
  held(side: Side, rows: Triple<Row>, columns: Triple<Column>): Held {
    const [row, column] = [rows[side], columns[side]];
    if (!row || !column)
      return side === 'base' ? BLANK : { ...this.held('base', rows, columns), isAbsent: true };
    const formula = this.sides[side].computed?.get(`${row.id} ${column.id}`);
    const isDerived = isResult(row, column) || formula !== undefined;
    return { text: textOf(row, column), isDerived, formula, column, tag: row.tags?.[column.id] };
  }

  isEdit(side: Side, rows: Triple<Row>, columns: Triple<Column>): boolean {
    return isEdit(this.held('base', rows, columns), this.held(side, rows, columns));
  }

  isEdited(side: Side, rows: Triple<Row>): boolean {
    return this.columns.some((columns) => this.isEdit(side, rows, columns));
  }

  contentOf(side: Side, row: Row): string {
    return JSON.stringify([this.sides[side].columns.map((column) => textOf(row, column)), row.tags]);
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

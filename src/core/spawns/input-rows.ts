// The rows of one of a timeline's inputs. Each is read only when the stage needs it, so that a bad cell in another
// stage, or in an enemy that does not come, stops nothing.
import type { TimelineInput, TimelineRow } from '../../sdk';
import { ifRefused, problem, type Details, type Problem, type ProblemCode } from '../base/problems';
import type { ResolvedInput } from '../binding/binding';
import { rowReader, type ReadReport } from '../binding/read-rows';
import type { RowFilter } from '../binding/row-filter';
import { textIn } from '../binding/value-sources';
import { placeOf } from '../project/areas';
import type { Params } from '../project/settings';
import { nameRow } from '../tables/address';
import type { Row } from '../tables/table';
import { isBlankMark } from './lists';
import { remember } from './remember';

/** A stage need not have any rows of these. For the others, a filter that matches nothing is likely a mistake. */
const MAY_BE_NONE: readonly string[] = ['bosses', 'mixKeys', 'hpKeys', 'mix'];

export class InputRows<Name extends TimelineInput> {
  readonly resolved: ResolvedInput;
  /** The indexes of the rows that pass the input's filter. */
  readonly passing: number[];
  /** The rows that have been read, by their index. A value is undefined where its cell is bad. */
  readonly values = new Map<number, TimelineRow<Name>>();
  readonly #report: ReadReport;
  readonly #read: (index: number) => unknown;

  constructor(resolved: ResolvedInput, filter: RowFilter, params: Params, report: ReadReport) {
    const { name, input, sources } = resolved;
    [this.resolved, this.#report] = [resolved, report];
    this.passing = ifRefused(
      () => filter.rowsFor(params),
      (problems) => {
        report.problems.push(
          ...problems.filter(({ code }) => code !== 'noRowHasValue' || !MAY_BE_NONE.includes(name)),
        );
        return [];
      },
    );
    this.#read = rowReader(this.table, name, input, sources, report, isBlankMark);
  }

  get sheet() {
    return this.resolved.sheet;
  }

  get table() {
    return { ...this.sheet.head, rows: this.sheet.rows };
  }

  row(index: number): Row {
    return this.sheet.rows[index]!;
  }

  isBound(field: string): boolean {
    return this.resolved.bound.fields[field] !== undefined;
  }

  read(index: number): TimelineRow<Name> {
    if (!this.values.has(index)) this.values.set(index, this.readAgain(index));
    return this.values.get(index)!;
  }

  readAgain(index: number): TimelineRow<Name> {
    return this.#read(index) as TimelineRow<Name>;
  }

  /** The text of a field that links rows. From a column, it is had without reading the rest of the row. */
  link(index: number, field: string): string {
    const source = this.resolved.sources.get(field);
    if (source && 'column' in source) return textIn(source, this.row(index)).trim();
    return this.isBound(field) ? String((this.read(index) as Record<string, unknown>)[field] ?? '') : '';
  }

  /** Groups the passing rows by a link. An empty cell means the same as the row above, as in merged cells. */
  byLink(field: string, among = this.passing): Map<string, number[]> {
    let last = '';
    return remember(among, field, () =>
      Map.groupBy(among, (index) => (last = this.link(index, field) || last)),
    );
  }

  isUnder(other: InputRows<TimelineInput>): boolean {
    for (let above = this.sheet.parent; above; above = above.parent) if (above === other.sheet) return true;
    return false;
  }

  /** The passing rows that lie under a row of a table further up. */
  under(other: InputRows<TimelineInput>, index: number): number[] {
    const indexes = remember(
      this.passing,
      'indexes',
      () => new Map(this.passing.map((at) => [this.row(at), at])),
    );
    return this.sheet.rowsUnder(other.sheet, other.row(index)).flatMap((row) => indexes.get(row) ?? []);
  }

  /** Reports a problem at the cell that feeds a field. */
  complain(
    index: number,
    field: string,
    code: ProblemCode,
    details: Details = {},
    more: Partial<Problem> = {},
  ): void {
    const [source, row] = [this.resolved.sources.get(field), this.row(index)];
    const where =
      source && 'column' in source
        ? placeOf(this.sheet.head, { row, index, column: source.column })
        : { place: `${this.sheet.head.name}[${nameRow(this.sheet.head, row, index)}]` };
    const { label } = this.resolved.input.fields[field]!;
    this.#report.problems.push(problem(code, { label, ...details }, { ...where, ...more }));
  }
}

export type TimelineRows = { [Name in TimelineInput]?: InputRows<Name> };
export type AnyRows = InputRows<TimelineInput>;

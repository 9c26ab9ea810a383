// Reads plays of the real game from a table, and compares them with a run.
import type { Field } from '../../sdk';
import {
  unlessRefused,
  findNamed,
  problem,
  refuse,
  UserError,
  withPlace,
  type Problem,
} from '../base/problems';
import { sourceText } from '../binding/field-sources';
import { readField, type ParseOptions } from '../binding/field-values';
import { filterRows } from '../binding/row-filter';
import { statedUnit } from '../binding/units';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { writeResult } from '../formulas/results';
import { ROW_FILTER, type BoundInput, type FieldSource, type Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import type { Declarations } from '../runner/recorders';
import { bestMeanOf, metricsOf, type Metric } from '../runner/result';
import { histogram, type Histogram } from '../stats/histogram';
import { gapInterval, shareInterval, type Interval } from '../stats/intervals';
import { meanInterval } from '../stats/means';
import { SketchBuilder } from '../stats/sketch';
import { findColumn, formatAddress, nameRow } from '../tables/address';
import { textOf, type Table } from '../tables/table';
import { parseBoolean } from '../tables/values';

const YES =
  /^(?:w|win|won|victory|clear(?:ed)?|success|survived?|alive|o|승|승리|성공|클리어|생존|勝利?|勝ち|成功|胜利?)$/i;
const NO =
  /^(?:l|los[est]s?|defeat|fail(?:ed|ure)?|dead|died|death|x|패|패배|실패|사망|敗北|負け|失敗|失败)$/i;
/** At most this many unreadable cells are reported one by one for each metric. */
const MOST_REPORTED_CELLS = 10;

interface ObservedMetric {
  name: string;
  count: number;
  mean: Interval;
  distribution?: Histogram;
}

export interface Plays {
  table: string;
  metrics: ObservedMetric[];
  /** Faults in the table of plays. They become warnings, since the run itself is still valid. */
  problems: Problem[];
}

/** Returns undefined for a text that is no value of the field. Words such as `win` and `lose` count as booleans. */
function parseValue(field: Field, text: string, cell: ParseOptions['cell']): number | undefined {
  if (field.kind === 'boolean' && parseBoolean(text) === null && (YES.test(text) || NO.test(text)))
    return Number(YES.test(text));
  const unit =
    cell && field.kind === 'number' && field.unit === 'seconds' ? statedUnit(field, cell.column) : undefined;
  return unlessRefused(() => Number(readField(field, text, { cell, unit })));
}

/** An empty cell gives null, as that play did not record the metric. So does a bad cell, which goes into `problems`. */
function readMetric(
  { book, table, picked }: { book: Book; table: Table; picked: number[] },
  { label, unit, isShare }: ReturnType<typeof metricsOf>[number],
  source: FieldSource,
  problems: Problem[],
): (number | null)[] {
  const field: Field = isShare ? { kind: 'boolean', label } : { kind: 'number', label, unit };
  const column = typeof source === 'string' ? findColumn(table, source) : undefined;
  const written = column?.name ?? sourceText(source);
  const formula = column ? undefined : compileFormula(written, { book, sheet: book.sheet(table.id) });
  let unread = 0;
  const values = picked.map((index) => {
    const row = table.rows[index]!;
    const text = (column ? textOf(row, column) : writeResult(formula!.evaluate(row, index))).trim();
    const value = text === '' ? null : parseValue(field, text, column && { table, column });
    if (value === undefined && ++unread <= MOST_REPORTED_CELLS) {
      const place = formatAddress(table.name, nameRow(table, row, index), written);
      const cell = column && { table: table.id, row: row.id, column: column.id };
      problems.push(problem('playUnread', { label, text }, { place, cell }));
    }
    return value ?? null;
  });
  if (unread > MOST_REPORTED_CELLS)
    problems.push(problem('morePlaysUnread', { label, count: unread - MOST_REPORTED_CELLS }));
  return values;
}

function measure(
  snapshot: Snapshot,
  bound: BoundInput,
  params: Params,
  declared: Declarations,
  problems: Problem[],
): ObservedMetric[] {
  const [book, table] = [new Book(snapshot), snapshot.table(bound.table)];
  const { [ROW_FILTER]: filter, ...sources } = bound.fields;
  const picked = filterRows(book.sheet(table.id), bound, params);
  if (picked.length === 0) refuse('noPlays');
  const columns = new Map(
    Object.entries(sources).map(([name, source]) => {
      const metric = findNamed(metricsOf(declared), name, 'unknownObserved');
      const values = readMetric({ book, table, picked }, metric, source, problems);
      return [metric.name, { metric, values }];
    }),
  );
  return [...columns].map(([name, { metric, values }]) => {
    const { given, condition } = declared.distribution.find((spec) => spec.name === name) ?? {};
    const outcomes = given && columns.get(given.share)?.values;
    if (condition && !outcomes) problems.push(problem('playsUnfiltered', { label: metric.label, condition }));
    const counted = values.filter(
      (value, at): value is number =>
        value !== null && (!outcomes || outcomes[at] === Number(given.happened)),
    );
    const count = counted.length;
    if (metric.isShare) return { name, count, mean: shareInterval(counted.filter(Boolean).length, count) };
    const builder = new SketchBuilder();
    counted.forEach((value, at) => builder.add(value, at));
    const sketch = builder.take();
    return { name, count, mean: meanInterval(sketch.moments), distribution: histogram(sketch) };
  });
}

export function readPlays(
  snapshot: Snapshot,
  bound: BoundInput,
  params: Params,
  declared: Declarations,
): Plays {
  const problems: Problem[] = [];
  try {
    const metrics = withPlace(bound.table, () => measure(snapshot, bound, params, declared, problems));
    return { table: bound.table, metrics, problems };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { table: bound.table, metrics: [], problems: error.problems };
  }
}

/** `gap` is the simulated mean minus the observed one. A metric `differs` if the gap's interval excludes 0. */
export function compareWithPlays({ table, metrics }: Plays, simulated: readonly Metric[]) {
  return {
    table,
    metrics: metrics.map((observed) => {
      const { label, unit, ...metric } = simulated.find(({ name }) => name === observed.name)!;
      const mean = bestMeanOf(metric);
      const gap = gapInterval(mean, observed.mean);
      const differs = (gap.low ?? 0) > 0 || (gap.high ?? 0) < 0;
      return { ...observed, label, unit, simulated: mean, gap, differs };
    }),
  };
}

export type PlaysComparison = ReturnType<typeof compareWithPlays>;

/** Makes the targets for fitting a scenario to its plays: each observed mean, give or take its margin. */
export const fittingTargets = (scenario: string, { metrics }: PlaysComparison) =>
  metrics.flatMap(({ name: metric, unit, mean: { value, low, high } }) => {
    if (value === null || low === null || high === null) return [];
    const reach = (high - low) / 2;
    const [least, most] = unit === 'share' ? [0, 1] : [-Infinity, Infinity];
    const [min, max] = [Math.max(least, value - reach), Math.min(most, value + reach)].map((bound) =>
      Number(bound.toPrecision(6)),
    );
    return { name: `${scenario}.${metric} ≈ observed`, scenario, metric, min: min!, max: max! };
  });

// A target measures one metric, a formula over tables and the metrics of any scenarios, or cells.
import { nearest, refuse, UserError, withPlace } from '../base/problems';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { toNumber, type Evaluate } from '../formulas/results';
import { STATISTICS, type Binding, type SavedTarget, type Statistic } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { UNKNOWN, type Interval } from '../stats/intervals';
import { propagate } from '../stats/propagate';
import { spellName, tokenize } from '../syntax/tokens';

/** One statistic of one metric of one scenario, such as `fight.clearSeconds.p90`. */
export interface Measure {
  scenario: string;
  metric: string;
  statistic: Statistic;
}

/** Parses `fight.win` or `fight.clearSeconds.p90`. A scenario's or a metric's name may contain dots. */
export function parseMeasure(text: string, scenarios: readonly { name: string }[]): Measure | undefined {
  const [scenario] = scenarios
    .map(({ name }) => name)
    .filter((name) => text.normalize().startsWith(`${name.normalize()}.`))
    .sort((a, b) => b.length - a.length);
  if (scenario === undefined) return undefined;
  const rest = text.normalize().slice(scenario.normalize().length + 1);
  const statistic = STATISTICS.find((name) => rest.endsWith(`.${name}`));
  return {
    scenario,
    metric: statistic ? rest.slice(0, -statistic.length - 1) : rest,
    statistic: statistic ?? 'mean',
  };
}

/** The number that a stored metric gets when its wave is deleted, so that it cannot measure the next one instead. */
export const DELETED_WAVE = 0;

/** The position of the wave that a metric such as `wave6.hp` is about. */
export function waveIn(metric: string): number | undefined {
  const number = /^wave(\d+)\./.exec(metric)?.[1];
  return number === undefined ? undefined : Number(number);
}

export const spellMeasure = ({ scenario, metric, statistic }: Measure): string =>
  [scenario, ...metric.split('.'), ...(statistic === 'mean' ? [] : [statistic])].map(spellName).join('.');

/** A formula's variables. Each is added when the formula names it, as only a run knows its metrics. */
export class MetricNames extends Map<string, Evaluate> {
  readonly measures: Measure[] = [];
  figures: readonly number[] = [];
  readonly #scenarios: readonly { name: string }[];

  constructor(scenarios: readonly { name: string }[]) {
    super();
    this.#scenarios = scenarios;
  }

  override get(name: string): Evaluate | undefined {
    const measure = this.has(name) ? undefined : parseMeasure(name, this.#scenarios);
    if (measure) {
      const position = this.measures.push(measure) - 1;
      this.set(name, () => this.figures[position] ?? null);
    }
    return super.get(name);
  }
}

/** If an input is linked to another scenario, returns the metrics that its formulas may name. */
export const linkedNames = ({ from }: Binding[string]) => from && new MetricNames([{ name: from.scenario }]);

interface CompiledTarget {
  measures: Measure[];
  /** The ids of the tables that its formula names. */
  tables: number[];
  /** Works out the target's figure, given one figure for each of the measures. */
  combine(figures: readonly Interval[]): Interval;
}

export function compileTarget(snapshot: Snapshot, target: SavedTarget, book?: Book): CompiledTarget {
  const { name, formula, scenario, metric, statistic } = target;
  if (target.cells !== undefined) return { measures: [], tables: [], combine: () => UNKNOWN };
  if (formula === undefined) {
    if (scenario === undefined || metric === undefined) refuse('targetOfNothing', { target: name });
    return {
      measures: [{ scenario: snapshot.scenario(scenario).name, metric, statistic }],
      tables: [],
      combine: ([figure]) => figure!,
    };
  }
  const variables = new MetricNames(snapshot.all('scenarios'));
  const tables = new Set<number>();
  const compiled = withPlace(name, () => {
    try {
      return compileFormula(formula, {
        book: book ?? new Book(snapshot),
        variables,
        onMention: ({ table }) => tables.add(table),
      });
    } catch (error) {
      if (!(error instanceof UserError && error.is('formulaUnknownName'))) throw error;
      // An unknown name here is most likely a mistyped scenario, which the formula language cannot suggest.
      const { details, stretch, suggestion = [] } = error.problems[0]!;
      const names = snapshot.all('scenarios').map((other) => other.name);
      const nearestName = nearest(String(details.name), names.concat(suggestion));
      return refuse('targetUnknownName', details, { stretch, suggestion: nearestName });
    }
  });
  if (variables.measures.length + tables.size === 0) refuse('targetOfNothing', { target: name });
  const evaluate = (values: number[]) => {
    variables.figures = values;
    const number = toNumber(compiled.evaluate());
    return typeof number === 'number' ? number : null;
  };
  return {
    measures: variables.measures,
    tables: [...tables],
    combine: (figures) => propagate(evaluate, figures),
  };
}

export function renameScenarioIn(formula: string, from: string, to: string): string {
  const tokens = tokenize(formula);
  const isDot = (position: number) => tokens[position]?.kind === 'mark' && tokens[position].text === '.';
  return tokens
    .filter(
      ({ kind, text }, at) =>
        (kind === 'name' || kind === 'quoted') && text === from && isDot(at + 1) && !isDot(at - 1),
    )
    .reduceRight((text, { start, end }) => text.slice(0, start) + spellName(to) + text.slice(end), formula);
}

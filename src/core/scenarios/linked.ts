// A link feeds one scenario's results into another. It is played inside the worker that binds the tables.
import { LRUCache } from 'lru-cache';
import type { Model } from '../../sdk';
import { unlessRefused, refuse } from '../base/problems';
import type { CheckedInput, PlayLink } from '../binding/binding';
import type { ModelInput } from '../binding/model-input';
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { writeResult } from '../formulas/results';
import { describeFigure } from '../i18n/figures';
import { inEveryLanguage } from '../i18n/translator';
import type { Link, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { figureOf, findMetric, type PlayedTrials } from '../runner/result';
import { TrialRunner, trialsKey } from '../runner/trial-runner';
import { zForAll, type Interval } from '../stats/intervals';
import { describeCase } from '../targets/case';
import { spellMeasure, type Measure } from '../targets/measures';

/** Each worker plays a link itself, so a link gets only this many trials, or `CHUNKS` chunks if more. */
const LEAST_TRIALS = 500;
const CHUNKS = 3;
/** An exact 100 that is summed as 100.00000000000001 must not break a tie. */
const EXACT_DIGITS = 12;

export type ResolveLink = (request: Omit<Link, 'params'> & { params: Params }) => {
  model: Model;
  input: ModelInput;
  seed: number;
  trials: number;
  segment?: string;
};

/** The results of linked scenarios. Most edits leave their input as it was, so they need not be played again. */
const results = new LRUCache<string, PlayedTrials>({ max: 16 });

function play({ model, input, seed, trials }: ReturnType<ResolveLink>) {
  const key = `${trialsKey(model, input, seed)} ${trials}`;
  if (!results.has(key)) {
    const runner = new TrialRunner(model, input, seed);
    const count = Math.min(trials, Math.max(LEAST_TRIALS, CHUNKS * runner.trialsPerChunk));
    results.set(key, { declared: runner.declared, summary: runner.play({ first: 0, count }) });
  }
  return results.get(key)!;
}

function playLink(snapshot: Snapshot, resolve: ResolveLink, link: Link, measures: readonly Measure[]) {
  const { scenario, segment, params: formulas = {} } = link;
  const book = new Book(snapshot);
  const params = Object.fromEntries(
    Object.entries(formulas).map(([name, formula]) => [
      name,
      writeResult(compileFormula(formula, { book }).evaluate()),
    ]),
  );
  const resolved = resolve({ scenario, segment, params });
  const played = play(resolved);
  const found = measures.map((measure) => {
    const name = spellMeasure(measure);
    const { unit } = findMetric(played.declared, measure, name);
    const figure = figureOf(played, measure, zForAll(measures.length));
    return { name, unit, figure: figure.value === null ? refuse('linkWithoutValue', { name }) : figure };
  });
  const note = inEveryLanguage((words) =>
    words.t(found.every(({ figure }) => figure.isExact) ? 'result.linkedExactly' : 'result.linked', {
      played: describeCase({ scenario, segment: resolved.segment, params }),
      trials: played.summary.trials,
      figures: found
        .map(({ name, unit, figure }) => `${name} = ${describeFigure(figure, unit, words)}`)
        .join(', '),
    }),
  );
  return { figures: found.map(({ figure }) => figure), note };
}

/**
 * Chooses the ends of the figures' intervals to play at: all low, all high, and each figure against the rest.
 * That is every combination for up to three figures. Each set holds the figures that are high.
 */
function cornersOf(figures: readonly Interval[]): Set<Interval>[] {
  const highs = [[], ...(figures.length > 1 ? figures.map((figure) => [figure]) : [])];
  const lows = figures.length === 2 ? [[] as Interval[]] : highs;
  return [...highs, ...lows.map((low) => figures.filter((figure) => !low.includes(figure)))].map(
    (high) => new Set(high),
  );
}

/** Binds with the linked scenarios' figures, and again with the ends of the sampled figures' intervals. */
export function bindWithLinks(
  snapshot: Snapshot,
  resolve: ResolveLink,
  bind: (playLink: PlayLink) => CheckedInput,
): CheckedInput {
  const links = new Map<Link, ReturnType<typeof playLink>>();
  const bindAt = (valueOf: (figure: Interval) => number) =>
    bind((link, measures) => {
      if (!links.has(link)) links.set(link, playLink(snapshot, resolve, link, measures));
      const { figures, note } = links.get(link)!;
      const read = (figure: Interval) =>
        figure.isExact ? Number(figure.value!.toPrecision(EXACT_DIGITS)) : valueOf(figure);
      return { figures: figures.map(read), note };
    });
  const input = bindAt(({ value }) => value!);
  const unsure = [...links.values()]
    .flatMap(({ figures }) => figures)
    .filter(({ low, high }) => low === null || low !== high);
  if (unsure.length === 0) return input;
  if (unsure.some(({ low, high }) => low === null || high === null)) return { ...input, atLinkEnds: [null] };
  const atLinkEnds = cornersOf(unsure).map(
    (highs) =>
      unlessRefused(() => bindAt((figure) => (highs.has(figure) ? figure.high! : figure.low!)).inputs) ??
      null,
  );
  // A formula that rounds may give the same at both ends.
  const usual = JSON.stringify(input.inputs);
  return atLinkEnds.every((inputs) => JSON.stringify(inputs) === usual) ? input : { ...input, atLinkEnds };
}

// One scenario's results as another's input. They are played here and now, as a part of reading the tables.
import { Book } from '../formulas/book';
import { compileFormula } from '../formulas/compile';
import { writeResult } from '../formulas/results';
import { formatValue } from '../i18n/figures';
import { translator } from '../i18n/translator';
import type { Model } from '../model';
import { refuse } from '../problems';
import type { Link, Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { describeCase } from '../studies/describe';
import { spellMeasure } from '../studies/measures';
import type { PlayLink } from './binding';
import { Player, type ModelInput } from './player';
import { figureOf, findMetric } from './result';

const MOST_TRIALS = 500;
const KEPT = 16;

type Resolve = (request: Omit<Link, 'params'> & { params: Params }) => {
  model: Model;
  input: ModelInput;
  seed: number;
  trials: number;
  segment?: string;
};

/** Most edits leave the other scenario's input as it was. */
const kept = new Map<string, Parameters<typeof figureOf>[0]>();

function play({ model, input, seed, trials }: ReturnType<Resolve>) {
  const count = Math.min(trials, MOST_TRIALS);
  const key = JSON.stringify([model.name, model.version, input.inputs, input.params, seed, count]);
  if (!kept.has(key)) {
    const player = new Player(model, input, seed);
    kept.set(key, { declared: player.declared, summary: player.play({ first: 0, count }) });
    if (kept.size > KEPT) kept.delete(kept.keys().next().value!);
  }
  return kept.get(key)!;
}

export const linkPlayer =
  (snapshot: Snapshot, resolve: Resolve): PlayLink =>
  ({ scenario, segment, params: formulas = {} }, measures) => {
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
      return { name, unit, value: figureOf(played, measure).value ?? refuse('linkWithoutValue', { name }) };
    });
    const [en, ko] = (['en', 'ko'] as const).map(translator).map((words) =>
      words.t('result.linked', {
        played: describeCase({ scenario, segment: resolved.segment, params }),
        trials: played.summary.trials,
        figures: found
          .map(({ name, unit, value }) => `${name} = ${formatValue(value, unit, words)}`)
          .join(', '),
      }),
    );
    return { figures: found.map(({ value }) => value), note: { en: en!, ko } };
  };

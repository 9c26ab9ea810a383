// Which cases a target needs, and what their trials say of it.
import { findNamed, nearest, refuse, type Problem } from '../../core/base/problems';
import { withFilterParams } from '../../core/binding/row-filter';
import { matchSettings } from '../../core/diff/match';
import type { SavedTarget } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { checkBand, figureOf, findMetric, missableIn, verdictOf } from '../../core/runner/result';
import { UNKNOWN, zForAll } from '../../core/stats/intervals';
import type { TargetResult } from '../../core/studies/findings';
import { parseAssignment } from '../../core/tables/address';
import type { Case } from '../../core/targets/case';
import { reckoningOf, type Measure } from '../../core/targets/measures';
import { modelsOf } from '../own-models/trust';
import type { StudyRunner, State } from './lab';
import type { Played } from './samples';

export interface Goal {
  target: SavedTarget;
  measures: (Measure & { which: Case })[];
}

/** Whether a formula is part of it, which may read the tables. */
export const hasFormulas = ({ formula, min, max }: SavedTarget): boolean =>
  [formula, min, max].some((part) => typeof part === 'string');

export const keyOf = ({ scenario, segment, params = {} }: Case): string =>
  JSON.stringify([scenario, segment, Object.entries(params).sort()]);

function modelOf(snapshot: Snapshot, scenario: string) {
  const { model, binding } = snapshot.scenario(scenario);
  const found = modelsOf(snapshot).find(({ name }) => name === model);
  return found && withFilterParams(found, binding);
}

/** A state's segment and parameters reach every scenario whose model knows them. A target's own segment comes first. */
export function caseOf(
  snapshot: Snapshot,
  scenario: string,
  state: State,
  own: Omit<Case, 'scenario'> = {},
): Case {
  const model = modelOf(snapshot, scenario);
  const fits = (name?: string) =>
    snapshot.all('segments').some((other) => other.name === name && other.model === model?.name);
  const params = Object.entries({ ...own.params, ...state.params }).filter(
    ([name]) => model && Object.hasOwn(model.params, name),
  );
  const segment = [own.segment, state.segment].find(fits) ?? snapshot.scenario(scenario).segment;
  return { scenario, segment, params: Object.fromEntries(params) };
}

/** A segment or a parameter that none of the scenarios takes would quietly do nothing. */
function checkReach(
  snapshot: Snapshot,
  { segment, params = {} }: Omit<Case, 'scenario'>,
  scenarios: readonly string[],
): void {
  const taking = scenarios.flatMap((scenario) => modelOf(snapshot, scenario) ?? []);
  // One that cannot be used says so itself, when it is played.
  if (scenarios.length === 0 || taking.some(({ withheld }) => withheld)) return;
  const known = taking.flatMap((model) => Object.keys(model.params));
  for (const name of Object.keys(params).filter((given) => !known.includes(given)))
    refuse(
      'unknownParam',
      { name, owner: scenarios.slice(0, 3).join(', ') },
      { suggestion: nearest(name, known) },
    );
  const segments = snapshot.all('segments').filter(({ model }) => taking.some(({ name }) => name === model));
  if (segment) findNamed(segments, segment, 'unknownSegment');
}

/** What a scenario or a segment of a later state was called in an earlier one. */
export function formerNames(before: Snapshot, after: Snapshot, kind: 'scenarios' | 'segments') {
  const { pairs } = matchSettings<{ id: number; name: string }>(before.all(kind), after.all(kind));
  const names = new Map(pairs.map(([old, now]) => [now.name, old.name]));
  return (name: string): string => names.get(name) ?? name;
}

/** For a state that goes to many scenarios: `@name=value` becomes a parameter. */
export function forScenarios(snapshot: Snapshot, state: State, scenarios: readonly string[]): State {
  const assigned = (state.assignments ?? []).map((text) => ({ text, ...parseAssignment(text) }));
  const named = assigned.flatMap(({ address, value }) =>
    'parameter' in address ? [[address.parameter, value] as const] : [],
  );
  const params = { ...state.params, ...Object.fromEntries(named) };
  checkReach(snapshot, { segment: state.segment, params }, scenarios);
  return {
    ...state,
    params,
    assignments: assigned.flatMap(({ address, text }) => ('parameter' in address ? [] : text)),
  };
}

export function goalOf(snapshot: Snapshot, target: SavedTarget, state: State): Goal {
  const { measures } = reckoningOf(snapshot, target);
  checkReach(snapshot, target, [...new Set(measures.map(({ scenario }) => scenario))]);
  return {
    target,
    measures: measures.map((measure) => ({
      ...measure,
      which: caseOf(snapshot, measure.scenario, state, target),
    })),
  };
}

export const casesOf = (goals: readonly Goal[]): Case[] => [
  ...new Map(goals.flatMap(({ measures }) => measures.map(({ which }) => [keyOf(which), which]))).values(),
];

const boundOf = (bound: SavedTarget['min']) => (typeof bound === 'number' ? bound : null);

export const unjudged = (target: SavedTarget, problems: Problem[] = []): TargetResult => ({
  ...UNKNOWN,
  name: target.name,
  min: boundOf(target.min),
  max: boundOf(target.max),
  verdict: 'unsure',
  target,
  unit: target.unit,
  trials: 0,
  problems,
});

/** `looks` is how often it is going to be judged in all. */
export async function judge(
  lab: StudyRunner,
  state: State,
  { target, measures }: Goal,
  playedIn: (which: Case) => Played,
  looks = 1,
): Promise<TargetResult> {
  const played = measures.map(({ which }) => playedIn(which));
  const { label, unit } = measures.map((measure, at) =>
    findMetric(played[at]!.declared, measure, target.name),
  )[0]!;
  const z = zForAll(looks * measures.length);
  const figures = measures.map((measure, at) => figureOf(played[at]!, measure, z));
  const reading = hasFormulas(target)
    ? await lab.task('reckonTarget', {
        ...lab.refOf(state),
        whatIf: state,
        target,
        figures,
      })
    : { ...figures[0]!, min: boundOf(target.min), max: boundOf(target.max) };
  checkBand({ ...reading, name: target.name });
  return {
    ...unjudged(target),
    ...(target.formula === undefined && { label, unit }),
    ...reading,
    isExact: figures.every(({ isExact }) => isExact) && reading.value !== null,
    doubt: figures.find(({ doubt }) => doubt)?.doubt,
    missable: Math.max(...measures.map((measure, at) => missableIn(played[at]!, measure) ?? 0)) || undefined,
    verdict: verdictOf(reading, reading),
    trials: Math.min(...played.map(({ summary }) => summary.trials)),
  };
}

// Which cases a target needs, and what their trials say of it.
import { findNamed, nearest, refuse, type Problem } from '../../core/base/problems';
import { withFilterParams } from '../../core/binding/row-filter';
import { matchSettings } from '../../core/diff/match';
import type { SavedTarget } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import { checkBand, figureOf, findMetric, missableChanceOf, verdictOf } from '../../core/runner/result';
import { UNKNOWN, zForAll } from '../../core/stats/intervals';
import type { TargetResult } from '../../core/studies/results';
import { parseAssignment } from '../../core/tables/address';
import type { Case } from '../../core/targets/case';
import { compileTarget, type Measure } from '../../core/targets/measures';
import { modelsOf } from '../own-models/trust';
import type { ScenarioRunner, RunState } from '../runs/scenario-runner';
import type { Played } from '../runs/samples';

export interface TargetPlan {
  target: SavedTarget;
  measures: (Measure & { which: Case })[];
}

/** Whether a formula is part of it, which may read the tables. */
export const hasFormulas = ({ formula, min, max }: SavedTarget): boolean =>
  [formula, min, max].some((part) => typeof part === 'string');

export const caseKey = ({ scenario, segment, params = {} }: Case): string =>
  JSON.stringify([scenario, segment, Object.entries(params).sort()]);

function modelOf(snapshot: Snapshot, scenario: string) {
  const { model, binding } = snapshot.scenario(scenario);
  const found = modelsOf(snapshot).find(({ name }) => name === model);
  return found && withFilterParams(found, binding);
}

/** A state's segment and parameters reach every scenario whose model knows them. A target's own segment comes first. */
export function resolveCase(
  snapshot: Snapshot,
  scenario: string,
  state: RunState,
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
function checkCaseApplies(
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
export function stateForScenarios(
  snapshot: Snapshot,
  state: RunState,
  scenarios: readonly string[],
): RunState {
  const assigned = (state.assignments ?? []).map((text) => ({ text, ...parseAssignment(text) }));
  const named = assigned.flatMap(({ address, value }) =>
    'parameter' in address ? [[address.parameter, value] as const] : [],
  );
  const params = { ...state.params, ...Object.fromEntries(named) };
  checkCaseApplies(snapshot, { segment: state.segment, params }, scenarios);
  return {
    ...state,
    params,
    assignments: assigned.flatMap(({ address, text }) => ('parameter' in address ? [] : text)),
  };
}

export function planTarget(snapshot: Snapshot, target: SavedTarget, state: RunState): TargetPlan {
  const { measures } = compileTarget(snapshot, target);
  checkCaseApplies(snapshot, target, [...new Set(measures.map(({ scenario }) => scenario))]);
  return {
    target,
    measures: measures.map((measure) => ({
      ...measure,
      which: resolveCase(snapshot, measure.scenario, state, target),
    })),
  };
}

export const casesOf = (plans: readonly TargetPlan[]): Case[] => [
  ...new Map(plans.flatMap(({ measures }) => measures.map(({ which }) => [caseKey(which), which]))).values(),
];

const boundOf = (bound: SavedTarget['min']) => (typeof bound === 'number' ? bound : null);

export const unjudgedResult = (target: SavedTarget, problems: Problem[] = []): TargetResult => ({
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
export async function judgeTarget(
  runner: ScenarioRunner,
  state: RunState,
  { target, measures }: TargetPlan,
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
    ? await runner.task('evaluateTarget', {
        ...runner.refOf(state),
        whatIf: state,
        target,
        figures,
      })
    : { ...figures[0]!, min: boundOf(target.min), max: boundOf(target.max) };
  checkBand({ ...reading, name: target.name });
  return {
    ...unjudgedResult(target),
    ...(target.formula === undefined && { label, unit }),
    ...reading,
    isExact: figures.every(({ isExact }) => isExact) && reading.value !== null,
    doubt: figures.find(({ doubt }) => doubt)?.doubt,
    missable:
      Math.max(...measures.map((measure, at) => missableChanceOf(played[at]!, measure) ?? 0)) || undefined,
    verdict: verdictOf(reading, reading),
    trials: Math.min(...played.map(({ summary }) => summary.trials)),
  };
}

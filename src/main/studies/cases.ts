// Fits a study's segment and parameters to each of the scenarios that it plays.
import { findNamed, nearest, refuse } from '../../core/base/problems';
import { modelAsBound } from '../../core/binding/row-filter';
import { matchSettings } from '../../core/diff/match';
import type { Snapshot } from '../../core/project/snapshot';
import { parseAssignment } from '../../core/tables/address';
import type { Case } from '../../core/targets/case';
import { modelsOf } from '../own-models/trust';
import type { RunState } from '../runs/scenario-runner';

export const caseKey = ({ scenario, segment, params = {} }: Case): string =>
  JSON.stringify([scenario, segment, Object.entries(params).sort()]);

function modelOf(snapshot: Snapshot, scenario: string) {
  const { model, binding } = snapshot.scenario(scenario);
  const found = modelsOf(snapshot).find(({ name }) => name === model);
  return found && modelAsBound(found, binding);
}

/** The state's segment and parameters apply only where the model has them. A target's own segment wins. */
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

/** Refuses a segment or a parameter that none of the scenarios has, since it would silently do nothing. */
export function checkCaseApplies(
  snapshot: Snapshot,
  { segment, params = {} }: Omit<Case, 'scenario'>,
  scenarios: readonly string[],
): void {
  const taking = scenarios.flatMap((scenario) => modelOf(snapshot, scenario) ?? []);
  // A model that cannot be used reports that itself, when it is played.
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

/** Returns a function from a scenario's or a segment's name in `after` to the name that it had in `before`. */
export function formerNames(before: Snapshot, after: Snapshot, kind: 'scenarios' | 'segments') {
  const { pairs } = matchSettings<{ id: number; name: string }>(before.all(kind), after.all(kind));
  const names = new Map(pairs.map(([old, now]) => [now.name, old.name]));
  return (name: string): string => names.get(name) ?? name;
}

/** Turns `@name=value` assignments into parameters, so that each reaches only the scenarios that have it. */
export function stateForScenarios(
  snapshot: Snapshot,
  state: RunState,
  scenarios = snapshot.all('scenarios').map(({ name }) => name),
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

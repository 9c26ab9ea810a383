// The tuner. It connects the search in core/tuning to a project, and verifies the answer on other seeds.
import { uniqueBy } from '../../core/base/lists';
import { problem, refuse, type Problem } from '../../core/base/problems';
import type { NewValue, SavedTarget } from '../../core/project/settings';
import { valuesOf, type KnobSpec, type ProposalLine, type Study } from '../../core/project/study';
import { metricsOf } from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import { refuseAny, targetProblems } from '../../core/project/field-problems';
import { freeKnobs, keepSums } from '../../core/studies/keep-sums';
import { linesAt, type Knob } from '../../core/studies/knobs';
import type { Limit, TargetResult, Tuning } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import type { Point, SearchProgress, TuningProblem } from '../../core/tuning/problem';
import { search } from '../../core/tuning/search';
import { catchUserError } from '../runs/async-helpers';
import { Sample } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, stateForScenarios } from './cases';
import { checkTargets } from './check';
import { casesOf, judgeTarget, planTarget, type TargetPlan } from './judge-target';
import { withoutKnobParams } from './knob-study';

/** Keeps the search's seeds apart from the scenario's own seed, on which the answer is verified. */
const SEED_STRIDE = 1_000_003;

interface TuneRequest extends Pick<Study, 'knobs' | 'constraints' | 'aim' | 'budget'> {
  targets: readonly SavedTarget[];
}

export interface TuningProgress {
  stage: 'searching' | 'verifying';
  share: number;
  changes: ProposalLine[];
  /** The search's own estimates, which have not been verified. */
  targets: TargetResult[];
}

/** Judges the targets with these values. `trialsOf` says how many trials a case gets, given its full run's. */
async function judgeAt(
  runner: ScenarioRunner,
  state: RunState,
  plans: TargetPlan[],
  values: NewValue[],
  trialsOf: (full: number) => number,
): Promise<TargetResult[]> {
  const tried = withValues(state, values);
  const play = async (which: Case) => {
    const sample = new Sample(runner, await runner.prepare(tried, which));
    await sample.grow(trialsOf(state.trials ?? sample.prepared.trials), { isOneOff: true });
    return [caseKey(which), sample] as const;
  };
  const samples = new Map(await Promise.all(casesOf(plans).map(play)));
  return Promise.all(
    plans.map((plan) => judgeTarget(runner, tried, plan, (which) => samples.get(caseKey(which))!)),
  );
}

/** Refuses a knob that a lock holds, and warns of one that no target's scenario reads. */
async function checkKnobs(
  runner: ScenarioRunner,
  state: RunState,
  plans: TargetPlan[],
  knobs: Knob[],
): Promise<Problem[]> {
  const keysWith = (values: NewValue[]) =>
    catchUserError(async () => {
      const tried = withValues(state, values);
      const prepared = await Promise.all(casesOf(plans).map((which) => runner.prepare(tried, which)));
      return prepared.map(({ inputKey }) => inputKey).join();
    });
  const usual = JSON.stringify(await keysWith([]));
  const found = await runner.map(knobs, async (knob) => {
    const ends = await Promise.all(
      [knob.min, knob.max].map((bound) => keysWith(valuesOf(linesAt([knob], [bound]), 'after'))),
    );
    const lock = ends
      .flatMap((end) => ('problems' in end ? end.problems : []))
      .find(({ code }) => code.endsWith('Locked'));
    if (lock) refuse(lock.code, lock.details, lock);
    const isUnread = knob.min < knob.max && ends.every((end) => JSON.stringify(end) === usual);
    return isUnread ? problem('knobUnread', {}, { place: knob.address, cell: knob.parts[0]!.cell }) : [];
  });
  return found.flat();
}

function checkBounded(knobs: readonly KnobSpec[]): void {
  if (knobs.length === 0) refuse('noKnobs');
  for (const { address, min, max } of knobs)
    if (min === undefined || max === undefined) refuse('knobUnbounded', {}, { place: address });
}

export async function tune(
  runner: ScenarioRunner,
  given: RunState,
  request: TuneRequest,
  { progress, isStopped }: { progress(state: TuningProgress): void; isStopped(): boolean },
): Promise<Tuning> {
  const snapshot = runner.snapshotOf(given);
  checkBounded(request.knobs);
  if (request.targets.length === 0) refuse('noTargets');
  const scenarios = casesOf(request.targets.map((target) => planTarget(snapshot, target, {}))).map(
    ({ scenario }) => scenario,
  );
  const state = withoutKnobParams(stateForScenarios(snapshot, given, scenarios), request.knobs);
  const plans = request.targets.map((target) =>
    planTarget(snapshot, withoutKnobParams(target, request.knobs), state),
  );
  const prepared = await Promise.all(casesOf(plans).map((which) => runner.prepare(state, which)));
  // A saved target was checked when it was saved.
  for (const { target, measures } of plans.filter(({ target }) => !target.formula && !('id' in target))) {
    const { outline } = prepared.find(({ run }) => run.request.scenario === measures[0]!.scenario)!;
    const metric = metricsOf(outline.declared).find(({ name }) => name === target.metric);
    refuseAny(target.name, Object.values(targetProblems(target, metric)));
  }
  const job = { ...runner.refOf(state), requests: prepared.map(({ run }) => run.request) };
  const knobs = await runner.task('resolveKnobs', { ...job, knobs: request.knobs });
  const knobsAndSums = { knobs, sums: await runner.task('findSums', { ...job, knobs }) };
  const free = freeKnobs(knobsAndSums);
  const changesAt = (point: Point) => keepSums(knobsAndSums, point).lines;
  const limiting = { ...knobsAndSums, opening: runner.project.opening, constraints: request.constraints };
  const inspect = (points: Point[]) => runner.task('inspectPoints', { ...job, ...limiting, points });
  const [atStart] = await inspect([free.map(({ start }) => start)]);
  const warnings = await checkKnobs(runner, state, plans, knobs);
  // A few trials bring out a wrong metric or band before any time is spent.
  const outline = await judgeAt(runner, state, plans, [], () => 2);

  const [trials, seed] = [state.trials ?? Math.max(...prepared.map((run) => run.trials)), prepared[0]!.seed];
  const valuesAt = (point: Point) => valuesOf(changesAt(point), 'after');
  const limited = runner.createLimiter();
  const report = (stage: TuningProgress['stage'], { point, readings, spent }: SearchProgress) =>
    progress({
      stage,
      share: Math.min(1, spent / request.budget),
      changes: changesAt(point),
      targets: readings.map((reading, at) => ({ ...outline[at]!, ...reading, verdict: 'unsure' })),
    });
  let bestSoFar: SearchProgress | undefined;
  const task: TuningProblem = {
    dimensions: free,
    aim: request.aim,
    budget: request.budget,
    trials,
    async measure(point, effort) {
      const searching = { ...state, seed: seed + effort.seed * SEED_STRIDE };
      const trialsOf = (full: number) => Math.max(2, Math.ceil((full * effort.trials) / trials));
      const outcome = await limited(() =>
        catchUserError(() => judgeAt(runner, searching, plans, valuesAt(point), trialsOf)),
      );
      return 'value' in outcome
        ? outcome.value.map(({ value, low, high, min, max }) => ({ value, low, high, min, max }))
        : null;
    },
    inspect: async (points) =>
      (await inspect(points)).map(({ isAllowed, slacks }) => ({
        isAllowed,
        slacks: slacks.map(({ slack }) => slack),
      })),
    onProgress: (best) => report('searching', (bestSoFar = best)),
    isStopped,
  };
  const solution = await search(task);
  const point = solution.point ?? refuse('nothingAllowed');
  report('verifying', { readings: [], ...bestSoFar, point, spent: request.budget });

  const values = valuesAt(point);
  const before = await judgeAt(runner, state, plans, [], (full) => full);
  const after = await judgeAt(runner, state, plans, values, (full) => full);
  const untuned = snapshot
    .all('targets')
    .filter(({ name }) => !request.targets.some((target) => target.name === name));
  const others = [
    await checkTargets(runner, state, { targets: untuned }),
    await checkTargets(runner, withValues(state, values), { targets: untuned }),
  ];
  const met = after.every(({ verdict }) => verdict === 'met');
  const isHeldBack = !met && !isStopped();
  const { settings, lines: changes } = keepSums(knobsAndSums, point);
  const changed = new Set(changes.map(({ address }) => address));
  const active: Limit[] = [
    ...solution.activeBounds.map(({ dimension, side }) => ({
      address: free[dimension]!.address,
      side,
      bound: free[dimension]![side],
    })),
    ...solution.activeSlacks.map((at) => atStart!.slacks[at]!.limit),
  ];
  const limits = uniqueBy(active, (limit) => JSON.stringify(limit)).map((limit) =>
    'address' in limit &&
    settings[knobs.findIndex(({ address }) => address === limit.address)] !== limit.bound
      ? { ...limit, isShort: true }
      : limit,
  );
  const isMissed = after.some(({ verdict }) => verdict === 'missed');
  if (isHeldBack && isMissed && changes.length + limits.length + warnings.length === 0)
    warnings.push(problem('nothingNearer'));
  const rebalanced = knobsAndSums.sums.filter(
    ({ follower, givers }) => follower === undefined && givers.some(({ address }) => changed.has(address)),
  );
  for (const { rule } of uniqueBy(rebalanced, (sum) => sum.rule)) warnings.push(problem('sumKept', { rule }));
  return {
    met,
    changes,
    targets: after.map((judged, at) => ({ before: before[at]!, after: judged })),
    others: untuned.map((_, at) => ({ before: others[0]!.targets[at]!, after: others[1]!.targets[at]! })),
    limits: isHeldBack ? limits : [],
    seed,
    searchTrials: Math.round(solution.spent * trials),
    wasStopped: isStopped(),
    warnings,
  };
}

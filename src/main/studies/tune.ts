// The tuner. It connects the search in core/tuning to a project, and verifies the answer on other seeds.
import { uniqueBy } from '../../core/base/lists';
import { problem, refuse } from '../../core/base/problems';
import type { SavedTarget } from '../../core/project/settings';
import { valuesOf, type ProposalLine, type Study } from '../../core/project/study';
import { exactSpecOf, metricsOf } from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import { refuseAny, targetProblems } from '../../core/project/field-problems';
import { freeKnobs, keepSums } from '../../core/studies/keep-sums';
import { readingsOf } from '../../core/studies/exact-targets';
import { withFewerDigits, withFinerSteps } from '../../core/studies/finer-steps';
import type { Limit, TargetResult, Tuning } from '../../core/studies/results';
import type { Point, SearchProgress, TuningProblem } from '../../core/tuning/problem';
import { search } from '../../core/tuning/search';
import { catchUserError } from '../runs/async-helpers';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { stateForScenarios } from './cases';
import { checkTargets } from './check';
import { checkBounded, checkKnobs } from './check-knobs';
import { casesOf, isExact, judgeAt, planTarget } from './judge-target';
import { withoutKnobParams } from './knob-study';

/** Keeps the search's seeds apart from the scenario's own seed, on which the answer is verified. */
const SEED_STRIDE = 1_000_003;

/** Where every figure is worked out without trials, each full run of the budget buys this many points. */
const EXACT_POINTS_PER_RUN = 25;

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
  for (const { target, measures } of plans.filter(({ target }) => target.metric && !('id' in target))) {
    const { outline } = prepared.find(({ run }) => run.request.scenario === measures[0]!.scenario)!;
    const metric = metricsOf(outline.declared).find(({ name }) => name === target.metric);
    refuseAny(target.name, Object.values(targetProblems(target, metric)));
  }
  const job = { ...runner.refOf(state), whatIf: state, requests: prepared.map(({ run }) => run.request) };
  const resolved = await runner.task('resolveKnobs', { ...job, knobs: request.knobs });
  const [exact, isPlayed] = [plans.filter(isExact), !plans.every(isExact)];
  const needsTrials = plans
    .flatMap(({ measures }) => measures)
    .some(({ scenario, metric }) =>
      prepared.some(
        ({ run, outline }) => run.request.scenario === scenario && !exactSpecOf(outline.declared, metric),
      ),
    );
  const isFine =
    !isPlayed || exact.some(({ target }) => target.goal !== undefined && target.tolerance === undefined);
  const knobs = isFine ? resolved.map(withFinerSteps) : resolved;
  const knobsAndSums = { knobs, sums: await runner.task('findSums', { ...job, knobs }) };
  const free = freeKnobs(knobsAndSums);
  const changesAt = (point: Point) => keepSums(knobsAndSums, point).lines;
  const limiting = { ...knobsAndSums, opening: runner.project.opening, constraints: request.constraints };
  const inspect = (points: Point[]) => runner.task('inspectPoints', { ...job, ...limiting, points });
  const [atStart] = await inspect([free.map(({ start }) => start)]);
  const warnings = await checkKnobs(runner, state, plans, knobs);
  // A few trials bring out a wrong metric or band before any time is spent.
  const outline = await judgeAt(runner, state, plans, [], () => 2);

  const points = request.budget * (needsTrials ? 1 : EXACT_POINTS_PER_RUN);
  const trials = needsTrials ? (state.trials ?? Math.max(...prepared.map((run) => run.trials))) : 0;
  const seed = prepared[0]?.seed ?? 0;
  const firstReadings = outline.map(
    (_, at) => outline.slice(0, at).flatMap((each) => readingsOf(each, each)).length,
  );
  const valuesAt = (point: Point) => valuesOf(changesAt(point), 'after');
  const limited = runner.createLimiter();
  const report = (stage: TuningProgress['stage'], { point, readings, spent }: SearchProgress) =>
    progress({
      stage,
      share: Math.min(1, spent / points),
      changes: changesAt(point),
      targets: outline.flatMap((judged, at) => {
        const reading = !judged.cellResults?.isColumn && readings[firstReadings[at]!];
        return reading ? { ...judged, ...reading, verdict: 'unsure' as const } : [];
      }),
    });
  let bestSoFar: SearchProgress | undefined;
  const measure: TuningProblem['measure'] = async (point, effort) => {
    const searching = { ...state, seed: seed + effort.seed * SEED_STRIDE };
    const trialsOf = (full: number) => Math.max(2, Math.ceil((full * effort.trials) / trials));
    const outcome = await limited(() =>
      catchUserError(() => judgeAt(runner, searching, plans, valuesAt(point), trialsOf)),
    );
    return 'value' in outcome
      ? outcome.value.flatMap((judged, at) => readingsOf(judged, outline[at]!))
      : null;
  };
  const known = new Map<string, ReturnType<typeof measure>>();
  const task: TuningProblem = {
    dimensions: free,
    aim: request.aim,
    budget: points,
    trials: trials || 1,
    measure(point, effort) {
      if (needsTrials) return measure(point, effort);
      if (!known.has(point.join())) known.set(point.join(), measure(point, effort));
      return known.get(point.join())!;
    },
    inspect: async (points) =>
      (await inspect(points)).map(({ isAllowed, slacks }) => ({
        isAllowed,
        slacks: slacks.map(({ slack }) => slack),
      })),
    onProgress: (best) => report('searching', (bestSoFar = best)),
    isStopped,
  };
  const { targets, aim, budget } = request;
  const solution = isPlayed
    ? await search(task)
    : await runner.task('searchExactly', { ...job, ...limiting, targets, aim, budget });
  const found = solution.point ?? refuse('nothingAllowed');
  const meetsExact = async (tried: Point) =>
    (await inspect([tried]))[0]!.isAllowed &&
    (await judgeAt(runner, state, exact, valuesAt(tried), () => 0)).every(({ verdict }) => verdict === 'met');
  const point = isFine && (await meetsExact(found)) ? await withFewerDigits(free, found, meetsExact) : found;
  report('verifying', { readings: [], ...bestSoFar, point, spent: points });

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

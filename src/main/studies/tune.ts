// Gives the search a project to work on, and then checks its answer on trials that it never saw.
import { problem, refuse, type Problem } from '../../core/base/problems';
import type { NewValue, SavedTarget } from '../../core/project/settings';
import { valuesOf, type KnobSpec, type Line, type Study } from '../../core/project/study';
import { metricsOf } from '../../core/runner/result';
import { withValues } from '../../core/scenarios/request';
import { refuseAny, targetProblems } from '../../core/studies/field-problems';
import type { TargetResult, Limit, TargetChange } from '../../core/studies/findings';
import { freeKnobs, keepSums } from '../../core/studies/keep-sums';
import { linesAt, type Knob } from '../../core/studies/knobs';
import type { Point, Standing, TuningProblem } from '../../core/tuning/problem';
import { search } from '../../core/tuning/search';
import { checkTargets } from './check';
import { casesOf, forScenarios, goalOf, judge, keyOf, type Goal } from './goals';
import { outcomeOf, type StudyRunner, type State } from './lab';
import { openRun, Sample } from './samples';
import { withoutTurned } from './turning';

/** Keeps the search's seeds apart from the scenario's own, which verifies. */
const SEED_STRIDE = 1_000_003;

export interface TuneRequest extends Pick<Study, 'knobs' | 'constraints' | 'aim' | 'budget'> {
  targets: SavedTarget[];
}

export interface Tuning {
  /** Whether every target's interval lies inside its band, on the trials that verified it. */
  met: boolean;
  changes: Line[];
  targets: TargetChange[];
  /** The saved targets that were not being tuned. */
  others: TargetChange[];
  limits: Limit[];
  seed: number;
  /** Of one scenario, in all. */
  searchTrials: number;
  wasStopped: boolean;
  warnings: Problem[];
}

export interface TuningProgress {
  stage: 'searching' | 'verifying';
  share: number;
  changes: Line[];
  /** The search's own estimates. */
  targets: TargetResult[];
}

/** Plays every case of the goals with these values. `trialsOf` gets the trials of a case's full run. */
async function judgeAt(
  lab: StudyRunner,
  state: State,
  goals: Goal[],
  values: NewValue[],
  trialsOf: (full: number) => number,
): Promise<TargetResult[]> {
  const tried = withValues(state, values);
  const samples = new Map(
    await Promise.all(
      casesOf(goals).map(async (which) => {
        const opened = await openRun(lab, lab.runOf(tried, which));
        return [
          keyOf(which),
          await new Sample(lab, opened).grow(trialsOf(state.trials ?? opened.trials), { isPassing: true }),
        ] as const;
      }),
    ),
  );
  return Promise.all(goals.map((goal) => judge(lab, tried, goal, (which) => samples.get(keyOf(which))!)));
}

/** Refuses a knob that a lock holds, and warns of one that no target's scenario reads. */
async function checkKnobs(lab: StudyRunner, state: State, goals: Goal[], knobs: Knob[]): Promise<Problem[]> {
  const keysWith = (values: NewValue[]) =>
    outcomeOf(async () => {
      const opened = await Promise.all(
        casesOf(goals).map((which) => openRun(lab, lab.runOf(withValues(state, values), which))),
      );
      return opened.map(({ inputKey }) => inputKey).join();
    });
  const usual = JSON.stringify(await keysWith([]));
  const found = await lab.each(knobs, async (knob) => {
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
  lab: StudyRunner,
  given: State,
  request: TuneRequest,
  { progress, isStopped }: { progress(state: TuningProgress): void; isStopped(): boolean },
): Promise<Tuning> {
  const snapshot = lab.snapshotOf(given);
  checkBounded(request.knobs);
  if (request.targets.length === 0) refuse('noTargets');
  const scenarios = casesOf(request.targets.map((target) => goalOf(snapshot, target, {}))).map(
    ({ scenario }) => scenario,
  );
  const state = withoutTurned(forScenarios(snapshot, given, scenarios), request.knobs);
  const goals = request.targets.map((target) =>
    goalOf(snapshot, withoutTurned(target, request.knobs), state),
  );
  const opened = await Promise.all(casesOf(goals).map((which) => openRun(lab, lab.runOf(state, which))));
  // A saved target was checked when it was saved.
  for (const { target, measures } of goals.filter(({ target }) => !target.formula && !('id' in target))) {
    const { outline } = opened.find(({ run }) => run.request.scenario === measures[0]!.scenario)!;
    const metric = metricsOf(outline.declared).find(({ name }) => name === target.metric);
    refuseAny(target.name, Object.values(targetProblems(target, metric)));
  }
  const job = { ...lab.refOf(state), requests: opened.map(({ run }) => run.request) };
  const knobs = await lab.task('resolveKnobs', { ...job, knobs: request.knobs });
  const tunable = { knobs, sums: await lab.task('findSums', { ...job, knobs }) };
  const free = freeKnobs(tunable);
  const changesAt = (point: Point) => keepSums(tunable, point).lines;
  const inspect = (points: Point[]) =>
    lab.task('inspectPoints', {
      ...job,
      opening: lab.project.opening,
      ...tunable,
      constraints: request.constraints,
      points,
    });
  const [atStart] = await inspect([free.map(({ start }) => start)]);
  const warnings = await checkKnobs(lab, state, goals, knobs);
  // A few trials bring out a wrong metric or band before any time is spent.
  const outline = await judgeAt(lab, state, goals, [], () => 2);

  const [trials, seed] = [state.trials ?? Math.max(...opened.map((run) => run.trials)), opened[0]!.seed];
  const valuesAt = (point: Point) => valuesOf(changesAt(point), 'after');
  const turn = lab.turns();
  const tell = (stage: TuningProgress['stage'], { point, readings, spent }: Standing) =>
    progress({
      stage,
      share: Math.min(1, spent / request.budget),
      changes: changesAt(point),
      targets: readings.map((reading, at) => ({ ...outline[at]!, ...reading, verdict: 'unsure' })),
    });
  let standing: Standing | undefined;
  const task: TuningProblem = {
    dimensions: free,
    aim: request.aim,
    budget: request.budget,
    trials,
    async measure(point, effort) {
      const searching = { ...state, seed: seed + effort.seed * SEED_STRIDE };
      const trialsOf = (full: number) => Math.max(2, Math.ceil((full * effort.trials) / trials));
      const outcome = await turn(() =>
        outcomeOf(() => judgeAt(lab, searching, goals, valuesAt(point), trialsOf)),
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
    onProgress: (best) => tell('searching', (standing = best)),
    isStopped,
  };
  const solution = await search(task);
  const point = solution.point ?? refuse('nothingAllowed');
  tell('verifying', { readings: [], ...standing, point, spent: request.budget });

  const values = valuesAt(point);
  const [before, after] = [
    await judgeAt(lab, state, goals, [], (full) => full),
    await judgeAt(lab, state, goals, values, (full) => full),
  ];
  const untuned = snapshot
    .all('targets')
    .filter(({ name }) => !request.targets.some((target) => target.name === name));
  const others = [
    await checkTargets(lab, state, { targets: untuned }),
    await checkTargets(lab, withValues(state, values), { targets: untuned }),
  ];
  const met = after.every(({ verdict }) => verdict === 'met');
  const isHeldBack = !met && !isStopped();
  const { settings, lines: changes } = keepSums(tunable, point);
  const changed = new Set(changes.map(({ address }) => address));
  const binding: Limit[] = [
    ...solution.bindingBounds.map(({ dimension, side }) => ({
      address: free[dimension]!.address,
      side,
      bound: free[dimension]![side],
    })),
    ...solution.bindingSlacks.map((at) => atStart!.slacks[at]!.limit),
  ];
  const limits = [...new Map(binding.map((limit) => [JSON.stringify(limit), limit])).values()].map((limit) =>
    'address' in limit &&
    settings[knobs.findIndex(({ address }) => address === limit.address)] !== limit.bound
      ? { ...limit, isShort: true }
      : limit,
  );
  const isMissed = after.some(({ verdict }) => verdict === 'missed');
  if (isHeldBack && isMissed && changes.length + limits.length + warnings.length === 0)
    warnings.push(problem('nothingNearer'));
  for (const rule of new Set(
    tunable.sums
      .filter(
        ({ follower, givers }) =>
          follower === undefined && givers.some(({ address }) => changed.has(address)),
      )
      .map((sum) => sum.rule),
  ))
    warnings.push(problem('sumKept', { rule }));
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

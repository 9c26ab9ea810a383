import { z } from 'zod';
import { findNamed } from '../../core/base/problems';
import { paramsSchema, seedSchema, targetSchema, trialsSchema } from '../../core/project/settings';
import { knobSchema, tuningSchema } from '../../core/project/study';
import { linesAt } from '../../core/studies/knobs';
import { prepareCellStudy } from '../studies/cell-study';
import { checkTargets, type CheckResult } from '../studies/check';
import { compare, type Comparison } from '../studies/compare';
import { measureImpact, type Impact } from '../studies/impact';
import { ScenarioRunner, runStateSchema } from '../runs/scenario-runner';
import { sensitivity, type Sensitivity } from '../studies/sensitivity';
import { sweep, type Sweep } from '../studies/sweep';
import { tune, type TuningProgress } from '../studies/tune';
import { describeKnob, prepareKnobStudy } from '../studies/knob-study';
import { handler, type Context } from './handler';

const state = runStateSchema.default({});
/** Background work, such as an edit's impact, waits for all other work. */
const isBackground = z.boolean().optional();
/** With `cells`, which is the address of a cell or a column, a study reads those and needs no scenario. */
const subjectSchema = z.object({ scenario: z.string().default(''), cells: z.string().optional() });
const turningSchema = subjectSchema.extend({ state, knobs: z.array(knobSchema).default([]) });
const cellTargetSchema = targetSchema
  .pick({ min: true, max: true, goal: true, tolerance: true })
  .extend({ cells: z.string() });

export const studyHandlers = {
  checkTargets: handler(
    z.object({
      state,
      isBackground,
      /** The names of the targets. The default is all of them. */
      targets: z.array(z.string()).optional(),
      budget: trialsSchema.optional(),
      precision: z.number().positive().optional(),
    }),
    (
      { state: given, isBackground: isQuiet, targets: names, ...options },
      { session, signal, progress }: Context<CheckResult>,
    ) =>
      ScenarioRunner.use(session, { signal, isBackground: isQuiet }, (runner) =>
        checkTargets(
          runner,
          given,
          {
            ...options,
            targets: names?.map((name) =>
              findNamed(runner.snapshotOf(given).all('targets'), name, 'unknownTarget'),
            ),
          },
          progress,
        ),
      ),
  ),

  measureImpact: handler(
    z.object({
      before: state,
      after: state,
      isBackground,
      first: z.string().optional(),
      shown: z.array(z.object({ scenario: z.string(), params: paramsSchema })).optional(),
      everySegment: z.boolean().optional(),
      everyTarget: z.boolean().optional(),
    }),
    (request, { session, signal, progress }: Context<Impact>) =>
      ScenarioRunner.use(session, { signal, isBackground: request.isBackground }, (runner) =>
        measureImpact(runner, request, progress),
      ),
  ),

  compare: handler(
    subjectSchema.extend({
      before: state,
      after: state,
      trials: trialsSchema.optional(),
      seed: seedSchema.optional(),
    }),
    (request, { session, signal, progress }: Context<Comparison>) =>
      ScenarioRunner.use(session, { signal }, (runner) => compare(runner, request, progress)),
  ),

  sweep: handler(turningSchema, (request, { session, signal, progress }: Context<Sweep>) =>
    ScenarioRunner.use(session, { signal }, (runner) => sweep(runner, request.state, request, progress)),
  ),

  sensitivity: handler(turningSchema, (request, { session, signal, progress }: Context<Sensitivity>) =>
    ScenarioRunner.use(session, { signal }, (runner) =>
      sensitivity(runner, request.state, request, progress),
    ),
  ),

  /**
   * Describes the knobs, by default every number that the scenario reads or the cells rest on. `lines` are the changes that the point `at`
   * makes.
   */
  describeKnobs: handler(
    turningSchema.extend({ at: z.array(z.number()).optional() }),
    (request, { session, signal }) =>
      ScenarioRunner.use(session, { signal }, async (runner) => {
        const { cells } = request;
        const { knobs } = await (cells === undefined
          ? prepareKnobStudy(runner, request.state, request)
          : prepareCellStudy(runner, request.state, { ...request, cells }));
        return { knobs: knobs.map(describeKnob), lines: request.at ? linesAt(knobs, request.at) : [] };
      }),
  ),

  /**
   * Searches without changing the project. A target is given in full or by name. `stopTuning` with the same `lane` ends
   * the search early.
   */
  tune: handler(
    tuningSchema.extend({
      state,
      targets: z.array(z.union([z.string(), targetSchema])).default([]),
      lane: z.string().optional(),
    }),
    (
      { state: given, targets: wanted, lane, ...request },
      { session, signal, progress }: Context<TuningProgress>,
    ) =>
      ScenarioRunner.use(session, { signal }, (runner) => {
        const saved = runner.snapshotOf(given).all('targets');
        const targets =
          wanted.length === 0
            ? saved
            : wanted.map((target) =>
                typeof target === 'string' ? findNamed(saved, target, 'unknownTarget') : target,
              );
        const stop = lane === undefined ? undefined : session.takeLane(lane);
        return tune(
          runner,
          given,
          { ...request, targets },
          { progress, isStopped: () => stop?.aborted ?? false },
        );
      }),
  ),

  /** The inputs by which a cell or a column can be changed, the likeliest first, and what the cells now hold. */
  listInputs: handler(
    z.object({ state, cells: z.string() }),
    ({ state: whatIf, cells }, { session, signal }) =>
      ScenarioRunner.use(session, { signal }, (runner) =>
        runner.task('listInputs', { ...runner.refOf(whatIf), whatIf, cells }),
      ),
  ),

  /** The address of a cell that changes with the knobs: one at a `preferred` address, or else the nearest. */
  findResult: handler(
    z.object({ knobs: z.array(knobSchema).min(1), preferred: z.array(z.string()).default([]) }),
    (request, { session, signal }) =>
      ScenarioRunner.use(session, { signal }, (runner) =>
        runner.task('findResult', { ...runner.refOf({}), ...request }),
      ),
  ),

  /** Goal seek. It changes nothing: `editCells` applies the answer's `edits`. */
  seek: handler(
    z.object({ state, target: cellTargetSchema, input: knobSchema, allowsFractions: z.boolean().optional() }),
    ({ state: whatIf, ...request }, { session, signal }) =>
      ScenarioRunner.use(session, { signal }, (runner) =>
        runner.task('seek', { ...runner.refOf(whatIf), whatIf, ...request }),
      ),
  ),

  stopTuning: handler(z.object({ lane: z.string() }), ({ lane }, { session }) => void session.takeLane(lane)),
};

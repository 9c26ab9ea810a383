import { z } from 'zod';
import { changes } from '../../core/edits';
import { scenarioSchema } from '../../core/project/settings';
import { checkBand, findMetric, metricsOf } from '../../core/runner/result';
import { runRequestSchema } from '../../core/scenarios/request';
import { refuseAny, targetProblems } from '../../core/project/field-problems';
import type { Case } from '../../core/targets/case';
import { resolveTarget } from '../../core/targets/targets';
import { runScenario, runSegments, type RunResult, type SegmentResult } from '../runs/run';
import { ScenarioRunner } from '../runs/scenario-runner';
import { isExact, planTarget } from '../studies/judge-target';
import { handler, queuedHandler, type Context, type EditContext } from './handler';

export const scenarioHandlers = {
  /** This replaces the registry's plain handler, because only a worker can tell which metrics a scenario has. */
  saveTarget: queuedHandler(changes.saveTarget.schema, checkAndSaveTarget),

  listMetrics: handler(
    z.object({ scenario: z.string(), unsaved: scenarioSchema.optional() }),
    async (which, context) => metricsOf(await outputsOf(context, which)),
  ),

  /** A run with a `whatIf` id is not stored, and the next run with the same id cancels it. */
  runScenario: handler(
    runRequestSchema.extend({ whatIf: z.string().optional() }),
    ({ whatIf, ...request }, { session, signal, progress }: Context<RunResult>) => {
      const stop = whatIf === undefined ? signal : AbortSignal.any([signal, session.takeLane(whatIf)]);
      return ScenarioRunner.use(session, { signal: stop }, (runner) =>
        runScenario(runner, request, { progress, isWhatIf: whatIf !== undefined }),
      );
    },
  ),

  runSegments: handler(runRequestSchema, (request, { session, signal, progress }: Context<SegmentResult[]>) =>
    ScenarioRunner.use(session, { signal }, (runner) => runSegments(runner, request, progress)),
  ),

  replayTrial: handler(
    z.object({ snapshot: z.string(), request: runRequestSchema, trial: z.int().min(0) }),
    ({ trial, ...origin }, { session, signal }) =>
      session.pool.run('replay', { run: { file: session.project.database, ...origin }, trial }, { signal }),
  ),
};

function outputsOf({ session, signal }: Context, which: Case) {
  const request = { ...which, omitTargets: true };
  return session.pool.run('outputs', { ...session.snapshotRef, request }, { signal });
}

async function checkAndSaveTarget(input: z.output<typeof changes.saveTarget.schema>, context: EditContext) {
  const [{ target }, { editor, signal }] = [input, context];
  const { working } = editor.project;
  const plan = planTarget(working, target, {});
  if (isExact(plan)) {
    await context.session.pool.run(
      'checkExactTarget',
      { ...context.session.snapshotRef, target },
      { signal },
    );
    return editor.applyChange('saveTarget', input, signal);
  }
  const resolved = resolveTarget(working, target);
  checkBand(resolved);
  for (const { which, ...measure } of plan.measures) {
    const metric = findMetric(await outputsOf(context, which), measure, target.name);
    if (!target.formula) refuseAny(target.name, Object.values(targetProblems(resolved, metric)));
  }
  return editor.applyChange('saveTarget', input, signal);
}

import { z } from 'zod';
import { addScenario } from '../../core/edits/new-timeline';
import { deleteSetting, saveScenario, saveSegment, saveTarget } from '../../core/edits/scenario-edits';
import { languageSchema } from '../../core/edits/starter-tables';
import { Draft } from '../../core/project/draft';
import { scenarioSchema, segmentSchema, targetSchema } from '../../core/project/settings';
import { checkBand, findMetric, metricsOf } from '../../core/runner/result';
import { runRequestSchema } from '../../core/scenarios/request';
import { refuseAny, targetProblems } from '../../core/studies/field-problems';
import type { Case } from '../../core/targets/case';
import { resolveTarget } from '../../core/targets/targets';
import { modelsOf } from '../own-models/trust';
import { runScenario, runSegments, type RunResult, type SegmentResult } from '../runs/run';
import { ScenarioRunner } from '../runs/scenario-runner';
import { planTarget } from '../studies/judge-target';
import { handler, type Context } from './handler';

const replacing = z.int().optional();

const outputsOf = ({ session, signal }: Context, which: Case) =>
  session.pool.run(
    'outputs',
    { ...session.snapshotRef, request: { ...which, omitTargets: true } },
    { signal },
  );

export const scenarioHandlers = {
  saveScenario: handler(
    z.object({ id: replacing, scenario: scenarioSchema, language: languageSchema }),
    ({ id, scenario, language }, { session }) => {
      session.project.commit((working) => {
        const draft = new Draft(working);
        if (id === undefined) addScenario(draft, modelsOf(working), scenario, language);
        else draft.apply(saveScenario(working, modelsOf(working), scenario, id));
        return { label: { action: 'save', name: scenario.name }, operations: draft.operations };
      });
    },
  ),

  saveSegment: handler(
    z.object({ id: replacing, segment: segmentSchema }),
    ({ id, segment }, { session }) => {
      session.project.commit((working) => ({
        label: { action: 'save', name: segment.name },
        operations: saveSegment(working, modelsOf(working), segment, id),
      }));
    },
  ),

  saveTarget: handler(z.object({ id: replacing, target: targetSchema }), async ({ id, target }, context) => {
    const { working } = context.session.project;
    const resolved = resolveTarget(working, target);
    checkBand(resolved);
    for (const { which, ...measure } of planTarget(working, target, {}).measures) {
      const metric = findMetric(await outputsOf(context, which), measure, target.name);
      if (!target.formula) refuseAny(target.name, Object.values(targetProblems(resolved, metric)));
    }
    context.session.project.commit((working) => ({
      label: { action: 'save', name: target.name },
      operations: saveTarget(working, target, id),
    }));
  }),

  deleteSetting: handler(
    z.object({
      kind: z.enum(['scenarios', 'segments', 'targets', 'studies', 'proposals', 'models']),
      id: z.int(),
    }),
    ({ kind, id }, { session }) => {
      const name = session.project.working.byId(kind, id)?.name;
      session.project.commit((working) => ({
        label: { action: 'delete', name },
        operations: deleteSetting(working, kind, id),
      }));
    },
  ),

  listMetrics: handler(
    z.object({ scenario: z.string(), unsaved: scenarioSchema.optional() }),
    async (which, context) => metricsOf(await outputsOf(context, which)),
  ),

  /** A run in a what-if lane is not stored, and gives way to the next in that lane. */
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

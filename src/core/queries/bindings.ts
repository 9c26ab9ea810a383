// The queries that help a user to bind a model to their own tables.
import { z } from 'zod';
import { findModel } from '../binding/field-values';
import { warnOfIllustrativeScenarios, scenariosOfTargets } from '../binding/illustrative';
import { columnsReadBy } from '../binding/field-sources';
import { reviewTables } from '../binding/review';
import { distinctValues } from '../binding/row-filter';
import { applicableInputs } from '../matching/tables';
import { bindingSchema, paramsSchema } from '../project/settings';
import { findColumn } from '../tables/address';
import { workExamples } from '../timelines/reading/examples';
import { findSpawnTables } from '../timelines/proposal/find';
import { proposeScenario, proposeTimeline } from '../timelines/proposal/propose';
import { Survey } from '../timelines/proposal/survey';
import { describeTimelineReading } from '../timelines/reading';
import { query } from './query';

export const draftSchema = z.object({
  model: z.string(),
  binding: bindingSchema.default({}),
  params: paramsSchema.default({}),
});

export const bindingQueries = {
  proposeBinding: query(draftSchema, (snapshot, { model, ...draft }, { models }) =>
    proposeScenario(snapshot, models, findModel(models, model), draft),
  ),

  /** `table` is any one table of the game's waves. What `binding` has is kept, and the rest is proposed around it. */
  proposeTimeline: query(
    draftSchema.extend({
      model: z.string().optional(),
      table: z.string().optional(),
      declined: z.array(z.string()).default([]),
    }),
    (snapshot, draft, { models }) => proposeTimeline(snapshot, models, draft),
  ),

  /** How a saved timeline reads its tables, in sentences. */
  describeTimelineReading: query(z.object({ scenario: z.string() }), (snapshot, { scenario }) =>
    describeTimelineReading(snapshot, snapshot.scenario(scenario)),
  ),

  /** One table for each set of waves in the project, the likeliest first. */
  findSpawnTables: query(z.object({}).default({}), (snapshot) =>
    findSpawnTables(new Survey(snapshot)).map(({ table }) => ({ table })),
  ),

  /** One of a timeline's enemies with its figures worked out, to show what their formulas do. */
  workEnemyExamples: query(draftSchema, (snapshot, { model, ...draft }, { models }) =>
    workExamples(snapshot, findModel(models, model), draft),
  ),

  /** The values that a row filter's parameter can take: those in the column that it is compared with. */
  groupValues: query(z.object({ table: z.string(), column: z.string() }), (snapshot, { table, column }) =>
    distinctValues(snapshot.table(table), findColumn(snapshot.head(table), column)),
  ),

  /** The notice that results rest on illustrative values, for these scenarios, or else for these or all targets. */
  findIllustrative: query(
    z.object({
      scenarios: z.array(z.string()).optional(),
      targets: z.array(z.string()).optional(),
      version: z.string().optional(),
    }),
    (snapshot, { scenarios, targets }, { models }) =>
      warnOfIllustrativeScenarios(snapshot, models, scenarios ?? scenariosOfTargets(snapshot, targets)),
  ),

  /** A binding's open questions, the unit of each column, and for each input the columns that it does not use. */
  reviewBinding: query(draftSchema, (snapshot, { model: name, ...draft }, { models }) => {
    const model = findModel(models, name);
    const unused = applicableInputs(model, draft.params).flatMap(([input, { settings }]) => {
      const bound = draft.binding[input];
      const head = snapshot.all('tables').find((table) => table.name === bound?.table);
      if (!head || settings) return [];
      const used = [...head.key, ...columnsReadBy(snapshot, bound!)];
      return [
        [input, head.columns.filter(({ id }) => !used.includes(id)).map((column) => column.name)] as const,
      ];
    });
    return {
      ...reviewTables(snapshot, model, draft),
      unused: Object.fromEntries(unused),
    };
  }),
};

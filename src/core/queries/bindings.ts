// What guides somebody to a scenario on their own tables.
import { z } from 'zod';
import { findModel } from '../binding/field-values';
import { illustrativeIn, scenariosBehind } from '../binding/illustrative';
import { columnsNamedBy } from '../binding/named-columns';
import { reviewTables } from '../binding/questions';
import { valuesIn } from '../binding/row-filter';
import { proposeBinding } from '../matching/propose';
import { askedInputs } from '../matching/tables';
import { bindingSchema, paramsSchema } from '../project/settings';
import { findColumn } from '../tables/address';
import { proposeTimeline } from '../timelines/propose';
import { query } from './query';

const draftSchema = z.object({
  model: z.string(),
  binding: bindingSchema.default({}),
  params: paramsSchema.default({}),
});

export const bindingQueries = {
  proposeBinding: query(draftSchema, (snapshot, { model, ...draft }, { models }) =>
    proposeBinding(snapshot, findModel(models, model), draft),
  ),

  proposeTimeline: query(draftSchema, (snapshot, { model, ...draft }, { models }) =>
    proposeTimeline(snapshot, findModel(models, model), draft),
  ),

  /** What a parameter that is compared with a column chooses among. */
  groupValues: query(z.object({ table: z.string(), column: z.string() }), (snapshot, { table, column }) =>
    valuesIn(snapshot.table(table), findColumn(snapshot.head(table), column)),
  ),

  /** The notice for figures that rest on invented values: those of some scenarios, or else of some or all targets. */
  findIllustrative: query(
    z.object({
      scenarios: z.array(z.string()).optional(),
      targets: z.array(z.string()).optional(),
      version: z.string().optional(),
    }),
    (snapshot, { scenarios, targets }, { models }) =>
      illustrativeIn(snapshot, models, scenarios ?? scenariosBehind(snapshot, targets)),
  ),

  /** What has to be answered, the unit of each column, and by input the columns that play no part. */
  reviewBinding: query(draftSchema, (snapshot, { model: name, ...draft }, { models }) => {
    const model = findModel(models, name);
    const unused = askedInputs(model, draft.params).flatMap(([input, { settings }]) => {
      const bound = draft.binding[input];
      const head = snapshot.all('tables').find((table) => table.name === bound?.table);
      if (!head || settings) return [];
      const used = [...head.key, ...columnsNamedBy(snapshot, bound!)];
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

// What a timeline's toolbar and inspector ask.
import { z } from 'zod';
import { Book } from '../formulas/book';
import { bindingSchema, paramsSchema } from '../project/settings';
import { readItemCells } from '../timelines/view/item-cells';
import { timelineScenario } from '../timelines/view/read';
import { listStages } from '../timelines/view/stage-list';
import { readStages } from '../timelines/view/stages';
import { query } from './query';

export const timelinePanelQueries = {
  /** `unsaved` is a binding that stands in for the scenario's. */
  listStages: query(
    z.object({ scenario: z.string(), unsaved: bindingSchema.optional() }),
    (snapshot, { scenario, unsaved }, { models }) =>
      listStages(new Book(snapshot), unsaved ?? timelineScenario(snapshot, models, scenario).binding),
  ),

  readStages: query(z.object({ scenario: z.string() }), (snapshot, { scenario }, { models }) =>
    readStages(snapshot, models, scenario),
  ),

  readItemCells: query(
    z.object({ scenario: z.string(), id: z.string(), params: paramsSchema.optional() }),
    (snapshot, item, { models }) => readItemCells(snapshot, models, item),
  ),
};

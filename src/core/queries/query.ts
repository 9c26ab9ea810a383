import type { z } from 'zod';
import type { EditContext } from '../edits/change';
import type { Snapshot } from '../project/snapshot';

/** A question about a snapshot. Like a change, it runs in the main process, or in a worker if it reads many rows. */
export interface Query<Schema extends z.ZodType = z.ZodType, Answer = unknown> {
  schema: Schema;
  answer(snapshot: Snapshot, input: z.output<Schema>, context: EditContext): Answer;
}

export const query = <Schema extends z.ZodType, Answer>(
  schema: Schema,
  answer: Query<Schema, Answer>['answer'],
): Query<Schema, Answer> => ({ schema, answer });

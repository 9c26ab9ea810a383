import type { z } from 'zod';
import type { en } from '../../locales/en';
import type { ModelInfo } from '../../sdk';
import type { Draft } from '../project/draft';
import type { StaysWhole } from '../project/whole-columns';

export interface StepLabel {
  action: keyof typeof en.step;
  name?: string;
}

export interface EditContext {
  models: readonly ModelInfo[];
  /** A what-if's own edits leave this out, because whole-number types matter only to the game's files, and it writes none. */
  staysWhole?: StaysWhole;
}

/** One thing that a user can do to a project, undone as one step. It runs in the main process or in a worker. */
export interface Change<Schema extends z.ZodType = z.ZodType, Result extends object = object> {
  action: StepLabel['action'];
  /** Names the step more exactly, where that depends on what is asked for. */
  actionFor?(input: z.output<Schema>): StepLabel['action'] | undefined;
  schema: Schema;
  /** Writes the change into the draft. The `name` that it returns labels the step in the history. */
  plan(draft: Draft, input: z.output<Schema>, context: EditContext): Result & { name?: string };
}

export const change = <Schema extends z.ZodType, Result extends object>(
  action: StepLabel['action'],
  schema: Schema,
  plan: Change<Schema, Result>['plan'],
  actionFor?: Change<Schema, Result>['actionFor'],
): Change<Schema, Result> => ({ action, actionFor, schema, plan });

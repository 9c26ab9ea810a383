import type { z } from 'zod';
import type { en } from '../i18n/en';
import type { ModelInfo } from '../model';
import type { Draft } from '../project/draft';

export interface StepLabel {
  action: keyof typeof en.step;
  name?: string;
}

export interface Surroundings {
  models: readonly ModelInfo[];
}

/** One thing that a user can do to a project, and one step of undo. It runs in whichever process has time for it. */
export interface Change<Schema extends z.ZodType = z.ZodType, Result extends object = object> {
  action: StepLabel['action'];
  schema: Schema;
  /** `name` is what the history calls the thing changed. */
  plan(draft: Draft, input: z.output<Schema>, surroundings: Surroundings): Result & { name?: string };
}

export const change = <Schema extends z.ZodType, Result extends object>(
  action: StepLabel['action'],
  schema: Schema,
  plan: Change<Schema, Result>['plan'],
): Change<Schema, Result> => ({ action, schema, plan });

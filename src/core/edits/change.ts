import type { z } from 'zod';
import type { en } from '../../locales/en';
import type { ModelInfo } from '../../sdk';
import type { Draft } from '../project/draft';
import type { TableHead } from '../project/snapshot';
import type { StaysWhole } from '../project/whole-columns';
import type { Column } from '../tables/table';

export interface StepLabel {
  action: keyof typeof en.step;
  name?: string;
}

export interface Surroundings {
  models: readonly ModelInfo[];
  /** A what-if leaves this out, as it writes to no file. */
  staysWhole?: StaysWhole;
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

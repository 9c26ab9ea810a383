import type { z } from 'zod';
import type { Session } from '../session/session';

export interface Context<Progress = never> {
  session: Session;
  /** Aborted when the caller cancels or goes away, or the project closes. */
  signal: AbortSignal;
  progress(state: Progress): void;
}

export interface Handler<Schema extends z.ZodType = z.ZodType, Output = unknown, Progress = never> {
  schema: Schema;
  handle(input: z.output<Schema>, context: Context<Progress>): Output;
}

export function handler<Schema extends z.ZodType, Output, Progress = never>(
  schema: Schema,
  handle: (input: z.output<Schema>, context: Context<Progress>) => Output,
): Handler<Schema, Output, Progress> {
  return { schema, handle };
}

/** On demand: most commands read no file, and start sooner without them. */
export const loadFormats = () => import('../../formats');

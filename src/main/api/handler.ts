import type { z } from 'zod';
import type { Editor } from '../edits/editor';
import type { Session } from '../session/session';

export interface Context<Progress = never> {
  session: Session;
  /** It is aborted when the caller cancels or goes away, or when the project closes. */
  signal: AbortSignal;
  progress(state: Progress): void;
}

export type EditContext<Progress = never> = Context<Progress> & { editor: Editor };

export interface Handler<Schema extends z.ZodType = z.ZodType, Output = unknown, Progress = never> {
  schema: Schema;
  handle(input: z.output<Schema>, context: Context<Progress>): Output;
}

/** Defines a call that runs at once, which suits those that change nothing in the project. */
export function handler<Schema extends z.ZodType, Output, Progress = never>(
  schema: Schema,
  handle: (input: z.output<Schema>, context: Context<Progress>) => Output,
): Handler<Schema, Output, Progress> {
  return { schema, handle };
}

/** Defines a call that waits for the edits sent before it, because it changes the project or writes it to files. */
export function queuedHandler<Schema extends z.ZodType, Output, Progress = never>(
  schema: Schema,
  handle: (input: z.output<Schema>, context: EditContext<Progress>) => Output | Promise<Output>,
): Handler<Schema, Promise<Output>, Progress> {
  return handler(schema, (input, context) =>
    context.session.current.edits.run((editor) => handle(input, { ...context, editor })),
  );
}

/** The formats are loaded on demand, because most commands read no file and start sooner without them. */
export const loadFormats = () => import('../../formats');

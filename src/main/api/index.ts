// The one API. The desktop window, the browser and the command line all come through `call`.
import type { z } from 'zod';
import { createClient, type CallOptions } from '../../core/base/rpc';
import { validate } from '../../core/i18n/validate';
import type { Session } from '../session/session';
import { refusalFor } from '../store/connect';
import { appHandlers } from './app';
import { diffHandlers } from './diff';
import { exchangeHandlers } from './exchange';
import { fileHandlers } from './files';
import type { Handler } from './handler';
import { mergeHandlers } from './merge';
import { modelHandlers } from './models';
import { projectHandlers } from './project';
import { proposalHandlers } from './proposals';
import { reportHandlers } from './report';
import { scenarioHandlers } from './scenarios';
import { scriptingHandlers } from './scripting';
import { studyHandlers } from './studies';
import { syncHandlers } from './sync';
import { tableHandlers } from './tables';
import { versionHandlers } from './versions';

const handlers = {
  ...appHandlers,
  ...fileHandlers,
  ...projectHandlers,
  ...tableHandlers,
  ...exchangeHandlers,
  ...scenarioHandlers,
  ...modelHandlers,
  ...studyHandlers,
  ...proposalHandlers,
  ...reportHandlers,
  ...versionHandlers,
  ...diffHandlers,
  ...mergeHandlers,
  ...syncHandlers,
  ...scriptingHandlers,
};

export type Api = {
  [Name in keyof typeof handlers]: (typeof handlers)[Name] extends Handler<
    infer Schema,
    infer Output,
    infer Progress
  >
    ? (input: z.input<Schema>, options?: CallOptions<Progress>) => Promise<Awaited<Output>>
    : never;
};

export type Returned<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

const LEAVING = ['openProject', 'closeProject', 'describeApp'];

export async function call(
  session: Session,
  name: string,
  input: unknown,
  options: CallOptions<unknown> = {},
): Promise<unknown> {
  if (!Object.hasOwn(handlers, name)) throw new Error(`There is no call named ${name}.`);
  const { schema, handle } = handlers[name as keyof typeof handlers] as Handler<z.ZodType, unknown, unknown>;
  const signal = AbortSignal.any([options.signal ?? [], session.opened?.closing.signal ?? []].flat());
  const context = { session, signal, progress: options.onProgress ?? (() => {}) };
  const attempt = async () => {
    try {
      return await handle(validate(schema, input ?? undefined), context);
    } catch (error) {
      throw refusalFor(session.opened?.project.file ?? '', error);
    }
  };
  // Whatever has become of the open file, the user can still leave it.
  const result = await (LEAVING.includes(name) ? attempt() : session.inCurrentFile(attempt));
  session.announceChanges();
  return result;
}

/** The API for code in the same process. */
export const localApi = (session: Session): Api =>
  createClient((name, input, options) => call(session, name, input, options));

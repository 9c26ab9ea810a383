// The one API. The desktop window, the browser and the command line all come through `call`.
import type { z } from 'zod';
import { createClient, type CallOptions } from '../../core/base/rpc';
import { validate } from '../../core/i18n/validate';
import type { Session } from '../session/session';
import { userErrorFor } from '../store/connect';
import { appHandlers } from './app';
import { diffHandlers } from './diff';
import { editHandlers } from './edits';
import { exportHandlers } from './export';
import { fileHandlers } from './files';
import type { Handler } from './handler';
import { gameFolderHandlers } from './game-folder';
import { importHandlers } from './import';
import { mergeHandlers } from './merge';
import { modelHandlers } from './models';
import { versionsNamedIn } from './named-versions';
import { projectHandlers } from './project';
import { proposalHandlers } from './proposals';
import { reportHandlers } from './report';
import { scenarioHandlers } from './scenarios';
import { sheetPictureHandlers } from './sheet-pictures';
import { studyHandlers } from './studies';
import { syncHandlers } from './sync';
import { versionHandlers } from './versions';

const handlers = {
  ...appHandlers,
  ...fileHandlers,
  ...projectHandlers,
  ...editHandlers,
  ...gameFolderHandlers,
  ...importHandlers,
  ...sheetPictureHandlers,
  ...exportHandlers,
  ...scenarioHandlers,
  ...modelHandlers,
  ...studyHandlers,
  ...proposalHandlers,
  ...reportHandlers,
  ...versionHandlers,
  ...diffHandlers,
  ...mergeHandlers,
  ...syncHandlers,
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

/** These calls must work whatever has become of the open file, so that the user can always leave it. */
const LEAVING_CALLS = ['openProject', 'closeProject', 'describeApp'];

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
      const valid = validate(schema, input ?? undefined);
      // Other calls must not wait here, as they would lose their turn among the edits.
      const versions = versionsNamedIn(valid);
      if (versions.length > 0) await session.opened?.revisions.load(versions, signal);
      return await handle(valid, context);
    } catch (error) {
      throw userErrorFor(session.opened?.project.file ?? '', error);
    }
  };
  const { opened } = session;
  const result = await (opened && !LEAVING_CALLS.includes(name) ? opened.inCurrentFile(attempt) : attempt());
  session.announceChanges();
  return result;
}

/** The API for code in the same process. */
export const localApi = (session: Session): Api =>
  createClient((name, input, options) => call(session, name, input, options));

import path from 'node:path';
import { z } from 'zod';
import { problem } from '../../core/base/problems';
import { answersSchema } from '../../core/merge/conflicts';
import type { Session } from '../session/session';
import { relink } from '../sources/relink';
import type { SyncRequest } from '../sources/sync-request';
import { handler, queuedHandler, type Context, type EditContext } from './handler';

const syncSchema = answersSchema.extend({
  sources: z.array(z.int()).optional(),
  seen: z.record(z.string(), z.string()).optional(),
  limit: z.int().min(0).optional(),
});

const writeSchema = syncSchema.required({ sources: true }).extend({
  force: z.boolean().optional(),
  recreate: z.boolean().optional(),
  deletes: z.array(z.string()).optional(),
});

type Request = z.infer<typeof syncSchema> & Pick<SyncRequest, 'readAgain'>;

export const syncHandlers = {
  previewSync: handler(syncSchema, previewSync),
  pullFiles: queuedHandler(syncSchema, pullFiles),
  writeFiles: queuedHandler(writeSchema, writeFiles),
  /** Tells the project where a source file or its folder has been moved to. */
  relink: queuedHandler(
    z.object({ from: z.string().min(1), to: z.string().min(1) }),
    ({ from, to }, { editor }) => relink(editor.project, from, path.resolve(to)),
  ),
};

function syncJob({ project, snapshotRef }: Session, request: Request) {
  return { ...snapshotRef, ...request, ...project.synced.state, projectFolder: project.folder };
}

async function previewSync(request: Request, { session, signal }: Context) {
  const earlier = session.current.fileWriter.recover();
  const preview = await session.pool.run('previewSync', syncJob(session, request), { signal });
  const { synced, history } = session.project;
  const { written } = synced;
  for (const { path: place, foreseen } of preview.files) {
    const name = written.get(place)?.variant ?? history.current.name;
    if (name !== history.current.name) foreseen?.push(problem('writtenFromVariant', { name }, { place }));
  }
  return { ...preview, warnings: [...earlier, ...preview.warnings] };
}

/** Nothing changes while a conflict has no answer. A file that cannot be read is left out, and the result says why. */
export function pullFiles(
  request: Request,
  { session, editor, signal }: Pick<EditContext, 'session' | 'editor'> & { signal?: AbortSignal },
) {
  session.current.fileWriter.recover();
  return editor.applyPlan(async () => {
    const job = syncJob(session, request);
    const { operations, synced, ...outcome } = await session.pool.run('planPull', job, { signal });
    const autoVersion = session.autoVersion('sync');
    return {
      step: operations && { label: { action: 'pull' }, operations, synced, autoVersion },
      result: { isDone: operations !== null, ...outcome },
    };
  });
}

/** Writes tables back over their source files. Listing a file in `seen` agrees to lose the outside edits in it. */
async function writeFiles(request: z.infer<typeof writeSchema>, { session, signal }: Context) {
  const { fileWriter } = session.current;
  fileWriter.recover();
  const files = await session.pool.run('planWriteBack', syncJob(session, request), { signal });
  const warnings = await fileWriter.write(files, request);
  return { paths: files.map((file) => file.source!.path), warnings };
}

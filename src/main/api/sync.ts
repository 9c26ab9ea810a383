import path from 'node:path';
import { z } from 'zod';
import { problem } from '../../core/base/problems';
import { answersSchema } from '../../core/merge/conflicts';
import type { Session } from '../session/session';
import { relink } from '../sources/relink';
import type { SyncRequest } from '../sources/sync-request';
import { handler } from './handler';

const syncSchema = answersSchema.extend({
  sources: z.array(z.int()).optional(),
  seen: z.record(z.string(), z.string()).optional(),
  limit: z.int().min(0).optional(),
});

type Request = z.infer<typeof syncSchema> & Pick<SyncRequest, 'readAgain'>;

const jobFor = ({ project, snapshotRef }: Session, request: Request) => ({
  ...snapshotRef,
  ...request,
  ...project.synced.state,
  projectFolder: project.folder,
});

export async function pull(session: Session, request: Request, signal?: AbortSignal) {
  session.writes.recover();
  const job = jobFor(session, request);
  const { operations, synced, ...outcome } = await session.pool.run('planPull', job, { signal });
  const plan = { label: { action: 'pull' as const }, synced, safeguard: session.safeguard('sync') };
  if (operations) session.project.commitPlanned(job.snapshot, { ...plan, operations });
  return { isDone: operations !== null, ...outcome };
}

export const syncHandlers = {
  previewSync: handler(syncSchema, async (request, { session, signal }) => {
    const earlier = session.writes.recover();
    const preview = await session.pool.run('previewSync', jobFor(session, request), { signal });
    const { synced, history } = session.project;
    const { written } = synced;
    for (const { path: place, foreseen } of preview.files) {
      const name = written.get(place)?.variant ?? history.current.name;
      if (name !== history.current.name) foreseen?.push(problem('writtenFromVariant', { name }, { place }));
    }
    return { ...preview, warnings: [...earlier, ...preview.warnings] };
  }),

  /** Changes nothing while a conflict has no answer. A file that cannot be read is left out, and says why. */
  pullFiles: handler(syncSchema, (request, { session, signal }) =>
    session.inOrder(() => pull(session, request, signal)),
  ),

  /** Writes tables back over their source files. Giving a file as `seen` consents to losing what was changed in it. */
  writeFiles: handler(
    syncSchema
      .required({ sources: true })
      .extend({ force: z.boolean().optional(), recreate: z.boolean().optional() }),
    (request, { session, signal }) =>
      session.inOrder(async () => {
        session.writes.recover();
        const files = await session.pool.run('planWriteBack', jobFor(session, request), { signal });
        const warnings = await session.writes.write(files, request);
        return { paths: files.map((file) => file.source!.path), warnings };
      }),
  ),

  /** For a file or a folder that was moved or renamed. */
  relink: handler(z.object({ from: z.string().min(1), to: z.string().min(1) }), ({ from, to }, { session }) =>
    session.inOrder(() => relink(session.project, from, path.resolve(to))),
  ),
};

import path from 'node:path';
import { z } from 'zod';
import { answersSchema } from '../../core/merge/conflicts';
import type { Session } from '../session';
import { handler } from './handler';

const syncSchema = answersSchema.extend({
  sources: z.array(z.int()).optional(),
  seen: z.record(z.string(), z.string()).optional(),
  limit: z.int().min(0).optional(),
});

const jobFor = ({ project, snapshotRef }: Session, request: z.infer<typeof syncSchema>) => ({
  ...snapshotRef,
  ...request,
  projectFolder: path.dirname(project.file),
  synced: project.synced.all,
});

export const syncHandlers = {
  previewSync: handler(syncSchema, (request, { session, signal }) =>
    session.pool.run('previewSync', jobFor(session, request), { signal }),
  ),

  /** Changes nothing while a conflict has no answer. A file that cannot be read is left out, and says why. */
  pullFiles: handler(syncSchema, (request, { session, signal }) =>
    session.inOrder(async () => {
      const job = jobFor(session, request);
      const { operations, synced, ...outcome } = await session.pool.run('planPull', job, { signal });
      const plan = { label: { action: 'pull' as const }, synced, safeguard: session.safeguard('sync') };
      if (operations) session.project.commitPlanned(job.snapshot, { ...plan, operations });
      return { isDone: operations !== null, ...outcome };
    }),
  ),

  /** Writes tables back over their source files. Giving a file as `seen` consents to losing what was changed in it. */
  writeFiles: handler(syncSchema.required({ sources: true }), (request, { session, signal }) =>
    session.inOrder(async () => {
      const { written, warnings } = await session.pool.run('writeSources', jobFor(session, request), {
        signal,
      });
      session.project.noteWritten(written);
      return { paths: written.map((file) => file.path), warnings };
    }),
  ),
};

import path from 'node:path';
import { z } from 'zod';
import { UserError, refuse, type Problem } from '../../core/base/problems';
import { answersSchema } from '../../core/merge/conflicts';
import { linkedSources } from '../../core/project/linked-sources';
import { choicesSchema } from '../../core/sources/choices';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import type { Session } from '../session/session';
import type { ImportProgress } from '../sources/import';
import { handler, loadFormats, type Context } from './handler';
import { pull } from './sync';

const MAX_ATTEMPTS = 3;

const importSchema = answersSchema.extend({
  paths: z.array(z.string().min(1)).min(1),
  choices: choicesSchema.optional(),
  perFile: z.array(z.object({ file: z.string(), choices: choicesSchema })).optional(),
  forget: z.boolean().optional(),
  overwrite: z.boolean().optional(),
});

function plan(
  request: z.infer<typeof importSchema>,
  preview: boolean,
  { session, ...options }: Context<ImportProgress>,
) {
  const places = {
    projectFolder: session.project.folder,
    stagingFolder: session.stagingFolder,
    seen: session.writes.seen,
  };
  const job = { ...session.snapshotRef, ...session.project.synced.state, ...request, ...places, preview };
  return session.pool.run(
    'import',
    { ...job, paths: request.paths.map((given) => path.resolve(given)) },
    options,
  );
}

const exportSchema = z.object({
  folder: z.string().min(1),
  tables: z.array(z.string()).optional(),
  format: z.string().toLowerCase().optional(),
  version: z.string().optional(),
  describe: z.boolean().optional(),
  apostrophes: z.boolean().optional(),
  /** Whether to write over content that Steelyard has not seen. */
  overwrite: z.boolean().optional(),
  consented: z.array(z.string()).optional(),
  /** Whether to write cells that the game may not be able to read. */
  force: z.boolean().optional(),
});

async function exportJob({ version, ...request }: z.infer<typeof exportSchema>, session: Session) {
  const known = (await loadFormats()).EXPORT_FORMATS.map(([extension]) => extension);
  if (request.format && !known.includes(request.format))
    refuse('unknownExportFormat', { name: request.format, formats: known.join(', ') });
  const { project, writes } = session;
  return {
    ...session.refTo(version),
    ...request,
    ...project.synced.state,
    folder: path.resolve(request.folder),
    projectFolder: project.folder,
    working: project.working.hash,
    seen: writes.seen,
  };
}

export const exchangeHandlers = {
  previewImport: handler(
    importSchema,
    async (request, context: Context<ImportProgress>) => (await plan(request, true, context)).files,
  ),

  /** Imports the files that can be read, as one step. It fails only if none can, and changes nothing while a conflict has no answer. */
  importFiles: handler(importSchema, async (request, context: Context<ImportProgress>) => {
    for (let attempt = 1; ; attempt++) {
      context.session.writes.recover();
      const from = context.session.snapshotRef.snapshot;
      const { operations, files, synced } = await plan(request, false, context);
      if (files.every(({ problems }) => problems.length > 0))
        throw new UserError(files.flatMap(({ problems }) => problems));
      if (!operations) return files;
      try {
        const updates = files.some(({ tables }) => tables.some((table) => table.updates));
        const keeping = updates ? { safeguard: context.session.safeguard('import') } : { isArrival: true };
        context.session.project.commitPlanned(from, {
          label: { action: 'import' },
          operations,
          synced,
          ...keeping,
        });
        return files;
      } catch (error) {
        // Someone changed one of these tables while the files were being read.
        if (!(error instanceof UserError && error.is('changedSince')) || attempt === MAX_ATTEMPTS)
          throw error;
      }
    }
  }),

  /** Where each file would go, and what would become of the one that is there. */
  previewExport: handler(exportSchema, async (request, { session, signal }) => {
    const warnings = session.writes.recover();
    return {
      files: await session.pool.run('previewExport', await exportJob(request, session), { signal }),
      warnings,
    };
  }),

  /** As its progress it reports what the user should know before the files are written. */
  exportTables: handler(exportSchema, (request, { session, signal, progress }: Context<Problem[]>) =>
    session.inOrder(async () => {
      const earlier = session.writes.recover();
      const files = await session.pool.run('planExport', await exportJob(request, session), { signal });
      progress(files.flatMap(({ foreseen = [] }) => foreseen));
      const warnings = await session.writes.write(files, request);
      // A source that has gained a row of descriptions is read again, so that later writes keep that row.
      const sources = linkedSources(session.project.working)
        .filter((linked) => request.describe && files.some(({ source }) => source?.path === linked.path))
        .map(({ id }) => id);
      if (sources.length > 0 && !session.project.connection.readOnly)
        await pull(session, { sources, readAgain: true });
      return {
        files: files.map(({ file, tables, apostrophes }) => ({ file, tables, apostrophes })),
        warnings: [...earlier, ...warnings],
      };
    }),
  ),

  /** All of them, where none is named. */
  exportTimelines: handler(
    z.object({
      scenarios: z.array(z.string()).default([]),
      format: z.enum(TIMELINE_FORMATS),
      folder: z.string().min(1),
      name: z.string().min(1),
      overwrite: z.boolean().optional(),
    }),
    ({ folder, ...request }, { session, signal }) =>
      session.inOrder(async () => {
        session.writes.recover();
        const job = {
          ...session.snapshotRef,
          ...request,
          folder: path.resolve(folder),
          seen: session.writes.seen,
        };
        const { planned, timelines } = await session.pool.run('planTimelines', job, { signal });
        await session.writes.write([planned]);
        return { file: planned.file, timelines };
      }),
  ),

  writeBundle: handler(
    z.object({
      folder: z.string().min(1),
      version: z.string().optional(),
      overwrite: z.boolean().optional(),
    }),
    ({ folder, version, overwrite }, { session, signal }) =>
      session.inOrder(async () => {
        session.writes.recover();
        const job = {
          ...session.refTo(version),
          folder: path.resolve(folder),
          overwrite,
          seen: session.writes.seen,
        };
        await session.writes.write(await session.pool.run('planBundle', job, { signal }));
      }),
  ),
};

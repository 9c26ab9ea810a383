import path from 'node:path';
import { z } from 'zod';
import { Refusal, refuse } from '../../core/problems';
import { choicesSchema } from '../../core/sources/choices';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import type { ImportProgress } from '../exchange/import';
import { handler, loadFormats, type Context } from './handler';

const MAX_ATTEMPTS = 3;

const importSchema = z.object({
  paths: z.array(z.string().min(1)).min(1),
  choices: choicesSchema.optional(),
  perFile: z.array(z.object({ file: z.string(), choices: choicesSchema })).optional(),
  forget: z.boolean().optional(),
});

function plan(
  request: z.infer<typeof importSchema>,
  preview: boolean,
  { session, ...options }: Context<ImportProgress>,
) {
  const job = { ...session.snapshotRef, ...request, stagingFolder: session.stagingFolder, preview };
  return session.pool.run(
    'import',
    { ...job, paths: request.paths.map((given) => path.resolve(given)) },
    options,
  );
}

export const exchangeHandlers = {
  previewImport: handler(
    importSchema,
    async (request, context: Context<ImportProgress>) => (await plan(request, true, context)).files,
  ),

  /** Imports the files that can be read, as one step. It fails only if none can. */
  importFiles: handler(importSchema, async (request, context: Context<ImportProgress>) => {
    for (let attempt = 1; ; attempt++) {
      const from = context.session.snapshotRef.snapshot;
      const { operations, files, synced } = await plan(request, false, context);
      if (files.every(({ problems }) => problems.length > 0))
        throw new Refusal(files.flatMap(({ problems }) => problems));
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
        if (!(error instanceof Refusal && error.is('changedSince')) || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }),

  exportTables: handler(
    z.object({
      folder: z.string().min(1),
      tables: z.array(z.string()).optional(),
      format: z.string().toLowerCase().optional(),
      overwrite: z.boolean().optional(),
      version: z.string().optional(),
    }),
    async ({ version, ...request }, { session, signal }) => {
      const known = (await loadFormats()).EXPORT_FORMATS.map(([extension]) => extension);
      if (request.format && !known.includes(request.format))
        refuse('unknownExportFormat', { name: request.format, formats: known.join(', ') });
      const { project } = session;
      const places = { folder: path.resolve(request.folder), projectFolder: path.dirname(project.file) };
      const job = { ...session.refTo(version), ...request, ...places, synced: project.synced.all };
      const { written, ...outcome } = await session.pool.run('export', job, { signal });
      project.noteWritten(written);
      return outcome;
    },
  ),

  /** All of them, where none is named. */
  exportTimelines: handler(
    z.object({
      scenarios: z.array(z.string()).default([]),
      format: z.enum(TIMELINE_FORMATS),
      folder: z.string().min(1),
      name: z.string().min(1),
    }),
    ({ folder, ...request }, { session, signal }) =>
      session.pool.run(
        'exportTimelines',
        { ...session.snapshotRef, ...request, folder: path.resolve(folder) },
        { signal },
      ),
  ),

  writeBundle: handler(
    z.object({ folder: z.string().min(1), version: z.string().optional() }),
    ({ folder, version }, { session, signal }) =>
      session.pool.run(
        'writeBundle',
        { ...session.refTo(version), folder: path.resolve(folder) },
        { signal },
      ),
  ),
};

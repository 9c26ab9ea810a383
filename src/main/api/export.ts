import path from 'node:path';
import { z } from 'zod';
import { refuse, type Problem } from '../../core/base/problems';
import { linkedSources } from '../../core/project/linked-sources';
import { paramsSchema } from '../../core/project/settings';
import { TIMELINE_FORMATS } from '../../core/timelines/export';
import type { Session } from '../session/session';
import { handler, loadFormats, queuedHandler, type Context, type EditContext } from './handler';
import { pullFiles } from './sync';

const folderSchema = z.object({
  folder: z
    .string()
    .min(1)
    .transform((folder) => path.resolve(folder)),
  /** Whether to write over content that Steelyard has not seen. */
  overwrite: z.boolean().optional(),
});
const bundleSchema = folderSchema.extend({ version: z.string().optional() });
const tablesSchema = bundleSchema.extend({
  tables: z.array(z.string()).optional(),
  format: z.string().toLowerCase().optional(),
  describe: z.boolean().optional(),
  apostrophes: z.boolean().optional(),
  consented: z.array(z.string()).optional(),
  /** The files of sets that the user has agreed to delete. */
  deletes: z.array(z.string()).optional(),
  /** Whether to write cells that the game may not be able to read. */
  force: z.boolean().optional(),
});
const timelinesSchema = folderSchema.extend({
  /** An empty list means every timeline. */
  scenarios: z.array(z.string()).default([]),
  params: paramsSchema.optional(),
  format: z.enum(TIMELINE_FORMATS),
  name: z.string().min(1),
});
type TablesRequest = z.infer<typeof tablesSchema>;

export const exportHandlers = {
  previewExport: handler(tablesSchema, previewExport),
  exportTables: queuedHandler(tablesSchema, exportTables),
  exportTimelines: queuedHandler(timelinesSchema, exportTimelines),
  writeBundle: queuedHandler(bundleSchema, writeBundle),
};

async function exportJob({ version, ...request }: TablesRequest, session: Session) {
  const known = (await loadFormats()).EXPORT_FORMATS.map(([extension]) => extension);
  if (request.format && !known.includes(request.format))
    refuse('unknownExportFormat', { name: request.format, formats: known.join(', ') });
  const { project, fileWriter } = session.current;
  return {
    ...session.refTo(version),
    ...request,
    ...project.synced.state,
    projectFolder: project.folder,
    working: project.working.hash,
    seen: fileWriter.seen,
  };
}

/** Says where each file would go, and what would become of a file that is there already. */
async function previewExport(request: TablesRequest, { session, signal }: Context) {
  const warnings = session.current.fileWriter.recover();
  const files = await session.pool.run('previewExport', await exportJob(request, session), { signal });
  return { files, warnings };
}

/** Warnings that the user should see before the files are written are sent as progress. */
async function exportTables(
  request: TablesRequest,
  { session, editor, signal, progress }: EditContext<Problem[]>,
) {
  const { project, fileWriter } = session.current;
  const earlier = fileWriter.recover();
  const files = await session.pool.run('planExport', await exportJob(request, session), { signal });
  progress(files.flatMap(({ foreseen = [] }) => foreseen));
  const warnings = await fileWriter.write(files, request);
  // A source that has gained a row of descriptions is read again, so that later writes keep that row.
  const sources = linkedSources(project.working)
    .filter((linked) => request.describe && files.some(({ source }) => source?.path === linked.path))
    .map(({ id }) => id);
  if (sources.length > 0 && !project.connection.readOnly)
    await pullFiles({ sources, readAgain: true }, { session, editor });
  return {
    files: files.map(({ file, tables, apostrophes, members }) => ({
      file,
      tables,
      apostrophes,
      ...(members && { members: members.filter(({ bytes }) => bytes !== null).length }),
    })),
    warnings: [...earlier, ...warnings],
  };
}

async function exportTimelines(request: z.infer<typeof timelinesSchema>, { session, signal }: Context) {
  const { fileWriter } = session.current;
  fileWriter.recover();
  const job = { ...session.snapshotRef, ...request, seen: fileWriter.seen };
  const { planned, timelines } = await session.pool.run('planTimelines', job, { signal });
  await fileWriter.write([planned]);
  return { file: planned.file, timelines };
}

async function writeBundle(
  { version, ...request }: z.infer<typeof bundleSchema>,
  { session, signal }: Context,
) {
  const { fileWriter } = session.current;
  fileWriter.recover();
  const job = { ...session.refTo(version), ...request, seen: fileWriter.seen };
  await fileWriter.write(await session.pool.run('planBundle', job, { signal }));
}

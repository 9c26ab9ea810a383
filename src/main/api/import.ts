import path from 'node:path';
import { z } from 'zod';
import { refuse, UserError } from '../../core/base/problems';
import { answersSchema } from '../../core/merge/conflicts';
import { choicesSchema } from '../../core/sources/choices';
import type { ImportProgress } from '../sources/plan-import';
import { handler, queuedHandler, type Context, type EditContext } from './handler';

const pathsSchema = z.array(
  z
    .string()
    .min(1)
    .transform((given) => path.resolve(given)),
);
const scanSchema = z.object({
  paths: pathsSchema.min(1),
  include: pathsSchema.optional(),
  exclude: pathsSchema.optional(),
});
const importSchema = answersSchema.extend({
  ...scanSchema.shape,
  separateFiles: z.boolean().or(pathsSchema).optional(),
  choices: choicesSchema.optional(),
  perFile: z.array(z.object({ file: z.string(), choices: choicesSchema })).optional(),
  forget: z.boolean().optional(),
  overwrite: z.boolean().optional(),
});
type Request = z.infer<typeof importSchema>;

export const importHandlers = {
  /** Says which engine the folders belong to, how many files they have, and what an import of them leaves out. */
  scanPaths: handler(scanSchema, (request, { session, signal }) =>
    session.pool.run('scanPaths', request, { signal }),
  ),
  /** Where a table's file is, and what the table is known by in it. */
  sourceOfTable: handler(z.object({ table: z.int() }), ({ table }, { session: { project } }) => {
    const { source, part } = project.working.head(table).source ?? refuse('changedSince');
    const place = project.working.byId('sources', source)?.path ?? refuse('changedSince');
    return { file: path.resolve(project.folder, place), part };
  }),
  previewImport: handler(importSchema, previewImport),
  importFiles: queuedHandler(importSchema, importFiles),
};

function planImport(
  request: Request,
  preview: boolean,
  { session, signal, progress }: Context<ImportProgress>,
) {
  const { project, fileWriter } = session.current;
  const job = {
    ...session.snapshotRef,
    ...project.synced.state,
    ...request,
    projectFolder: project.folder,
    stagingFolder: session.stagingFolder,
    seen: fileWriter.seen,
    preview,
  };
  return session.pool.run('import', job, { signal, progress });
}

async function previewImport(request: Request, context: Context<ImportProgress>) {
  return (await planImport(request, true, context)).files;
}

/** Imports the readable files as one step, and fails only if there is none. An open conflict holds back all of them. */
function importFiles(request: Request, context: EditContext<ImportProgress>) {
  const { session, editor } = context;
  session.current.fileWriter.recover();
  return editor.applyPlan(async () => {
    const { operations, files, synced } = await planImport(request, false, context);
    if (files.every(({ problems }) => problems.length > 0))
      throw new UserError(files.flatMap(({ problems }) => problems));
    const updates = files.some(({ tables }) => tables.some((table) => table.updates));
    const options = updates ? { autoVersion: session.autoVersion('import') } : { onlyAddsTables: true };
    return {
      step: operations && { label: { action: 'import' }, operations, synced, ...options },
      result: files,
    };
  });
}

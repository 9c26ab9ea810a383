import path from 'node:path';
import { z } from 'zod';
import { problem, refuse } from '../../core/base/problems';
import { ancestry, WORKING } from '../../core/history/graph';
import { answersSchema } from '../../core/merge/conflicts';
import { applyOperations, type Operation } from '../../core/project/operations';
import type { Snapshot } from '../../core/project/snapshot';
import { choicesSchema } from '../../core/sources/choices';
import { newVersion } from '../store/history';
import { addVariants, type SharedFile } from '../versions/copy-extras';
import type { FetchedCopy } from '../versions/fetch-copy';
import { lineageOf, type IncomingVersions } from '../versions/link-copy';
import { handler, queuedHandler, type Context, type EditContext } from './handler';

/** What to merge: a version or a variant of this project, or a copy of its file. */
const theirsSchema = z.union([
  z.strictObject({ version: z.string() }),
  z.strictObject({ file: z.string().min(1) }),
]);
export type Theirs = z.infer<typeof theirsSchema>;

const mergeSchema = answersSchema.extend({
  theirs: theirsSchema,
  preview: z.boolean().optional(),
  limit: z.int().min(0).optional(),
});
const fileSchema = z
  .string()
  .min(1)
  .transform((file) => path.resolve(file));
const filesSchema = answersSchema.extend({
  files: z.object({ base: fileSchema, mine: fileSchema, theirs: fileSchema }),
  /** The file's real name. Git hands over temporary files with names of its own. */
  name: z.string().min(1),
  choices: choicesSchema.default({}),
  preview: z.boolean().optional(),
});

export const mergeHandlers = {
  merge: queuedHandler(mergeSchema, merge),
  /** Merges three states of one file into `mine`, for git's merge driver. It needs no project. */
  mergeFiles: handler(filesSchema, ({ name, ...request }, { session, signal }) =>
    session.pool.run('mergeFiles', { ...request, name: path.basename(name) }, { signal }),
  ),
};

/** Nothing changes while a conflict has no answer. Otherwise the merge is one step of undo, and saves a version. */
async function merge({ theirs, ...request }: z.infer<typeof mergeSchema>, context: EditContext) {
  const { session, editor, signal } = context;
  const { project, fileWatch } = session.current;
  const incoming = await findIncoming(theirs, context);
  const { name, shared, files = [], variants = [] } = incoming;
  const result = await editor.applyPlan(async (from) => {
    const { all, current } = project.history;
    const tip = incoming.versions.at(-1)!;
    const known = new Set(all.map(({ id }) => id));
    const versions = [...all, ...incoming.versions.filter(({ id }) => !known.has(id))];
    const mine = shared ? [current.head, shared] : [current.head];
    const isUpToDate = ancestry(versions, mine).some(({ id }) => id === tip.id);
    const job = { ...from, ...request, versions, mine, theirs: tip.id };
    const { operations, isUnrelated, ...outcome } = await session.pool.run('planMerge', job, { signal });
    if (isUnrelated && 'file' in theirs) outcome.warnings.unshift(problem('unrelatedProject'));
    const isDone = operations !== null && !request.preview;
    const result = { name, isDone, isUpToDate, variant: incoming.from, ...outcome };
    if (!isDone || isUpToDate) return { result };
    const step = {
      label: { action: 'merge' as const, name },
      operations,
      autoVersion: session.autoVersion('merge', name),
      merges: incoming.versions,
      mergesVariant: incoming.variant,
      synced: filesSyncedByMerge(files, project.working.at(from.snapshot), operations),
    };
    return { step, result };
  });
  if (result.isDone && incoming.isOwn) {
    project.write(() => addVariants(project, variants));
    session.preferences.removeRescue(fileWatch.rescue!.copy);
    fileWatch.rescue = session.preferences.rescueOf(project.file);
  }
  return result;
}

/** Finds the versions to merge. Unsaved work of the other side becomes a version, which comes last. */
async function findIncoming(
  theirs: Theirs,
  { session, signal }: Context,
): Promise<IncomingVersions & Partial<FetchedCopy> & { name: string; variant?: string; isOwn?: boolean }> {
  if ('file' in theirs) {
    const { project, fileWatch } = session.current;
    const copy = path.resolve(theirs.file);
    const isOwn = copy === fileWatch.rescue?.copy;
    const job = {
      ...session.snapshotRef,
      copy,
      isOwn,
      mine: lineageOf(project),
      projectFolder: project.folder,
    };
    return { name: path.basename(copy), isOwn, ...(await session.pool.run('fetchCopy', job, { signal })) };
  }
  const { history } = session.project;
  const variant = theirs.version === WORKING ? history.current : history.variant(theirs.version);
  if (!variant) return { name: theirs.version, versions: [history.find(theirs.version)] };
  const { name, parked } = variant;
  const [head, snapshot] = [history.byId(variant.head), parked ?? refuse('mergeWithItself', { name })];
  const unsaved = newVersion({
    ...session.autoVersion('variant', name),
    snapshot,
    parents: [head.id],
    variant: name,
  });
  return { name, variant: name, versions: [head.snapshot === snapshot ? head : unsaved] };
}

/**
 * A file that the copy has read or written counts as synced only if the merged tables are written into the same original
 * bytes as the copy's. Otherwise the next write would lose what the copy had pulled outside the cells.
 */
function filesSyncedByMerge(
  files: readonly SharedFile[],
  working: Snapshot,
  operations: readonly Operation[],
) {
  const merged = applyOperations(
    working,
    operations.filter((step) => step.kind === 'putItem' && step.collection === 'sources'),
  );
  const kept = files.filter(({ source, original }) => merged.byId('sources', source)?.bytes === original);
  return Object.fromEntries(kept.map((file) => [file.path, file.hash]));
}

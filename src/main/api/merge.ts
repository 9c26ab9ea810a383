import path from 'node:path';
import { z } from 'zod';
import { problem, refuse } from '../../core/base/problems';
import { ancestry, WORKING } from '../../core/history/graph';
import { answersSchema } from '../../core/merge/conflicts';
import { applyOperations, type Operation } from '../../core/project/operations';
import type { Snapshot } from '../../core/project/snapshot';
import { newVersion } from '../store/history';
import { addVariants, type SharedFile } from '../versions/copy-extras';
import type { Fetched } from '../versions/fetch-copy';
import { lineageOf, type Incoming } from '../versions/link-copy';
import { handler, type Context } from './handler';

/** A version or a variant of this project, or a copy of its file. */
const theirsSchema = z.union([
  z.strictObject({ version: z.string() }),
  z.strictObject({ file: z.string().min(1) }),
]);
export type Theirs = z.infer<typeof theirsSchema>;

async function gather(
  theirs: Theirs,
  { session, signal }: Context,
): Promise<Incoming & Partial<Fetched> & { name: string; variant?: string; isOwn?: boolean }> {
  if ('file' in theirs) {
    const { project, fileWatch } = session.opened!;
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
    ...session.safeguard('variant', name),
    snapshot,
    parents: [head.id],
    variant: name,
  });
  return { name, variant: name, versions: [head.snapshot === snapshot ? head : unsaved] };
}

/** Only where the merged tables go into the same bytes as the copy's, or else what it pulled around the cells would be lost. */
function syncedBy(files: readonly SharedFile[], working: Snapshot, operations: readonly Operation[]) {
  const merged = applyOperations(
    working,
    operations.filter((step) => step.kind === 'putItem' && step.collection === 'sources'),
  );
  const kept = files.filter(({ source, original }) => merged.byId('sources', source)?.bytes === original);
  return Object.fromEntries(kept.map((file) => [file.path, file.hash]));
}

export const mergeHandlers = {
  /** Changes nothing while a conflict has no answer. Otherwise it is one step of undo, and a version. */
  merge: handler(
    answersSchema.extend({
      theirs: theirsSchema,
      preview: z.boolean().optional(),
      limit: z.int().min(0).optional(),
    }),
    ({ theirs, ...request }, context) =>
      context.session.inOrder(async () => {
        const { session, signal } = context;
        const { project, snapshotRef: from } = session;
        const gathered = await gather(theirs, context);
        const {
          name,
          versions: incoming,
          shared,
          variant,
          isOwn = false,
          files = [],
          variants = [],
        } = gathered;
        const { all, current } = project.history;
        const tip = incoming.at(-1)!;
        const known = new Set(all.map(({ id }) => id));
        const versions = [...all, ...incoming.filter(({ id }) => !known.has(id))];
        const mine = shared ? [current.head, shared] : [current.head];
        const isUpToDate = ancestry(versions, mine).some(({ id }) => id === tip.id);
        const job = { ...from, ...request, versions, mine, theirs: tip.id };
        const { operations, isUnrelated, ...outcome } = await session.pool.run('planMerge', job, { signal });
        if (isUnrelated && 'file' in theirs) outcome.warnings.unshift(problem('unrelatedProject'));
        const isDone = operations !== null && !request.preview;
        if (isDone && !isUpToDate)
          project.write(() => {
            const safeguard = session.safeguard('merge', name);
            project.commitPlanned(from.snapshot, {
              label: { action: 'merge', name },
              operations,
              safeguard,
              merges: incoming,
              mergesVariant: variant,
              synced: syncedBy(files, project.working, operations),
            });
            if (variant) project.history.moveHead(variant, tip.id);
          });
        if (isDone && isOwn) {
          project.write(() => addVariants(project, variants));
          const { fileWatch } = session.opened!;
          session.preferences.removeRescue(fileWatch.rescue!.copy);
          fileWatch.rescue = session.preferences.rescueOf(project.file);
        }
        return { name, isDone, isUpToDate, variant: gathered.from, ...outcome };
      }),
  ),
};

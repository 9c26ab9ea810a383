import { z } from 'zod';
import type { CellRef } from '../../core/base/cell-ref';
import { refuse } from '../../core/base/problems';
import { ancestry } from '../../core/history/graph';
import { restoreRequestSchema } from '../../core/history/restore';
import { nameSchema } from '../../core/project/settings';
import { addVariant, deleteVariant, findVariant } from '../versions/variants';
import { handler, queuedHandler, type Context, type EditContext } from './handler';

const saveSchema = z.object({
  message: z.string().trim().min(1).max(10_000),
  name: nameSchema.optional(),
  author: nameSchema.optional(),
});
const restoreSchema = restoreRequestSchema.extend({ version: z.string() });
const variantSchema = z.object({ name: nameSchema });

export const versionHandlers = {
  saveVersion: queuedHandler(saveSchema, saveVersion),
  listVersions: handler(z.void(), listVersions),
  /** The branches, tags and latest commits of the repository that the source files lie in, or null without one. */
  listRevisions: handler(z.void(), (_, { session, signal }) => session.current.revisions.list(signal)),
  /** The commit that a name such as `git:main` stands for, with warnings of the files that it does not supply. */
  describeRevision: handler(
    z.object({ version: z.string() }),
    ({ version }, { session }) =>
      session.project.revision(version) ?? refuse('unknownVersion', { name: version }),
  ),
  cellHistory: handler(z.object({ table: z.int(), row: z.int(), column: z.int() }), cellHistory),
  restoreVersion: queuedHandler(restoreSchema, restoreVersion),
  addVariant: queuedHandler(
    variantSchema.extend({ from: z.string().optional() }),
    ({ name, from }, { session }) =>
      addVariant(session.project, name, session.autoVersion('variant', name), from),
  ),
  switchVariant: queuedHandler(variantSchema, ({ name }, { session: { project } }) =>
    project.switchTo(findVariant(project, name).name),
  ),
  deleteVariant: queuedHandler(variantSchema, ({ name }, { session }) =>
    deleteVariant(session.project, name, session.autoVersion('variant', name)),
  ),
};

function saveVersion({ author, ...about }: z.infer<typeof saveSchema>, { session }: Context) {
  const { project } = session;
  return project.write(() => {
    if (about.name !== undefined) project.history.checkName(about.name);
    project.edited = true;
    return project.history.save({
      ...about,
      author: author ?? session.author,
      snapshot: project.working.hash,
    });
  });
}

/** Lists the newest first, each with the names of the tables and settings that it changed. */
async function listVersions(_: void, { session, signal }: Context) {
  const { history } = session.project;
  const { listed } = history;
  // Each of a new project's first imports saves a new start version, and only the last of them is worth showing.
  const oldStarts = new Set(
    listed.flatMap(({ automatic, parents }) => (automatic === 'start' ? parents : [])),
  );
  const versions = listed.filter(({ id }) => !oldStarts.has(id)).reverse();
  const pairs = versions.map(({ parents: [parent], snapshot }): [string, string] => [
    parent ? history.byId(parent).snapshot : snapshot,
    snapshot,
  ]);
  const touched = await session.pool.run('touchedBetween', { ...session.snapshotRef, pairs }, { signal });
  return versions.map((version, at) => ({ ...version, touched: touched[at]! }));
}

function cellHistory(cell: CellRef, { session, signal }: Context) {
  const { history } = session.project;
  const versions = ancestry(history.all, [history.current.head]);
  return session.pool.run('cellHistory', { ...session.snapshotRef, versions, cell }, { signal });
}

function restoreVersion({ version, ...what }: z.infer<typeof restoreSchema>, context: EditContext) {
  const { session, editor, signal } = context;
  return editor.applyPlan(async (from) => {
    const job = { ...from, earlier: editor.project.at(version).hash, what };
    const { name, operations, warnings } = await session.pool.run('planRestore', job, { signal });
    const autoVersion = session.autoVersion('restore');
    return {
      step: { label: { action: name ? 'restore' : 'restoreAll', name }, operations, autoVersion },
      result: { name, changed: operations.length > 0, warnings },
    };
  });
}

import { z } from 'zod';
import { findNamed, refuse } from '../../core/base/problems';
import { matchSources } from '../../core/diff/match';
import { ancestry, type Version } from '../../core/history/graph';
import { restoringSchema } from '../../core/history/restore';
import { Draft } from '../../core/project/draft';
import { linkedSources } from '../../core/project/linked-sources';
import { nameSchema } from '../../core/project/settings';
import type { Snapshot } from '../../core/project/snapshot';
import type { Project } from '../store/project';
import type { OutsideEdit } from '../store/synced';
import { handler } from './handler';

const variantSchema = z.object({ name: nameSchema });

const variantNamed = ({ history }: Project, name: string) =>
  findNamed(history.variants, name, 'unknownVariant');

/** Of the versions that the start has moved through, only the last is worth showing. */
function shown(versions: Version[]): Version[] {
  const passed = new Set(
    versions.flatMap(({ automatic, parents }) => (automatic === 'start' ? parents : [])),
  );
  return versions.filter(({ id }) => !passed.has(id));
}

/** Where a file lies is not part of the past: it may have been relinked, or the project copied, since. */
function locatedAsNow(earlier: Snapshot, working: Snapshot): Snapshot {
  const draft = new Draft(earlier);
  for (const [old, { path, fileName }] of matchSources(earlier.all('sources'), linkedSources(working)).pairs)
    draft.put('sources', old.id, { ...old, path, fileName });
  return draft.snapshot;
}

/** The outside edits that an old version has not seen, which a variant that starts from it has to pull. */
function missedBy(project: Project, version: string): OutsideEdit[] {
  const { pairs } = matchSources(project.at(version).all('sources'), linkedSources(project.working));
  const pulledSince = pairs.flatMap(([old, { path, bytes }]) =>
    old.bytes === bytes ? [] : { path: path!, before: old.bytes, after: bytes },
  );
  return [...pulledSince, ...project.synced.unpulled()];
}

export const versionHandlers = {
  saveVersion: handler(
    z.object({
      message: z.string().trim().min(1).max(10_000),
      name: nameSchema.optional(),
      author: nameSchema.optional(),
    }),
    ({ author, ...saving }, { session }) =>
      session.inOrder(() => {
        const { project } = session;
        return project.write(() => {
          if (saving.name !== undefined) project.history.checkName(saving.name);
          project.edited = true;
          return project.history.save({
            ...saving,
            author: author ?? session.author,
            snapshot: project.working.hash,
          });
        });
      }),
  ),

  /** The newest first, each with the names of the tables and settings that it changed. */
  listVersions: handler(z.void(), async (_, { session, signal }) => {
    const { history } = session.project;
    const versions = shown(history.listed).reverse();
    const pairs = versions.map(({ parents: [parent], snapshot }): [string, string] => [
      parent ? history.byId(parent).snapshot : snapshot,
      snapshot,
    ]);
    const touched = await session.pool.run('touchedBetween', { ...session.snapshotRef, pairs }, { signal });
    return versions.map((version, at) => ({ ...version, touched: touched[at]! }));
  }),

  cellHistory: handler(
    z.object({ table: z.int(), row: z.int(), column: z.int() }),
    (cell, { session, signal }) => {
      const { history } = session.project;
      const versions = ancestry(history.all, [history.current.head]);
      return session.pool.run('cellHistory', { ...session.snapshotRef, versions, cell }, { signal });
    },
  ),

  /** One step of undo. */
  restoreVersion: handler(
    restoringSchema.extend({ version: z.string() }),
    ({ version, ...what }, { session, signal }) =>
      session.inOrder(async () => {
        const { project, snapshotRef: from } = session;
        const job = { ...from, earlier: project.at(version).hash, what };
        const { name, operations, warnings } = await session.pool.run('planRestore', job, { signal });
        project.commitPlanned(from.snapshot, {
          label: { action: name ? 'restore' : 'restoreAll', name },
          operations,
          safeguard: session.safeguard('restore'),
        });
        return { name, changed: operations.length > 0, warnings };
      }),
  ),

  /** Starts a variant, from a version or else from the working state, and switches to it. */
  addVariant: handler(variantSchema.extend({ from: z.string().optional() }), ({ name, from }, { session }) =>
    session.inOrder(() => {
      const { project } = session;
      const { history } = project;
      project.write(() => {
        history.checkName(name);
        const source = from === undefined || from === 'working' ? history.current : history.variant(from);
        const start = project.at(from);
        const saving = { ...session.safeguard('variant', name), snapshot: start.hash };
        const head = source ? history.keep(saving, source) : history.find(from!);
        history.putVariant({
          name,
          head: head.id,
          parked: (source ? start : locatedAsNow(start, project.working)).hash,
        });
        project.synced.setUnpulled(
          source ? project.synced.unpulled(source.name) : missedBy(project, from!),
          name,
        );
        project.switchTo(name);
      });
    }),
  ),

  switchVariant: handler(variantSchema, ({ name }, { session }) =>
    session.inOrder(() => session.project.switchTo(variantNamed(session.project, name).name)),
  ),

  /** Its versions stay in the history, and what it had not saved becomes one. */
  deleteVariant: handler(variantSchema, ({ name }, { session }) =>
    session.inOrder(() => {
      const { project } = session;
      project.write(() => {
        const variant = variantNamed(project, name);
        const snapshot = variant.parked ?? refuse('variantInUse', { name });
        const { history } = project;
        const saving = { ...session.safeguard('variant', name), snapshot };
        const last = history.keep(saving, variant);
        history.deleteVariant(variant.name);
        // An automatic version, such as a merge's, is listed only while something leads to it.
        if (!history.listed.some(({ id }) => id === last.id)) history.save(saving, variant);
        project.edited = true;
      });
    }),
  ),
};

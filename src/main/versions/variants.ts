// Adds and deletes variants. Neither changes any table, so neither is a step of undo.
import { findNamed, refuse } from '../../core/base/problems';
import { matchSources } from '../../core/diff/match';
import { WORKING } from '../../core/history/graph';
import { Draft } from '../../core/project/draft';
import { linkedSources } from '../../core/project/linked-sources';
import type { Snapshot } from '../../core/project/snapshot';
import type { AutoVersion } from '../store/effects';
import type { Project } from '../store/project';
import type { OutsideEdit } from '../store/synced';

export const findVariant = ({ history }: Project, name: string) =>
  findNamed(history.variants, name, 'unknownVariant');

/** Gives an old snapshot's sources their present paths, as they may have been relinked or the project copied since. */
function withCurrentPaths(earlier: Snapshot, working: Snapshot): Snapshot {
  const draft = new Draft(earlier);
  for (const [old, { path, fileName }] of matchSources(earlier.all('sources'), linkedSources(working)).pairs)
    draft.put('sources', old.id, { ...old, path, fileName });
  return draft.snapshot;
}

/** Lists the outside edits that an old version has not seen, which a variant that starts from it has to pull. */
function editsMissedBy(project: Project, version: string): OutsideEdit[] {
  const { pairs } = matchSources(project.at(version).all('sources'), linkedSources(project.working));
  const pulledSince = pairs.flatMap(([old, { path, bytes }]) =>
    old.bytes === bytes ? [] : { path: path!, before: old.bytes, after: bytes },
  );
  return [...pulledSince, ...project.synced.unpulled()];
}

/** Starts a variant from a version, another variant or the working state, and switches to it. */
export function addVariant(project: Project, name: string, autoVersion: AutoVersion, from = WORKING): void {
  project.write(() => {
    const { history, synced } = project;
    history.checkName(name);
    const parent = from === WORKING ? history.current : history.variant(from);
    const start = project.at(from);
    const head = parent ? history.keep({ ...autoVersion, snapshot: start.hash }, parent) : history.find(from);
    const parked = parent ? start : withCurrentPaths(start, project.working);
    history.putVariant({ name, head: head.id, parked: parked.hash });
    synced.setUnpulled(parent ? synced.unpulled(parent.name) : editsMissedBy(project, from), name);
    project.switchTo(name);
  });
}

/** The variant's versions stay in the history, and its unsaved work becomes one more. */
export function deleteVariant(project: Project, name: string, autoVersion: AutoVersion): void {
  project.write(() => {
    const { history } = project;
    const variant = findVariant(project, name);
    const version = { ...autoVersion, snapshot: variant.parked ?? refuse('variantInUse', { name }) };
    const last = history.keep(version, variant);
    history.deleteVariant(variant.name);
    // Other automatic versions, such as a merge's, are listed only while a variant leads to them.
    if (!history.listed.some(({ id }) => id === last.id)) history.save(version, variant);
    project.edited = true;
  });
}

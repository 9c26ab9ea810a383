// Links a copy's working state into the graph of versions, so that a merge finds the latest state that both files
// share.
import { ancestry, type Version } from '../../core/history/graph';
import type { Hash } from '../../core/project/objects';
import { newVersion } from '../store/history';
import type { Project } from '../store/project';
import type { TrailState } from '../store/trail';

/** A project's working state, with the versions and unsaved states that led to it. */
export interface Lineage {
  snapshot: Hash;
  variant: string;
  /** The variant's ancestry, ending with its head. */
  versions: Version[];
  trail: TrailState[];
}

export interface IncomingVersions {
  /** The copy's versions, ending with the one to merge. */
  versions: Version[];
  /**
   * The id of a version among them that was made from this project's unsaved work, and so is an ancestor of both sides.
   */
  shared?: string;
}

export function lineageOf({ history, trail, working }: Project): Lineage {
  const { name, head } = history.current;
  const versions = ancestry(history.all, [head]);
  return { snapshot: working.hash, variant: name, versions, trail: trail.states };
}

function newestOnTrail<T extends { id: string }>(trail: TrailState[], items: T[]): T | undefined {
  const byId = new Map(items.map((item) => [item.id, item]));
  return byId.get(trail.find(({ id }) => byId.has(id))?.id ?? '');
}

export function linkCopy(mine: Lineage, theirs: Lineage, name: string): IncomingVersions {
  const { versions, trail, snapshot, variant } = theirs;
  const about = { variant, automatic: 'copy' as const, message: name };
  const head = versions.at(-1)!;

  /** The unsaved work that the file held when it was copied, if either side still has it. */
  function unsavedWorkAtCopy(): Version | undefined {
    const kept = [newestOnTrail(trail, mine.trail), newestOnTrail(mine.trail, trail)].find(
      (at) => at?.snapshot,
    );
    const parent = versions.find(({ id }) => id === kept?.head);
    if (!kept?.snapshot || !parent || parent.snapshot === kept.snapshot) return undefined;
    return { ...newVersion({ ...about, snapshot: kept.snapshot, parents: [parent.id] }), id: kept.id };
  }

  const mergedByMe = newestOnTrail(trail, mine.versions);
  const mergedByThem = newestOnTrail(mine.trail, versions);
  const unsaved = mergedByMe || mergedByThem ? undefined : unsavedWorkAtCopy();
  const shared = (mergedByThem ?? unsaved)?.id;
  const earlier = mergedByMe ?? unsaved;
  const missing = earlier && !versions.some(({ id }) => id === earlier.id) ? [earlier] : [];
  if (missing.length === 0 && head.snapshot === snapshot) return { versions, shared };
  if (missing[0] && missing[0].id === trail[0]?.id) return { versions: [...versions, ...missing], shared };
  const tip = newVersion({ ...about, snapshot, parents: [head, ...missing].map(({ id }) => id) });
  return { versions: [...versions, ...missing, { ...tip, id: trail[0]?.id ?? tip.id }], shared };
}

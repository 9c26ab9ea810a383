import type { Snapshot } from './snapshot';
import type { Source } from './source';

export type LinkedSource = Source & { path: string };

/** The sources whose files have a known path: all of them, or only those with the given ids. */
export function linkedSources(snapshot: Snapshot, ids?: number[]): LinkedSource[] {
  const wanted = ids && new Set(ids);
  return snapshot
    .all('sources')
    .filter(
      (source): source is LinkedSource => source.path !== undefined && (wanted?.has(source.id) ?? true),
    );
}

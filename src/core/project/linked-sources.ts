import type { Snapshot } from './snapshot';
import type { Source } from './source';

export type LinkedSource = Source & { path: string };

/** The sources whose files have a known path: all of them, or only those with the given ids. */
export const linkedSources = (snapshot: Snapshot, ids?: number[]): LinkedSource[] =>
  snapshot
    .all('sources')
    .filter(
      (source): source is LinkedSource => source.path !== undefined && (ids?.includes(source.id) ?? true),
    );

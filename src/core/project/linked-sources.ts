import type { Snapshot } from './snapshot';
import type { Source } from './source';

export type LinkedSource = Source & { path: string };

/** Those whose files can be found again: all of them, or those with these ids. */
export const linkedSources = (snapshot: Snapshot, ids?: number[]): LinkedSource[] =>
  snapshot
    .all('sources')
    .filter(
      (source): source is LinkedSource => source.path !== undefined && (ids?.includes(source.id) ?? true),
    );

import type { Hash } from './objects';
import type { Operation } from './operations';
import { pagesOf } from './pages';
import type { Snapshot, TableHead } from './snapshot';
import type { Source } from './source';

/** The objects that these snapshots need, now or after undoing or redoing any of `operations`. */
export function reachable(snapshots: readonly Snapshot[], operations: readonly Operation[] = []): Set<Hash> {
  const found = new Set<Hash>();
  const isNew = (hash: Hash) => found.size < found.add(hash).size;
  const { objects } = snapshots[0]!;
  const visit = (collection: string, item: unknown) => {
    if (collection === 'sources') found.add((item as Source).bytes);
    else if (collection === 'tables') {
      const { groups, source, earlier = [] } = item as TableHead;
      for (const state of earlier) if (isNew(state.source)) visit('sources', objects.get(state.source));
      if (source?.lineage) found.add(source.lineage);
      const unseen = [...groups, ...(source?.sheet?.groups ?? [])].filter(({ hash }) => isNew(hash));
      for (const page of pagesOf(objects, unseen)) found.add(page.hash);
    }
  };
  for (const { root } of snapshots.filter(({ hash }) => isNew(hash)))
    for (const [collection, hashes] of Object.entries(root))
      for (const hash of hashes.filter(isNew)) visit(collection, objects.get(hash));
  for (const step of operations)
    if (step.kind === 'putItem')
      for (const item of [step.before, step.after]) if (item) visit(step.collection, item);
  return found;
}

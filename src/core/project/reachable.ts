import type { Source } from '../sources/source';
import type { Hash } from './objects';
import type { Operation } from './operations';
import { pagesOf } from './pages';
import type { Snapshot, TableHead } from './snapshot';

/** The objects that a snapshot needs, now or after undoing or redoing any of `operations`. */
export function reachable(snapshot: Snapshot, operations: readonly Operation[]): Set<Hash> {
  const found = new Set([snapshot.hash, ...Object.values(snapshot.root).flat()]);
  const everHeld = (collection: 'tables' | 'sources') => [
    ...snapshot.all(collection),
    ...operations.flatMap((step) =>
      step.kind === 'putItem' && step.collection === collection
        ? [step.before ?? [], step.after ?? []].flat()
        : [],
    ),
  ];
  for (const group of (everHeld('tables') as TableHead[]).flatMap(({ groups, source }) => [
    ...groups,
    ...(source?.sheet?.groups ?? []),
  ])) {
    if (found.has(group.hash)) continue;
    found.add(group.hash);
    for (const page of pagesOf(snapshot.objects, [group])) found.add(page.hash);
  }
  for (const { bytes, formulas } of everHeld('sources') as Source[]) found.add(bytes).add(formulas ?? bytes);
  return found;
}

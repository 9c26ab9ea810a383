// Says what became of the single files between two states of a set.
import { unpackFiles } from '../../formats/common/file-set';
import { hashOf } from '../disk/hash';

export interface MemberChange {
  /** The file's path from the set's folder. */
  name: string;
  state: 'added' | 'removed' | 'renamed' | 'changed';
  oldName?: string;
}

/** A file counts as renamed if it has the very bytes of one that is gone. An ordinary file gives undefined. */
export function changesInSet(before: Buffer, after: Buffer): MemberChange[] | undefined {
  const [old, now] = [unpackFiles(before), unpackFiles(after)];
  if (!old || !now) return undefined;
  const gone = Map.groupBy(
    [...old.keys()].filter((name) => !now.has(name)),
    (name) => hashOf(old.get(name)!),
  );
  const present = [...now].flatMap(([name, bytes]): MemberChange[] => {
    if (old.has(name)) return old.get(name)!.equals(bytes) ? [] : [{ name, state: 'changed' }];
    const oldName = gone.get(hashOf(bytes))?.shift();
    return [oldName ? { name, state: 'renamed', oldName } : { name, state: 'added' }];
  });
  return [...present, ...[...gone.values()].flat().map((name) => ({ name, state: 'removed' as const }))];
}

// Brings in the history of somebody else's copy of a project. Their file is only read.
import path from 'node:path';
import { Refusal } from '../../core/problems';
import { reachable } from '../../core/project/reachable';
import { onFile } from '../files';
import { checkHeader } from '../store/connect';
import { ownLogs, removeWithLogs, scratchCopy } from '../store/logs';
import type { StoredObjects } from '../store/objects';
import { Project } from '../store/project';
import { lineageOf, linkCopy, type Incoming, type Lineage } from './link-copy';

function takeHistory(twin: string, name: string, mine: Lineage, objects: StoredObjects): Incoming {
  const copy = Project.open(twin, 'cli');
  try {
    // It may have been copied while it was open, in a state that neither side has kept.
    copy.trail.keepPresent();
    const incoming = linkCopy(mine, lineageOf(copy), name);
    const own = new Set([...mine.versions, ...mine.trail].map(({ snapshot }) => snapshot));
    const { working } = copy;
    const wanted = incoming.versions.flatMap(({ snapshot }) =>
      own.has(snapshot) ? [] : working.at(snapshot),
    );
    for (const hash of wanted.length > 0 ? reachable(wanted) : [])
      if (!objects.has(hash)) objects.putBytes(copy.objects.getBytes(hash));
    return incoming;
  } finally {
    copy.close();
  }
}

export function fetchCopy(file: string, mine: Lineage, objects: StoredObjects): Incoming {
  onFile(file, () => checkHeader(file));
  // Opening may migrate, so it is done to a duplicate.
  const twin = scratchCopy(file, ownLogs(file));
  try {
    return takeHistory(twin, path.basename(file), mine, objects);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.problems.map((found) => (found.place === twin ? { ...found, place: file } : found)),
    );
  } finally {
    removeWithLogs(twin);
  }
}

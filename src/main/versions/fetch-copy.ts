// Brings in the history of somebody else's copy of a project. Their file is only read.
import path from 'node:path';
import { onCopyOf } from '../../core/base/problems';
import { reachable } from '../../core/project/reachable';
import type { Snapshot } from '../../core/project/snapshot';
import { onFile } from '../disk/files';
import { checkHeader } from '../store/connect';
import { filesNeededBy } from '../store/effects';
import { ownLogs, removeWithLogs, scratchCopy } from '../store/logs';
import type { StoredObjects } from '../store/objects';
import { Project } from '../store/project';
import { sharedFiles, variantsOf, type CopiedVariant, type SharedFile } from './copy-extras';
import { lineageOf, linkCopy, type IncomingVersions, type Lineage } from './link-copy';

export interface CopyRequest {
  copy: string;
  mine: Lineage;
  projectFolder: string;
  /**
   * Whether the copy is the user's own work, rescued from this project. If so, only variants of the same name are
   * merged.
   */
  isOwn: boolean;
}

export interface FetchedCopy extends IncomingVersions {
  /** The variant of the copy that is merged. */
  from: string;
  files: SharedFile[];
  /** The other variants of the user's own copy, which are added rather than merged. */
  variants: CopiedVariant[];
}

function takeHistory(
  duplicate: string,
  working: Snapshot,
  objects: StoredObjects,
  request: CopyRequest,
): FetchedCopy {
  const { mine, isOwn, projectFolder } = request;
  const copy = Project.open(duplicate, 'cli');
  try {
    // The file may have been copied while it was open, so its working state may not be in either trail yet.
    copy.trail.keepCurrentSnapshot();
    if (isOwn) copy.switchTo((copy.history.variant(mine.variant) ?? copy.history.variants[0]!).name);
    const incoming = linkCopy(mine, lineageOf(copy), path.basename(request.copy));
    const variants = isOwn ? variantsOf(copy).filter(({ name }) => name !== mine.variant) : [];
    const files = sharedFiles(copy, working, projectFolder);

    const own = new Set([...mine.versions, ...mine.trail].map(({ snapshot }) => snapshot));
    const states = [...incoming.versions, ...variants, ...variants.flatMap(({ versions }) => versions)];
    const wanted = states.flatMap(({ snapshot }) => (own.has(snapshot) ? [] : copy.working.at(snapshot)));
    const needed = [
      ...(wanted.length > 0 ? reachable(wanted) : []),
      ...files.map(({ hash }) => hash),
      ...variants.flatMap(({ unpulled }) => filesNeededBy({ pulled: unpulled })),
    ];
    for (const hash of needed) if (!objects.has(hash)) objects.putBytes(copy.objects.getBytes(hash));
    return { ...incoming, from: copy.history.current.name, files, variants };
  } finally {
    copy.close();
  }
}

export function fetchCopy(working: Snapshot, objects: StoredObjects, request: CopyRequest): FetchedCopy {
  const file = request.copy;
  onFile(file, () => checkHeader(file));
  // Opening a project may migrate it, so a duplicate is opened instead.
  const duplicate = scratchCopy(file, ownLogs(file));
  try {
    return onCopyOf(file, duplicate, () => takeHistory(duplicate, working, objects, request));
  } finally {
    removeWithLogs(duplicate);
  }
}

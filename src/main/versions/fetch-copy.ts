// Brings in the history of somebody else's copy of a project. Their file is only read.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { reachable } from '../../core/project/reachable';
import { ancestry, type Version } from '../../core/versions/graph';
import { onFile } from '../files';
import { attach, checkHeader, onProject } from '../store/connect';
import { newVersion } from '../store/history';
import type { StoredObjects } from '../store/objects';
import { Project } from '../store/project';

function takeHistory(copy: Project, objects: StoredObjects, name: string): Version[] {
  const { working, history } = copy;
  const { head } = history;
  const versions = ancestry(history.all, [head.id]);
  if (head.snapshot !== working.hash)
    versions.push(
      newVersion({
        snapshot: working.hash,
        parents: [head.id],
        variant: history.current.name,
        automatic: 'copy',
        message: name,
      }),
    );
  for (const hash of reachable(versions.map(({ snapshot }) => working.at(snapshot))))
    if (!objects.has(hash)) objects.putBytes(copy.objects.getBytes(hash));
  return versions;
}

/** The versions that its working state comes from, and last that state itself. */
export function fetchCopy(file: string, objects: StoredObjects): Version[] {
  onFile(file, () => checkHeader(file));
  // Opening may migrate, so it is done to a copy.
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-'));
  try {
    const twin = path.join(scratch, path.basename(file));
    onProject(file, () => {
      const db = attach(file, true);
      try {
        db.prepare('VACUUM INTO ?').run(twin);
      } finally {
        db.close();
      }
    });
    const copy = Project.open(twin, 'cli');
    try {
      return takeHistory(copy, objects, path.basename(file));
    } finally {
      copy.close();
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

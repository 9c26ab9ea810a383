// Brings in the history of somebody else's copy of a project. Their file is only read.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Refusal } from '../../core/problems';
import { reachable } from '../../core/project/reachable';
import { onFile } from '../files';
import { attach, checkHeader, onProject } from '../store/connect';
import type { StoredObjects } from '../store/objects';
import { Project } from '../store/project';
import { lineageOf, linkCopy, type Incoming, type Lineage } from './link-copy';

function duplicate(file: string, twin: string): void {
  // Even a reader would leave a log beside a closed file, so SQLite is asked only where there is one.
  if (!fs.existsSync(`${file}-wal`))
    return onFile(file, () => {
      fs.copyFileSync(file, twin);
      fs.chmodSync(twin, 0o600);
    });
  onProject(file, () => {
    const db = attach(file, true);
    try {
      db.prepare('VACUUM INTO ?').run(twin);
    } finally {
      db.close();
    }
  });
}

function takeHistory(twin: string, mine: Lineage, objects: StoredObjects): Incoming {
  const copy = Project.open(twin, 'cli');
  try {
    const incoming = linkCopy(mine, lineageOf(copy), path.basename(twin));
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
  const scratch = onFile(os.tmpdir(), () => fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-')));
  const twin = path.join(scratch, path.basename(file));
  try {
    duplicate(file, twin);
    return takeHistory(twin, mine, objects);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.problems.map((found) => (found.place === twin ? { ...found, place: file } : found)),
    );
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

// Temporary files that lie beside the file that they will become. Each is named after the process that made it.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const DRAFT = /^\.steelyard-(?:(\d+)\.)?[\da-f-]+\.tmp(?:-journal|-wal|-shm)?$/;

/** In the same folder as `file`, so that renaming it there is atomic. */
export const draftFor = (file: string): string =>
  path.join(path.dirname(file), `.steelyard-${process.pid}.${randomUUID()}.tmp`);

export function removeDraft(draft: string): void {
  try {
    fs.unlinkSync(draft);
  } catch {
    // It has been renamed into place, or else a later write removes it.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a process that was killed has left in a folder. */
export function removeAbandonedDrafts(folder: string): void {
  let names: string[];
  try {
    names = fs.readdirSync(folder);
  } catch {
    return;
  }
  for (const name of names) {
    const found = DRAFT.exec(name);
    if (found && !(found[1] && isRunning(Number(found[1])))) removeDraft(path.join(folder, name));
  }
}

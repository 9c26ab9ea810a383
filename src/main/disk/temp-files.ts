// Temporary files, which are written beside their destination and then renamed. Each name has its process's id.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const TEMP_FILE = /^\.steelyard-(?:(\d+)\.)?[\da-f-]+\.tmp(?:-journal|-wal|-shm)?$/;

/** A new temporary path in the same folder as `file`, so that renaming it to `file` is atomic. */
export const tempFileFor = (file: string): string =>
  path.join(path.dirname(file), `.steelyard-${process.pid}.${randomUUID()}.tmp`);

export function removeTempFile(tempFile: string): void {
  try {
    fs.unlinkSync(tempFile);
  } catch {
    // Either it has been renamed into place, or a later write will remove it.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the temporary files that killed processes have left in a folder. */
export function removeAbandonedTempFiles(folder: string): void {
  let names: string[];
  try {
    names = fs.readdirSync(folder);
  } catch {
    return;
  }
  for (const name of names) {
    const found = TEMP_FILE.exec(name);
    if (found && !(found[1] && isRunning(Number(found[1])))) removeTempFile(path.join(folder, name));
  }
}

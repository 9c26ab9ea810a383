// Git and shells hand over files that are not named as tables are, or are no files at all.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { discard, onFile } from '../../main/disk/files';

type Pair = [string, string];

/** What git gives for the side on which a file does not exist. */
export const isNullDevice = (file: string): boolean => /^(?:\/dev\/null|nul)$/i.test(file);

/** Runs `work` on files with a table's ending. One that has none is copied under `name`, or under the other's. */
export async function withTableFiles<T>(
  files: Pair,
  { name, isTable }: { name?: string; isTable(file: string): boolean },
  work: (files: Pair) => Promise<T>,
): Promise<T> {
  const wanted = name ?? files.find(isTable);
  const isReady = (file: string) =>
    name === undefined ? path.extname(file) !== '' : path.basename(file) === path.basename(name);
  if (wanted === undefined || files.every(isReady)) return work(files);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-'));
  try {
    const named = files.map((file, at) => {
      if (isReady(file)) return file;
      const copy = path.join(scratch, at === 0 ? 'before' : 'after', path.basename(wanted));
      fs.mkdirSync(path.dirname(copy));
      fs.writeFileSync(copy, isNullDevice(file) ? '' : onFile(file, () => fs.readFileSync(file)));
      return copy;
    });
    return await work(named as Pair);
  } finally {
    await discard(scratch);
  }
}

// Git and shells pass files with temporary names, or `/dev/null`, but a table's format is known by its extension.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { discard, onFile } from '../../main/disk/files';

type Pair = [string, string];

/** Whether this is the path that git passes for the side of a diff on which the file does not exist. */
export const isNullDevice = (file: string): boolean => /^(?:\/dev\/null|nul)$/i.test(file);

/** Runs `work` on two files. A file with no extension, or not called `name`, is first copied under a usable name. */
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

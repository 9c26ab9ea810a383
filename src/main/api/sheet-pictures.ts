// Serves the picture of a file's sheets. A worker reads the file once, and each scroll is answered from memory.
import fs from 'node:fs';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { choicesSchema } from '../../core/sources/choices';
import { regionSchema } from '../../core/sources/regions';
import { onFile } from '../disk/files';
import type { Output } from '../pool/pool';
import type { OpenProject } from '../session/open-project';
import type { PictureRequest } from '../sources/sheet-pictures';
import { handler, type Context } from './handler';

const KEPT = { max: 3, ttl: 10 * 60_000, ttlAutopurge: true, updateAgeOnGet: true };

const pictureSchema = z.object({
  file: z.string().min(1),
  reading: choicesSchema.pick({ encoding: true, delimiter: true, apostrophes: true }),
});

const caches = new WeakMap<OpenProject, LRUCache<string, Promise<Output<'readPictures'>>>>();

function picturesOf({ file, reading }: PictureRequest, { session }: Context) {
  const { current, pool } = session;
  const cache = caches.get(current) ?? caches.set(current, new LRUCache(KEPT)).get(current)!;
  const { size, mtimeMs } = onFile(file, () => fs.statSync(file));
  const key = JSON.stringify([file, size, mtimeMs, reading]);
  if (!cache.has(key)) {
    const read = pool.run('readPictures', { file, reading }, { signal: current.closing.signal });
    cache.set(key, read);
    read.catch(() => cache.delete(key));
  }
  return cache.get(key)!;
}

export const sheetPictureHandlers = {
  describeSheets: handler(pictureSchema, async (request, context) =>
    (await picturesOf(request, context)).map(({ summary }) => summary),
  ),
  findLeftOver: handler(
    pictureSchema.extend({ old: regionSchema.shape.range, drawn: regionSchema }),
    (request, { session }) =>
      session.pool.run('findLeftOver', request, { signal: session.current.closing.signal }),
  ),
  /** The texts of one tile of a sheet, by row and column. */
  readSheetTile: handler(
    pictureSchema.extend({ sheet: z.string(), tile: z.string() }),
    async ({ sheet, tile, ...request }, context) => {
      const picture = (await picturesOf(request, context)).find(({ summary }) => summary.name === sheet);
      return JSON.parse(picture?.tiles.get(tile) ?? '[]') as string[][];
    },
  ),
};

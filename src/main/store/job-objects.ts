import { LRUCache } from 'lru-cache';
import type { WorkbookSource } from '../../core/project/objects';
import type { WorkbookFile } from '../../core/sources/workbook-file';
import { extensionOf, formatFor } from '../../formats';
import { StoredObjects } from './objects';

/** A merge has three states of a workbook. Many small ones are kept, but of large ones only that many. */
const [CACHED_BYTES, LARGEST_SIZE] = [6_000_000, 2_000_000];
const workbooks = new LRUCache<string, WorkbookFile>({ maxSize: CACHED_BYTES });

/** A project's objects as a worker has them, which can also read its workbooks. */
export class JobObjects extends StoredObjects {
  override readonly openWorkbook = ({ bytes: hash, fileName, reading }: WorkbookSource): WorkbookFile => {
    const key = JSON.stringify([hash, reading]);
    if (!workbooks.has(key)) {
      const bytes = this.getBytes(hash);
      const file = formatFor(extensionOf(fileName)).workbook!(bytes, reading);
      workbooks.set(key, file, { size: Math.min(bytes.length, LARGEST_SIZE) });
    }
    return workbooks.get(key)!;
  };
}

// Changes and queries as a worker runs them, with the source files at hand.
import type { TypeRowReader } from '../../core/project/whole-columns';
import { readFile } from '../../formats/read-file';
import type { StoredObjects } from '../store/objects';
import { createPlanner } from './planner';

/** By the bytes and the way they are read, for as long as the worker lives. It holds a few flags for each file. */
const typedColumns = new Map<string, Map<string, boolean[]>>();

const typeRowReader =
  (objects: StoredObjects): TypeRowReader =>
  ({ bytes, fileName, reading }, part) => {
    const key = JSON.stringify([bytes, reading]);
    if (!typedColumns.has(key)) {
      const { tables } = readFile(objects.getBytes(bytes), fileName, reading);
      typedColumns.set(key, new Map(tables.map((table) => [table.part, table.typed])));
    }
    return typedColumns.get(key)!.get(part) ?? [];
  };

export const { contextOf, planChange, answerQuery } = createPlanner(({ objects }) =>
  typeRowReader(objects as StoredObjects),
);

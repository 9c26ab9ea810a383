import { createHash } from 'node:crypto';
import { changes } from '../../src/core/edits';
import { applyOperations, putItem } from '../../src/core/project/operations';
import { storeRows } from '../../src/core/project/pages';
import { Snapshot } from '../../src/core/project/snapshot';
import { planChange } from '../../src/main/edits/worker-planner';
import { extensionOf, formatFor } from '../../src/formats';

export function memoryObjects() {
  const stored = new Map();
  return {
    get: (hash) => JSON.parse(stored.get(hash)),
    put(value) {
      const json = JSON.stringify(value);
      const hash = createHash('sha1').update(json).digest('hex');
      stored.set(hash, json);
      return hash;
    },
  };
}

/** For a project with one source. */
export function objectsWithBytes() {
  let kept, workbook;
  return {
    ...memoryObjects(),
    putBytes: (bytes) => ((kept = bytes), 'bytes'),
    getBytes: () => kept,
    openWorkbook: ({ fileName, reading }) =>
      (workbook ??= formatFor(extensionOf(fileName)).workbook(kept, reading)),
  };
}

/** A table of text columns from `[names, ...rows]`, keyed by the columns at `key`. */
export function tableOf(name, [names, ...rows], key = [0], id = 1) {
  return {
    id,
    name,
    key,
    columns: names.map((column, at) => ({ id: at, name: column, type: 'text', description: '' })),
    rows: rows.map((cells, at) => ({ id: at + 1, cells: cells.map(String) })),
  };
}

export function snapshotOf(...tables) {
  return tables.reduce((snapshot, { rows, ...shape }) => {
    const head = { ...shape, groups: storeRows(snapshot.objects, rows) };
    return applyOperations(snapshot, [putItem(snapshot, 'tables', head.id, head)]);
  }, Snapshot.empty(memoryObjects()));
}

/** The problems that `work` is refused with. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error.problems) return error.problems;
    throw error;
  }
  throw new Error('Expected a refusal.');
}

export const plan = (snapshot, name, input) => planChange(snapshot, name, changes[name].schema.parse(input));

/** The snapshot after a change, made as the API makes it. */
export const changed = (snapshot, name, input) =>
  applyOperations(snapshot, plan(snapshot, name, input).step.operations);

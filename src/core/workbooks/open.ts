// Finds or makes the calculation that matches a workbook's tables in a snapshot.
import { hasColumnsAsRead, isAsRead } from '../project/computed';
import { editOf } from '../project/edit-of';
import type { Snapshot, TableHead } from '../project/snapshot';
import type { WorkbookFile } from '../sources/workbook-file';
import { isNumeric, withoutHelpers } from '../tables/table';
import { FollowedTable } from './followed-table';
import { LiveWorkbook } from './live-workbook';

/** Enough for a comparison's two sides, and the state before the last change of rows. */
const KEPT_LAYOUTS = 3;

const opened = new WeakMap<WorkbookFile, { layout: string; workbook: LiveWorkbook }[]>();
const headsBySource = new WeakMap<object, Map<number, TableHead[]>>();

/** The tables of each workbook that has formulas, by its source's id. */
export function workbooksIn(snapshot: Snapshot): Map<number, TableHead[]> {
  const all = snapshot.all('tables');
  if (!headsBySource.has(all)) {
    const heads = all.filter(({ source }) => source?.sheet);
    headsBySource.set(
      all,
      Map.groupBy(heads, ({ source }) => source!.source),
    );
  }
  return headsBySource.get(all)!;
}

/** All that decides how the tables are written, but for their rows. */
const layoutOf = (heads: TableHead[]) =>
  JSON.stringify(
    heads.map((head) => [
      head.id,
      head.source!.part,
      head.source!.sheet!.groups.map(({ hash }) => hash),
      head.originals,
      withoutHelpers(head).columns.map((column) => [
        column.id,
        column.name,
        column.description,
        isNumeric(column) || [column.type, column.item],
        column.decimalComma,
        column.formula !== undefined,
      ]),
    ]),
  );

/** Most edits change only cells, and then the file need not be laid out again. */
function fromFile({ objects }: Snapshot, file: WorkbookFile, heads: TableHead[]): LiveWorkbook | undefined {
  if (!heads.every(hasColumnsAsRead)) return undefined;
  const tables = heads.map((head) => new FollowedTable(objects, head, head.source!.sheet!.groups));
  if (!tables.every((table, at) => table.compare(objects, heads[at]!))) return undefined;
  const workbook = new LiveWorkbook(file, tables);
  return workbook.follow(objects, heads) ? workbook : undefined;
}

/** The formulas are moved by the code that writes the file, so the tables show what the written file will have. */
function rearranged(snapshot: Snapshot, file: WorkbookFile, heads: TableHead[]): LiveWorkbook {
  const edits = heads.map((head) => (isAsRead(head) ? undefined : editOf(snapshot, head)));
  const tables = heads.map(
    (head, at) => new FollowedTable(snapshot.objects, head, head.groups, edits[at]?.table.rows),
  );
  return new LiveWorkbook(file.rearranged(edits.filter((edit) => edit !== undefined)), tables);
}

/** The result is shared, and holds for this snapshot only until the same workbook is asked for again. */
export function liveWorkbook(snapshot: Snapshot, source: number): LiveWorkbook {
  const file = snapshot.objects.openWorkbook(snapshot.byId('sources', source)!);
  const heads = workbooksIn(snapshot).get(source)!;
  const [layout, kept] = [layoutOf(heads), opened.get(file) ?? []];
  // It is taken out meanwhile, so that one that fails halfway is not used again.
  opened.delete(file);
  const entry = kept.find(
    (other) => other.layout === layout && other.workbook.follow(snapshot.objects, heads),
  ) ?? {
    layout,
    workbook: fromFile(snapshot, file, heads) ?? rearranged(snapshot, file, heads),
  };
  opened.set(file, [entry, ...kept.filter((other) => other !== entry)].slice(0, KEPT_LAYOUTS));
  return entry.workbook;
}

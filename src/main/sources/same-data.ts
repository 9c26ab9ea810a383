// Notices data that stands twice in a game's folder, as in a CSV file and the JSON that was made from it.
import { problem } from '../../core/base/problems';
import { countRows, readRows } from '../../core/project/pages';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { overlap } from '../../core/row-matching/compare';
import { isPlaceColumn } from '../../core/tables/family';
import { simplify } from '../../core/tables/names';
import { parseNumber } from '../../core/tables/numbers';
import { isNumeric, textOf } from '../../core/tables/table';
import { extensionOf } from '../../formats';
import type { Remark } from '../../formats/common/format';

const SAMPLED_ROWS = 200;
const MIN_OVERLAP = 0.8;
/** Tables with fewer rows than this count as twins only if their files have the same name. */
const MIN_ROWS = 10;
/** Each table is compared with at most this many others, which keeps an import of thousands of files quick. */
const MAX_CANDIDATES = 8;

/** Returns a remark for each of these tables that has a twin in another format, by the table's id. */
export function findSameData(snapshot: Snapshot, heads: readonly TableHead[]): Map<number, Remark> {
  const fileOf = ({ source }: TableHead) => snapshot.byId('sources', source!.source)!.fileName;
  const numbersIn = ({ columns, groups }: TableHead) => {
    const numeric = columns.filter(
      (column) =>
        isNumeric({ type: column.type === 'reference' ? (column.item ?? 'text') : column.type }) &&
        !isPlaceColumn(column),
    );
    // Zeros and ones are in every table, and prove nothing.
    return readRows(snapshot.objects, groups, 0, SAMPLED_ROWS)
      .flatMap((row) =>
        numeric.map((column) => String(parseNumber(textOf(row, column), column.decimalComma) ?? 0)),
      )
      .filter((number) => number !== '0' && number !== '1');
  };
  const bucketOf = (head: TableHead) =>
    countRows(head.groups) >= MIN_ROWS
      ? countRows(head.groups)
      : `${countRows(head.groups)} ${simplify(fileOf(head).replace(/\.\w+$/, ''))}`;

  const remarks = new Map<number, Remark>();
  for (const alike of Map.groupBy(heads, bucketOf).values()) {
    const [first, ...others] = Map.groupBy(alike, (head) => extensionOf(fileOf(head))).values();
    for (const head of others.flat()) {
      const own = numbersIn(head);
      const namesakes = first!.filter((other) => head.name.startsWith(other.name));
      const twin = [...namesakes, ...first!].slice(0, MAX_CANDIDATES).find((other) => {
        const theirs = numbersIn(other);
        const [fewer, more] = [own.length, theirs.length].sort((a, b) => a - b);
        return fewer! > 2 && fewer! * 2 >= more! && overlap(own, theirs) >= MIN_OVERLAP;
      });
      if (twin)
        remarks.set(head.id, {
          ...problem('sameDataTwice', { name: head.name, other: twin.name, file: fileOf(twin) }),
          part: head.source!.part,
        });
    }
  }
  return remarks;
}

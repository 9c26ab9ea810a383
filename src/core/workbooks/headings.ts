// A column keeps the name that it was read with, even if its heading is a formula whose result has changed since.
import { STALE } from '../excel/calculation';
import { isAsRead } from '../project/computed';
import type { Snapshot, TableHead } from '../project/snapshot';
import { liveWorkbook, workbooksIn } from './open';
import { choicesFor } from '../sources/choices';

/** The columns whose headings no longer say what they did, each with what its heading says now. */
export function changedHeadings(snapshot: Snapshot, { source, columns }: TableHead) {
  if (!source?.sheet) return [];
  const kept = new Map(choicesFor(snapshot.byId('sources', source.source)!.reading, source.part).keptNames);
  if (kept.size === 0 && workbooksIn(snapshot).get(source.source)!.every(isAsRead)) return [];
  const { file, calculation } = liveWorkbook(snapshot, source.source);
  return file.headingsOf(source.part).flatMap((parts, at) => {
    const column = columns.find(({ id }) => id === source.columnIds[at]);
    const texts = parts.map(({ text, formula }) => {
      const value = formula && calculation.valueAt(formula);
      return value === undefined ? text : value === STALE ? '?' : file.textOf(formula!, value).trim();
    });
    const text = [...new Set(texts)].join(' ').trim();
    const isAsNamed = kept.has(at)
      ? text === kept.get(at)
      : texts.every((own, nth) => own === parts[nth]!.text);
    return column && !isAsNamed ? { column: column.id, name: column.name, text } : [];
  });
}

import type { Workbook } from './workbook';
import { attribute, element, elements, prefixOf, replaceElements, withAttributes, writeElement } from './xml';

/** Macro sheets and dialog sheets have cells too. */
const HAS_CELLS = /sheet$/i;

/**
 * Empties the shared strings that no cell uses, so that the text of a deleted row does not ship inside the file. Each
 * keeps its place in the list, because cells name a string by its place, and sheets with no edit must stay as they are.
 */
export function pruneStrings({ archive, main }: Workbook): void {
  const related = archive.related(main);
  const part = related.find(({ kind }) => kind === 'sharedStrings');
  if (!part) return;
  const used = new Set<number>();
  let count = 0;
  for (const { name } of related.filter(({ kind }) => HAS_CELLS.test(kind))) {
    for (const cell of elements(element(archive.read(name), 'sheetData')?.inner ?? '', 'c')) {
      const value = attribute(cell, 't') === 's' ? element(cell.inner, 'v') : undefined;
      if (!value?.inner) continue;
      used.add(Number(value.inner));
      count++;
    }
  }
  archive.change(part.name, (xml) =>
    replaceElements(xml, 'sst', (list) => {
      let index = 0;
      const inner = replaceElements(list.inner, 'si', (item) =>
        used.has(index++) ? null : writeElement({ ...item, inner: `<${prefixOf(item)}t/>` }),
      );
      if (inner === list.inner) return null;
      const counted = attribute(list, 'count') === undefined ? list : withAttributes(list, { count });
      return writeElement({ ...counted, inner });
    }),
  );
}

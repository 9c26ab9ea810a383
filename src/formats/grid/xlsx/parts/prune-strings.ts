import { childOf, parseTree, type Tree } from './tree';
import type { Workbook } from './workbook';
import { prefixOf, replaceElements, withAttributes } from './xml';

/** Macro sheets and dialog sheets have cells too. */
const HAS_CELLS = /sheet$/i;
/** Picks out the cells that hold a shared string, as parsing every sheet a second time would slow an export down. */
const STRING_CELL = /<((?:[\w.-]+:)?c)(?=\s)[^<>]*?\st\s*=\s*["']s["'][^<>]*(?<!\/)>.*?<\/\1\s*>/gs;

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
  const visit = (cell: Tree) => {
    const index = childOf(cell, 'v')?.text;
    if (!index) return;
    used.add(Number(index));
    count++;
  };
  for (const { name } of related.filter(({ kind }) => HAS_CELLS.test(kind))) {
    const cells = archive.read(name).match(STRING_CELL) ?? [];
    parseTree(`<cells>${cells.join('')}</cells>`, { name: 'cells', visit });
  }
  archive.change(part.name, (xml) =>
    replaceElements(xml, 'sst', (list) => {
      let index = 0;
      const inner = replaceElements(list.inner, 'si', (item) =>
        used.has(index++) ? null : { ...item, inner: `<${prefixOf(item)}t/>` },
      );
      if (inner === list.inner) return null;
      const counted = list.attributes.count === undefined ? list : withAttributes(list, { count });
      return { ...counted, inner };
    }),
  );
}

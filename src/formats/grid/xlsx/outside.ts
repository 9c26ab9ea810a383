// Lists a workbook's content outside its tables' values, as lines that do not depend on which program saved it.
import { otherRows } from '../layout/outside-tables';
import type { Grid } from '../layout/read-grid';
import { digest } from './form/linked-parts';
import { areaName, cellName } from '../../../core/excel/addresses';
import type { Sheet } from './parts/sheet';
import { descendants, linkIdOf, parseTree } from './parts/tree';
import { richText, type Workbook } from './parts/workbook';

export function outsideSheets({ archive, main, sheets, definedNames }: Workbook): string[] {
  const count = (pattern: RegExp) => archive.names.filter((name) => pattern.test(name)).length;
  return [
    `sheets ${sheets.map(({ name }) => name).join(', ')}`,
    `charts ${count(/\/charts\/chart[^/]*\.xml$/)}`,
    `pictures ${count(/\/media\/./)}`,
    ...archive.relatedNames(main, 'vbaProject').map((name) => `macros ${digest(archive.read(name))}`),
    // Excel's own names only hold filters and print areas.
    ...definedNames.flatMap(({ name, text }) =>
      /^_xlnm/i.test(name) ? [] : `${name.toUpperCase()} = ${text}`,
    ),
  ];
}

export function outsideSheet({ archive }: Workbook, sheet: Sheet, grids: Grid[]): string[] {
  // LibreOffice saves TRUE and FALSE as functions, even in a cell that holds nothing else.
  const formulas = sheet.formulas
    .map((formula) => ({ ...formula, text: formula.text.trim().replace(/\b(TRUE|FALSE)\(\)/g, '$1') }))
    .filter(({ text }) => text !== 'TRUE' && text !== 'FALSE');
  // A formula's result is left out, because nobody typed it.
  const typed = sheet.records.map((cells) => [...cells]);
  for (const { row, column } of formulas) if (typed[row]?.[column]) typed[row][column] = '';
  const notes = archive
    .relatedNames(sheet.part, 'comments')
    .flatMap((name) => descendants(parseTree(archive.read(name)), 'comment'));
  const addresses = new Map(archive.related(sheet.part).map(({ id, address }) => [id, address]));
  const links = descendants(sheet.frame, 'hyperlink').map((link) => {
    const target = [addresses.get(linkIdOf(link) ?? ''), link.attributes.location];
    // LibreOffice ends a bare domain with a slash.
    return `!${link.attributes.ref}: link ${target.filter(Boolean).join('#').replace(/\/$/, '')}`;
  });
  return [
    ...links,
    ...otherRows(typed, grids).map((line) => `: ${line}`),
    ...formulas.map(({ row, column, text }) => `!${cellName(row, column)}: =${text}`),
    ...sheet.merges.map((area) => `!${areaName(area)}: merged`),
    ...notes.map((note) => `!${note.attributes.ref}: note ${richText(note)}`),
  ].map((line) => sheet.name + line);
}

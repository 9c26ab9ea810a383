import fs from 'node:fs';
import { expect, test } from 'vitest';
import { flatDocument } from '../support/open-document';
import { loadWorkbook, workbookOf } from '../support/workbooks';
import { workspace } from '../support/workspace';

const XLS = fs.readFileSync(new URL('../fixtures/workbooks/units.xls', import.meta.url));
const rowsOf = (orc, elf) => [
  ['id', 'hp'],
  ['orc', orc],
  ['elf', elf],
];
const units = (orc, elf) => flatDocument({ Units: rowsOf(orc, elf) });
const hpIn = async (bytes) => (await loadWorkbook(bytes)).worksheets[0].getColumn(2).values.slice(2);

/** A project with an edit to a workbook that is never written, and one to a file that is. */
async function edited(name = 'Units.fods') {
  const space = workspace();
  space.write(`game/${name}`, units(10, 20));
  space.write('game/Items.csv', 'id,cost\nsword,5\n');
  space.json('new', 'p.steelyard');
  const imported = space.cli('import', 'p.steelyard', 'game');
  space.json('set', 'p.steelyard', 'Units[orc].hp=11', 'Items[sword].cost=6');
  return { ...space, imported, sync: (...flags) => space.cli('sync', 'p.steelyard', ...flags) };
}

test('a sync pulls such a workbook, writes the other files, and says where its edits are', async () => {
  const { imported, sync, write, read, json, cli } = await edited();
  expect(imported.stderr).toContain('does not write to it');
  write('game/Units.fods', units(10, 22));
  expect(sync('--overwrite').stderr).toContain('Your edits are not in this file');
  expect([read('game/Units.fods'), String(read('game/Items.csv'))]).toEqual([
    units(10, 22),
    'id,cost\nsword,6\n',
  ]);
  expect(json('sync', 'p.steelyard')).toMatchObject({ synced: false });
  expect(cli('export', 'p.steelyard', '--out', 'game', '--overwrite').stderr).toContain(
    'exported as Units.xlsx',
  );
  expect([read('game/Units.fods'), await hpIn(read('game/Units.xlsx'))]).toEqual([units(10, 22), [11, 22]]);
});

test('relinked to an xlsx, it gets the edits that were waiting', async () => {
  const { write, read, json } = await edited();
  write('game/Units.xlsx', await workbookOf({ Units: rowsOf(10, 23) }));
  json('relink', 'p.steelyard', 'game/Units.fods', 'game/Units.xlsx');
  expect(json('sync', 'p.steelyard')).toMatchObject({ synced: true });
  expect(await hpIn(read('game/Units.xlsx'))).toEqual([11, 23]);
});

test('one that is only named like an xlsx is not written either', async () => {
  const { read, json, at, session } = await edited('Units.xlsx');
  json('export', 'p.steelyard', '--out', 'game', '--overwrite');
  expect([read('game/Units.xlsx'), await hpIn(read('game/Units_2.xlsx'))]).toEqual([units(10, 20), [11, 20]]);
  const { api } = session();
  await api.openProject({ target: at('p.steelyard') });
  await expect(api.writeFiles({ sources: [1, 2] })).rejects.toThrow('notWrittenBack');
});

test('an untouched .xls is exported as it is, or as one xlsx with its formulas', async () => {
  const { write, read, json } = workspace();
  json('new', 'p.steelyard');
  json('import', 'p.steelyard', write('units.xls', XLS));
  json('export', 'p.steelyard', '--out', 'out');
  json('export', 'p.steelyard', '--out', 'out', '--format', 'xlsx');
  const [sheet] = (await loadWorkbook(read('out/units.xlsx'))).worksheets;
  expect([read('out/units.xls'), sheet.getCell('H3').value]).toEqual([
    XLS,
    { formula: '60/(B3-10)', result: 6 },
  ]);
});

test('two such files are compared by cell, but not merged', () => {
  const { write, read, cli } = workspace();
  const files = [
    write('base.fods', units(10, 20)),
    write('mine.fods', units(11, 20)),
    write('theirs.fods', units(10, 22)),
  ];
  expect(cli('diff', files[0], files[1]).stdout).toMatch(/10.*11/);
  expect(cli('merge-file', ...files)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Merge it by hand'),
  });
  expect(read('mine.fods')).toEqual(units(11, 20));
});

test('an exported OpenDocument workbook keeps its bold cells, number formats and widths', async () => {
  const { write, read, json, cli } = workspace();
  const styles = `<office:automatic-styles>
    <number:number-style style:name="N"><number:number number:decimal-places="2" number:grouping="true"/><number:text> g: %</number:text></number:number-style>
    <style:style style:name="head"><style:text-properties fo:font-weight="bold"/></style:style>
    <style:style style:name="sum" style:parent-style-name="head" style:data-style-name="N"/>
    <style:style style:name="wide"><style:table-column-properties style:column-width="105pt"/></style:style>
  </office:automatic-styles>`;
  const rows = [
    '<table:table-column table:style-name="wide" table:number-columns-repeated="1024"/>',
    ['id', { 'office:value-type': 'string', 'table:style-name': 'head', text: 'cost' }],
    ['axe', { 'office:value-type': 'float', 'office:value': 1234.567, 'table:style-name': 'sum' }],
  ];
  json('new', 'p.steelyard');
  json('import', 'p.steelyard', write('Shop.fods', flatDocument({ Shop: rows }, styles)));
  expect(cli('show', 'p.steelyard', 'Shop').stdout).toContain('1234.567');
  expect(cli('export', 'p.steelyard', '--out', 'out', '--format', 'xlsx').stderr).toContain('not its fonts');
  const [sheet] = (await loadWorkbook(read('out/Shop.xlsx'))).worksheets;
  const isBold = (name) => Boolean(sheet.getCell(name).font?.bold);
  expect(['A1', 'B1', 'B2'].map(isBold)).toEqual([false, true, true]);
  expect([sheet.getCell('B2').numFmt, sheet.getColumn(2).width]).toEqual(['#,##0.00" g: %"', 20]);
});

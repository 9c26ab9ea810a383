import { describe, expect, test } from 'vitest';
import { changed, plan, refusalOf } from '../../../tests/support/memory';
import { assigned, projectOf, textsOf, withColumn } from '../../../tests/support/sheets';
import { restore } from '../history/restore';
import { Draft } from '../project/draft';
import { applyOperations, putItem } from '../project/operations';
import { settle } from './settle';

const [ITEMS, DROPS] = [1, 2];
const plain = projectOf({
  Items: 'n_Id,n_Price\n104,10\n105,20',
  Drops: 'n_No,n_Item,n_Weight,s_Kind\n1,104,3,item\n2,105,4,item\n3,104,5,gold',
});
const linked = withColumn(plain, 'Drops.n_Item', { references: 'Items' });
const RENAME = { assignments: ['Items[104].n_Id=204'] };

const withItem = (snapshot, collection, item) =>
  applyOperations(snapshot, [putItem(snapshot, collection, 1, { ...item, id: 1 })]);
const formulaOf = (snapshot) => snapshot.head(DROPS).columns.at(-1).formula;
const placesOf = (problems) => problems.map(({ place }) => place).sort();
/** What a change lists before it is made. */
const listed = (snapshot, name, input) =>
  placesOf(refusalOf(() => plan(snapshot, name, { ...input, onlyIfUnused: true })));

describe('a renamed key', () => {
  const renamed = (snapshot) => changed(snapshot, 'assign', { ...RENAME, onlyIfUnused: true });

  test('is followed by the cells that a formula looks it up with', () => {
    const after = renamed(withColumn(plain, 'Drops.X', { formula: 'Items[n_Item].n_Price' }));
    expect(textsOf(after, 'Drops.n_Item')).toEqual(['204', '105', '204']);
    expect(textsOf(after, 'Drops.X')).toEqual(['10', '20', '10']);
  });

  test('is not followed by a cell that only happens to hold the same number', () => {
    const formula = 'if(s_Kind = "item", Items[n_Item].n_Price, n_Item)';
    const after = renamed(withColumn(plain, 'Drops.X', { formula }));
    expect(textsOf(after, 'Drops.n_Item')).toEqual(['204', '105', '104']);
    expect(textsOf(after, 'Drops.X')).toEqual(['10', '20', '104']);
  });

  test.each([
    ['sum(Drops.n_Weight where Drops.n_Item = 104)', 'sum(Drops.n_Weight where Drops.n_Item = 204)', '8'],
    ['sum(Items.n_Price where (104) <> Items.n_Id)', 'sum(Items.n_Price where (204) <> Items.n_Id)', '20'],
    ['if(n_Item.n_Id = "104", 104, n_Weight = 104)', 'if(n_Item.n_Id = 204, 104, n_Weight = 104)', '104'],
  ])('is followed in %s', (formula, expected, result) => {
    const after = renamed(withColumn(linked, 'Drops.X', { formula }));
    expect([formulaOf(after), textsOf(after, 'Drops.X')[0]]).toEqual([expected, result]);
  });

  test("is followed in a rule's values, a knob's condition and a target's parameters", () => {
    const after = renamed(
      [
        ['rules', { name: 'R', kind: 'allowed', table: 'Drops', value: 'n_Item', values: ['104', '105'] }],
        [
          'studies',
          { name: 'S', constraints: [], knobs: [{ address: 'Drops[where n_Item = 104].n_Weight' }] },
        ],
        [
          'scenarios',
          { name: 'F', model: 'battle', binding: { monster: { table: 'Items', fields: {} } }, params: {} },
        ],
        ['targets', { name: 'T', scenario: 'F', params: { monsters: 104 } }],
      ].reduce((snapshot, [collection, item]) => withItem(snapshot, collection, item), linked),
    );
    expect(after.byId('rules', 1).values).toEqual(['204', '105']);
    expect(after.byId('studies', 1).knobs).toEqual([{ address: 'Drops[where n_Item = 204].n_Weight' }]);
    expect(after.byId('targets', 1).params).toEqual({ monsters: '204' });
  });

  test('is followed by a column that a model reads as keys', () => {
    const binding = {
      enemies: { table: 'Items', fields: {} },
      triggers: { table: 'Drops', fields: { enemyType: 'n_Item' } },
    };
    const after = renamed(withItem(plain, 'scenarios', { name: 'W', model: 'waves', binding, params: {} }));
    expect(textsOf(after, 'Drops.n_Item')).toEqual(['204', '105', '204']);
  });

  test.each([
    [plain, 'Drops.X', 'Items[n_No + 103].n_Price'],
    [plain, 'Drops.X', 'first(Items.n_Price where Items.n_Id = n_Item)'],
    [plain, 'Items.X', 'sum(Drops.n_Weight where Drops.n_Item = n_Id)'],
    [linked, 'Drops.X', 'sum(Drops.n_Weight where Drops.n_Item < 200)'],
  ])('lists what cannot follow it: %#', (start, place, formula) => {
    const snapshot = withColumn(start, place, { formula });
    expect(listed(snapshot, 'assign', RENAME)).toEqual([place]);
    expect(plan(snapshot, 'assign', RENAME).result.warnings[0]).toMatchObject({
      code: 'keyNotFollowed',
      place,
    });
  });

  test('lists nothing for formulas that are meant to change with it', () => {
    const snapshot = [
      ['Items.Icon', 'n_Id * 10'],
      ['Items.Weight', 'sum(Drops.n_Weight where Drops.n_Item = n_Id)'],
      ['Drops.First', 'first(Items.n_Id)'],
    ].reduce((soFar, [place, formula]) => withColumn(soFar, place, { formula }), linked);
    expect(textsOf(renamed(snapshot), 'Items.Weight')).toEqual(['8', '4']);
  });

  test.each(['', '105'])('that becomes %j lists what named it', (key) => {
    const input = { assignments: [`Items[104].n_Id=${key}`] };
    expect(listed(linked, 'assign', input)).toEqual(['Drops[1].n_Item', 'Drops[3].n_Item']);
  });
});

test.each([
  'Items[n_Item].n_Price',
  'Items[n_No + 103].n_Price',
  'first(Items.n_Price where Items.n_Id = n_Item)',
  'sum(Items.n_Price where Items.n_Id = 104)',
])('deleting a row lists the formula %s', (formula) => {
  const snapshot = withColumn(withColumn(plain, 'Drops.X', { formula }), 'Drops.Y', {
    formula: 'sum(Items.n_Price)',
  });
  expect(listed(snapshot, 'deleteRows', { table: ITEMS, rows: [1] })).toEqual(['Drops.X']);
});

describe('a paste', () => {
  const paste = (block) => ({
    table: ITEMS,
    areas: [{ rows: { end: block.length }, columns: [0, 1].slice(0, block[0].length) }],
    block,
  });

  test.each([[[['900', '77']]], [[['900'], ['105']]]])(
    'of %j is no rename, and lists what named the old record',
    (block) => {
      expect(textsOf(changed(linked, 'pasteCells', paste(block)), 'Drops.n_Item')).toEqual([
        '104',
        '105',
        '104',
      ]);
      expect(listed(linked, 'pasteCells', paste(block))).toEqual(['Drops[1].n_Item', 'Drops[3].n_Item']);
    },
  );

  test('of one cell is as if it had been typed', () => {
    expect(textsOf(changed(linked, 'pasteCells', paste([['900']])), 'Drops.n_Item')).toEqual([
      '900',
      '105',
      '900',
    ]);
  });
});

describe('restoring a table', () => {
  function restored(snapshot, earlier, table, onlyIfUnused = true) {
    const draft = new Draft(snapshot);
    restore(draft, earlier, { table, onlyIfUnused }, []);
    settle(draft, { adopt: false });
    return draft.snapshot;
  }
  const start = withColumn(linked, 'Drops.X', { formula: 'n_Item.n_Price + Items[104].n_Price' });
  const renamed = withColumn(assigned(start, ...RENAME.assignments), 'Items.n_Price', { name: 'n_Cost' });

  test('takes what names its keys and columns back with it', () => {
    const after = restored(renamed, start, 'Items');
    expect(textsOf(after, 'Drops.n_Item')).toEqual(['104', '105', '104']);
    expect([formulaOf(after), textsOf(after, 'Drops.X')]).toEqual([formulaOf(start), ['20', '30', '20']]);
  });

  test('lists what uses the rows and columns that it takes away', () => {
    let grown = withColumn(
      changed(start, 'addRows', { table: ITEMS, cells: ['106', '1'] }),
      'Items.n_Tax',
      {},
    );
    grown = withColumn(assigned(grown, 'Drops[2].n_Item=106'), 'Drops.Y', { formula: 'n_Item.n_Tax' });
    expect(placesOf(refusalOf(() => restored(grown, start, 'Items')))).toEqual([
      'Drops.Y',
      'Drops[2].n_Item',
    ]);
    expect(textsOf(restored(grown, start, 'Items', false), 'Items.n_Id')).toEqual(['104', '105']);
  });

  test('lists its own cells and formulas that name what has since been renamed', () => {
    expect(placesOf(refusalOf(() => restored(renamed, start, 'Drops')))).toEqual([
      'Drops.X',
      'Drops[1].n_Item',
      'Drops[3].n_Item',
    ]);
  });
});

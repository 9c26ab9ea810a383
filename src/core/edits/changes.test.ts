import { describe, expect, test } from 'vitest';
import { changed, plan, refusalOf } from '../../../tests/support/memory';
import { assigned, codeOf, idsOf, projectOf, textsOf, withColumn } from '../../../tests/support/sheets';
import { applyOperations, putItem } from '../project/operations';

const base = withColumn(
  projectOf({
    Units: 'n_Id,n_HP,n_Exp,n_Item\n1,10,5,7\n2,20,,8\n3,30,TBD,7',
    Items: 'n_Id,n_Price\n7,100\n8,250',
    Constants: 'name,f_Value\ncrit,2',
  }),
  'Units.n_Item',
  { references: 'Items' },
);
const [UNITS, ITEMS] = [1, 2];
const area = (columns, rows = {}) => ({ rows, columns });
const overridesOf = (snapshot) => snapshot.table(UNITS).rows.map(({ tags }) => Boolean(tags?.[2]?.override));

describe('a filled column', () => {
  const filled = withColumn(base, 'Units.n_Exp', { formula: 'n_HP * 2' });

  test('keeps an override through recalculation, until it is cleared', () => {
    const typed = assigned(assigned(filled, 'Units[2].n_Exp=99'), 'Units[1].n_HP=11', 'Units[2].n_HP=21');
    expect(textsOf(typed, 'Units.n_Exp')).toEqual(['22', '99', '60']);
    const other = withColumn(typed, 'Units.n_Exp', { formula: 'n_HP * 3' });
    expect(textsOf(other, 'Units.n_Exp')).toEqual(['33', '99', '90']);
    const cleared = changed(other, 'clearCells', { table: UNITS, areas: [area([2])] });
    expect(textsOf(cleared, 'Units.n_Exp')).toEqual(['33', '63', '90']);
    expect([overridesOf(other), overridesOf(cleared)]).toEqual([
      [false, true, false],
      [false, false, false],
    ]);
  });

  test('can fill only what is empty or TBD, and leaves its values when the formula goes', () => {
    const kept = withColumn(base, 'Units.n_Exp', { formula: 'n_HP * 2', keepValues: true });
    const plain = assigned(withColumn(kept, 'Units.n_Exp', { formula: '' }), 'Units[2].n_HP=1');
    expect(textsOf(plain, 'Units.n_Exp')).toEqual(['5', '40', '60']);
    expect(overridesOf(plain)).not.toContain(true);
  });

  test('is worked out in new rows, and a helper cannot be typed over', () => {
    const added = changed(filled, 'addRows', { table: UNITS, cells: ['4', '7'] });
    const copied = changed(added, 'duplicateRows', { table: UNITS, rows: [1] });
    expect(textsOf(copied, 'Units.n_Id')).toEqual(['1', '5', '2', '3', '4']);
    expect(textsOf(copied, 'Units.n_Exp')).toEqual(['20', '20', '40', '60', '14']);
    const helped = withColumn(base, 'Units.Twice', { formula: 'n_HP * 2' });
    expect(codeOf(() => assigned(helped, 'Units[1].Twice=1'))).toBe('helperCell');
  });
});

test('a new row warns of text that does not fit, and keeps none outside its columns', () => {
  const input = { table: ITEMS, cells: ['9', 'cheap', 'stray'] };
  expect(plan(base, 'addRows', input).result.warnings).toMatchObject([{ code: 'wrongType' }]);
  expect(textsOf(withColumn(changed(base, 'addRows', input), 'Items.New', {}), 'Items.New')[2]).toBe('');
});

test('a paste may cover ranges that overlap, and add rows', () => {
  const areas = [area([1], [1, 2]), area([1], [2, 3])];
  const pasted = changed(base, 'pasteCells', { table: UNITS, areas, block: [['5']], extraRows: 1 });
  expect(textsOf(pasted, 'Units.n_HP')).toEqual(['5', '5', '5', '5']);
});

test("a copy of a table sums its own rows, not the original's", () => {
  const summed = withColumn(base, 'Items.Total', { formula: 'sum(Items.n_Price)' });
  const copy = assigned(
    changed(summed, 'duplicateTable', { table: ITEMS, name: 'Sale' }),
    'Sale[7].n_Price=1',
  );
  expect([textsOf(copy, 'Items.Total')[0], textsOf(copy, 'Sale.Total')[0]]).toEqual(['350', '251']);
});

describe('locks', () => {
  const LOCKS = {
    column: (snapshot, on) => changed(snapshot, 'lockColumns', { table: UNITS, columns: [1], locked: on }),
    rows: (snapshot, on) => changed(snapshot, 'lockTable', { table: UNITS, lock: on ? 'rows' : null }),
    all: (snapshot, on) => changed(snapshot, 'lockTable', { table: UNITS, lock: on ? 'all' : null }),
  };

  test.each([
    ['assign', { assignments: ['Units[1].n_HP=1'] }, 'column all'],
    ['assign', { assignments: ['Units[1].n_Id=9'] }, 'rows all'],
    ['assign', { assignments: ['Items[7].n_Id=70'] }, 'all'],
    ['replaceText', { text: '20', by: '21', tables: [UNITS] }, 'column all'],
    ['fillCells', { area: area([1]), direction: 'down', seeds: 1, mode: 'copy' }, 'column all'],
    ['pasteCells', { areas: [area([1])], block: [['1']] }, 'column all'],
    ['clearCells', { areas: [area([1])] }, 'column all'],
    ['adjustCells', { areas: [area([1])], formula: '*2' }, 'column all'],
    ['addRows', {}, 'rows all'],
    ['duplicateRows', { rows: [1] }, 'rows all'],
    ['deleteRows', { rows: [1] }, 'rows all'],
    ['moveRows', { rows: [1], to: 3 }, 'all'],
    ['addColumn', { name: 'New' }, 'all'],
    ['moveColumns', { columns: [1] }, 'all'],
    ['editColumn', { column: 1, name: 'n_Life' }, 'column all'],
    ['editColumn', { column: 1, type: 'text' }, 'column all'],
    ['editColumn', { column: 1, formula: 'n_Id * 10' }, 'column all'],
    ['deleteColumns', { columns: [1] }, 'column all'],
    ['editTable', { key: [1] }, 'rows all'],
    ['deleteTable', {}, 'column rows all'],
    ['addColumn', { name: 'Helper', formula: 'n_HP * 2' }, ''],
    ['noteCells', { areas: [area([1])], note: 'fixed by contract' }, ''],
  ])('%s %j is refused by: %s', (name, input, refusing) => {
    for (const [kind, lock] of Object.entries(LOCKS)) {
      const attempt = (snapshot) => changed(snapshot, name, { table: UNITS, ...input });
      const locked = lock(base, true);
      if (refusing.includes(kind)) expect(codeOf(() => attempt(locked))).toMatch(/Locked$/);
      else attempt(locked);
      expect(attempt(lock(locked, false)).hash).toBe(attempt(base).hash);
    }
  });

  test('a locked result holds its inputs too', () => {
    const locked = LOCKS.column(withColumn(base, 'Units.n_HP', { formula: 'n_Id * crit' }), true);
    expect(refusalOf(() => assigned(locked, 'Constants[crit].f_Value=3'))[0]).toMatchObject({
      code: 'columnLocked',
      place: 'Units[1].n_HP',
    });
  });
});

describe('what names something', () => {
  const formula = 'n_Item.n_Price + Items[7].n_Price * crit & "Items"';
  const fields = { hp: 'n_Price', shield: { formula: 'n_Price * crit' } };
  const rule = { name: 'R', kind: 'disjoint', table: 'Units', value: 'n_HP * crit' };
  const named = [
    [
      'scenarios',
      {
        name: 'S',
        model: 'battle',
        binding: { monster: { table: 'Items', fields } },
        params: { monsters: '7,8,7' },
      },
    ],
    ['targets', { name: 'T', scenario: 'S', min: null, max: 'Items[7].n_Price / crit' }],
    ['rules', { ...rule, other: { table: 'Items', value: 'n_Price' } }],
  ].reduce(
    (snapshot, [collection, item]) =>
      applyOperations(snapshot, [putItem(snapshot, collection, 1, { ...item, id: 1 })]),
    withColumn(base, 'Units.Worth', { formula }),
  );

  test('follows a table, a column, a key and a constant to their new names', () => {
    let renamed = assigned(named, 'Items[7].n_Id=70', 'Constants[crit].name=치명 배율');
    renamed = withColumn(renamed, 'Items.n_Price', { name: 'not' });
    renamed = changed(renamed, 'editTable', { table: ITEMS, name: 'Shop list' });
    expect(renamed.head(UNITS).columns.slice(3)).toMatchObject([
      { references: 'Shop list' },
      { formula: 'n_Item.[not] + [Shop list][70].[not] * [치명 배율] & "Items"' },
    ]);
    expect(textsOf(renamed, 'Units.n_Item')).toEqual(['70', '8', '70']);
    expect(textsOf(renamed, 'Units.Worth')).toEqual(['300Items', '450Items', '300Items']);
    expect(renamed.scenario('S')).toMatchObject({
      binding: {
        monster: { table: 'Shop list', fields: { hp: 'not', shield: { formula: '[not] * [치명 배율]' } } },
      },
      params: { monsters: '70,8,70' },
    });
    expect(renamed.byId('targets', 1).max).toBe('[Shop list][70].[not] / [치명 배율]');
    expect(renamed.byId('rules', 1)).toMatchObject({
      value: 'n_HP * [치명 배율]',
      other: { table: 'Shop list', value: '[not]' },
    });
  });

  test('follows keys that are renumbered, but not records that are pasted in another order', () => {
    const shifted = changed(named, 'adjustCells', { table: ITEMS, areas: [area([0])], formula: '+1' });
    expect(textsOf(shifted, 'Units.n_Item')).toEqual(['8', '9', '8']);
    const block = [
      ['8', '250'],
      ['7', '100'],
    ];
    const sorted = changed(named, 'pasteCells', { table: ITEMS, areas: [area([0, 1])], block });
    expect(textsOf(sorted, 'Units.n_Item')).toEqual(['7', '8', '7']);
    for (const key of ['8', '', 'TBD'])
      expect(textsOf(assigned(named, `Items[7].n_Id=${key}`), 'Units.n_Item')).toEqual(['7', '8', '7']);
  });

  test('follows through lists, and through a key that is itself a reference', () => {
    const chained = [
      ['Stats.n_Id', { references: 'Items' }],
      ['Sets.Parts', { type: 'list', references: 'Stats' }],
    ].reduce(
      (snapshot, [place, edit]) => withColumn(snapshot, place, edit),
      projectOf({ Items: 'n_Id\n7\n8', Stats: 'n_Id\n7\n8', Sets: 'n_Id,Parts\n1,8;7;77' }),
    );
    expect(textsOf(assigned(chained, 'Items[7].n_Id=70'), 'Sets.Parts')).toEqual(['8;70;77']);
  });

  test('refuses a name that would make a formula read something else', () => {
    expect(codeOf(() => assigned(named, 'Constants[crit].name=n_HP'))).toBe('renameConfuses');
    expect(codeOf(() => withColumn(named, 'Units.n_Exp', { name: 'crit' }))).toBe('renameConfuses');
  });

  test.each([
    ['deleteTable', { table: ITEMS }, ['R', 'S', 'T', 'Units.Worth', 'Units.n_Item']],
    ['deleteColumns', { table: ITEMS, columns: [1] }, ['R', 'S', 'T', 'Units.Worth']],
    ['deleteRows', { table: ITEMS, rows: [2] }, ['S', 'Units[2].n_Item']],
    ['deleteRows', { table: 3, rows: [1] }, ['R', 'S', 'T', 'Units.Worth']],
  ])('%s %j says what would break', (name, input, places) => {
    const placesOf = (problems) => problems.map(({ place }) => place).sort();
    expect(placesOf(plan(named, name, input).result.warnings)).toEqual(places);
    expect(placesOf(refusalOf(() => plan(named, name, { ...input, onlyIfUnused: true })))).toEqual(places);
  });

  test('a formula whose column is deleted holds #REF!, and recovers when it is back', () => {
    const { table, column } = idsOf(named, 'Items.n_Price');
    const broken = changed(named, 'deleteColumns', { table, columns: [column] });
    expect(textsOf(broken, 'Units.Worth')).toEqual(['#REF!', '#REF!', '#REF!']);
    expect(textsOf(withColumn(broken, 'Items.n_Price', { formula: '1' }), 'Units.Worth')[0]).toBe('3Items');
  });
});

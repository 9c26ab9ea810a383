import { expect, test } from 'vitest';
import { afters, game, levels, reasons, refusal } from '../support/plain-cells';
import { workbookOf } from '../support/workbooks';
import { cellsOf } from '../support/workspace';

test('a time or a share is read in the unit of its column', async () => {
  const { api, seek, check } = await game({ 'Quests.csv': 'id,Steps,Wait,Chance (%)\na,10,30min,25\n' }, [
    ['Quests', 'Hours', 'Steps / 4'],
    ['Quests', 'Total', 'Steps * Wait'],
    ['Quests', 'Length', 'Steps / 4'],
  ]);
  expect(afters(await seek('Quests[a].Hours', '40h', 'Quests[a].Steps'))).toEqual(['160']);
  expect(afters(await seek('Quests[a].Total', '40 hours', 'Quests[a].Wait'))).toEqual(['240min']);
  await expect(seek('Quests[a].Length', '40h', 'Quests[a].Steps')).rejects.toMatchObject(
    refusal('timeUnitUnclear'),
  );
  await api.saveTarget({ target: { name: 'c', cells: 'Quests[a].Chance (%)', min: '20%', max: '30%' } });
  await api.saveTarget({ target: { name: 'h', cells: 'Quests[a].Hours', goal: '2h', tolerance: '30min' } });
  expect(await check()).toMatchObject([
    { min: 20, max: 30, verdict: 'met' },
    { min: 1.5, max: 2.5, verdict: 'met' },
  ]);
});

test('goal seek offers the likeliest input first, keeps whole numbers whole, and respects locks', async () => {
  const { api, seek, column } = await game();
  const { inputs } = await api.listInputs({ cells: 'Weapons[sword].DPS' });
  expect(inputs.map(({ label }) => label)).toEqual([
    'Weapons › sword › Damage',
    'Weapons › sword › Cooldown',
  ]);
  const whole = await seek('Weapons[sword].DPS', 9.5, 'Weapons[sword].Damage');
  expect([whole.met, afters(whole), reasons(whole)]).toEqual([false, ['14'], ['seekNoWholeNumber']]);
  const exact = await seek('Weapons[sword].DPS', 9.5, 'Weapons[sword].Damage', { allowsFractions: true });
  expect([exact.met, afters(exact)]).toEqual([true, ['14.25']]);
  expect(reasons(await seek('Weapons[sword].DPS', 9, 'Weapons[axe].Damage'))).toEqual(['seekNoEffect']);
  expect(reasons(await seek('Weapons[sword].DPS', -1, 'Weapons[sword].Damage'))).toEqual(['seekAtBound']);
  await expect(seek('Weapons[sword].DPS', 9, 'Weapons[axe].DPS')).rejects.toMatchObject(
    refusal('seekComputedInput'),
  );
  const { table, column: id } = await column('Weapons', 'Damage');
  await api.lockColumns({ table, columns: [id], locked: true });
  await expect(seek('Weapons[sword].DPS', 10, 'Weapons[sword].Damage')).rejects.toMatchObject(
    refusal('columnLocked'),
  );
  expect((await api.listInputs({ cells: 'Weapons[*].DPS' })).inputs.map(({ address }) => address)).toEqual([
    'Weapons[*].Cooldown',
    'Weapons[*].Damage',
  ]);
});

test('each row of a column is put on the curve, also by an input in another table, as one undo step', async () => {
  const { api, seek } = await game({ 'Shop.csv': 'slot,item\n1,bow\n2,sword\n3,bow\n' }, [
    ['Shop', 'Price', 'Weapons[item].DPS * 10'],
  ]);
  const found = await seek('Weapons[*].DPS', '10 * Tier', 'Weapons[*].Damage');
  expect([found.met, afters(found)]).toEqual([true, ['15', '50', '15']]);
  await api.editCells({ edits: found.edits });
  expect((await cellsOf(api, 'Weapons')).map((row) => row.at(-1))).toEqual(['10', '20', '30']);
  await api.undo();
  const shop = await seek('Shop[*].Price', '100 * slot', 'Weapons[*].Damage');
  expect(shop.changes.map(({ address, after }) => `${address}=${after}`)).toEqual([
    'Weapons[bow].Damage=5',
    'Weapons[sword].Damage=30',
  ]);
  expect(reasons(shop)).toEqual([undefined, undefined, 'seekNoOwnInput']);
});

test('a running total is sought row by row, or by one factor on the column', async () => {
  const { seek } = await game({ 'Levels.csv': levels(40) }, [['Levels', 'Hours', 'running(Exp / Rate)']]);
  // Hours of 3 n² need 150 (2n − 1) experience at level n.
  const curve = await seek('Levels[*].Hours', '3 * Level^2', 'Levels[*].Exp');
  expect(afters(curve)).toEqual(Array.from({ length: 40 }, (_, at) => String(150 * (2 * at + 1))));
  // Level 30 takes 930 hours now.
  const scaled = await seek('Levels[30].Hours', '465h', 'Levels[*].Exp');
  expect([scaled.met, scaled.rows[0].input.after, afters(scaled)[0]]).toEqual([true, '×0.5', '50']);
});

test('a total of the rows above is sought by their inputs, and shares of a total by turns', async () => {
  const { seek } = await game({ 'Levels.csv': levels(4) }, [
    ['Levels', 'Reached', 'prev(Reached, 0) + prev(Exp, 0)'],
    ['Levels', 'Share', 'Exp / sum(Levels.Exp)'],
    ['Levels', 'Thirds', 'running(Exp * 3)'],
  ]);
  const reached = await seek('Levels[*].Reached', '50 * (Level - 1)^2', 'Levels[*].Exp');
  expect([reached.met, afters(reached)]).toEqual([true, ['50', '150', '250']]);
  expect((await seek('Levels[*].Share', '25%', 'Levels[*].Exp', { tolerance: '2%' })).met).toBe(true);
  // The totals nearest to 10, 20, 30 and 40 are 9, 21, 30 and 39.
  const near = await seek('Levels[*].Thirds', '10 * Level', 'Levels[*].Exp');
  expect([afters(near), reasons(near)[1]]).toEqual([['3', '4', '3', '3'], 'seekNoWholeNumber']);
});

test('Excel’s formulas are sought through, and nothing rests on a result that cannot be recalculated', async () => {
  const row = (id, power, at) => [
    id,
    power,
    { formula: `ROUND(B${at}*1.5,0)`, result: power * 1.5 },
    { formula: `_xll.STUDIO(B${at})`, result: 7 },
  ];
  const book = await workbookOf({
    Spells: [['id', 'Power', 'Hit', 'Rank'], row('fire', 10, 2), row('ice', 20, 3)],
  });
  const { api, seek, check } = await game({ 'Spells.xlsx': book });
  expect((await api.listInputs({ cells: 'Spells[ice].Hit' })).inputs[0].address).toBe('Spells[ice].Power');
  expect(afters(await seek('Spells[*].Hit', 60, 'Spells[*].Power'))).toEqual(['40', '40']);
  await expect(seek('Spells[ice].Rank', 9, 'Spells[ice].Hit')).rejects.toMatchObject(
    refusal('seekComputedInput'),
  );
  const stale = { problems: [{ place: 'Spells[ice].Rank' }] };
  await expect(seek('Spells[ice].Rank', 9, 'Spells[ice].Power')).rejects.toMatchObject(stale);
  const knobs = [{ address: 'Spells[ice].Power', min: 30, max: 31 }];
  await expect(api.sweep({ cells: 'Spells[ice].Rank', knobs })).rejects.toMatchObject(stale);

  await api.saveTarget({ target: { name: 'cell', cells: 'Spells[ice].Rank', goal: 7 } });
  await api.saveTarget({ target: { name: 'bound', cells: 'Spells[*].Hit', min: 'Rank' } });
  await api.saveTarget({ target: { name: 'formula', formula: 'sum(Spells.Rank)', min: 1 } });
  const state = { assignments: ['Spells[ice].Power=30'] };
  expect(await check(state)).toMatchObject([stale, stale, stale]);
  const tuning = { knobs, targets: [{ name: 'hit', cells: 'Spells[ice].Hit', goal: 45 }] };
  await expect(api.tune({ ...tuning, state, constraints: ['Spells["ice"].Rank > 0'] })).rejects.toMatchObject(
    stale,
  );
});

test('a whole named value stays whole, although other values in its column are not', async () => {
  const { api, seek } = await game({ 'Knobs.csv': 'name,value\nshots,3\nspread,0.25\n' }, [
    ['Weapons', 'Volley', 'Damage * Knobs["shots"].value'],
  ]);
  const { inputs } = await api.listInputs({ cells: 'Weapons[sword].Volley' });
  expect(inputs.map(({ label }) => label)).toEqual(['Weapons › sword › Damage', 'Knobs › shots']);
  const found = await seek('Weapons[sword].Volley', 51, 'Knobs[shots].value');
  expect([afters(found), found.mayTakeFractions]).toEqual([['4'], true]);
});

test('a goal with no tolerance is met to 12 digits, also from a value that nearly meets it', async () => {
  const { api, seek } = await game({ 'Towers.csv': 'id,Rate\ngun,2.5\nnear,2.252252\n' }, [
    ['Towers', 'Price', 'Rate * 44.4'],
    ['Towers', 'Area', 'Rate * Rate'],
  ]);
  const misses = async (column, goal, input) =>
    afters(await seek(`Towers[*].${column}`, goal, 'Towers[*].Rate')).map(
      (text) => Math.abs(text / input - 1) < 1e-11,
    );
  expect(await misses('Price', 100, 100 / 44.4)).toEqual([true, true]);
  expect(await misses('Area', 2, Math.SQRT2)).toEqual([true, true]);
  await api.editCells(await seek('Towers[*].Price', 100, 'Towers[*].Rate').then(({ edits }) => ({ edits })));
  expect((await seek('Towers[*].Price', 100, 'Towers[*].Rate')).changes).toEqual([]);
});

test('the nearest that whole numbers allow does not read as a miss', async () => {
  const { cli } = await game();
  const { stdout } = cli('seek', 'game.steelyard', 'Weapons[*].DPS=10.1', '--vary', 'Weapons[*].Damage');
  expect(stdout).toContain('as near its goal as whole numbers allow');
  expect(stdout).not.toContain('missed');
});

// Values that a record in code takes from spreads, constants and metatables.
import { describe, expect, test } from 'vitest';
import { duplicate, lines, records, rowId, runScript } from './code-edits';
import { open } from './unit-edits';

describe('inheritance', () => {
  const TEXT = lines(
    'const SPEED = 4;',
    'const BASE = { hp: 10, speed: SPEED, loot: { gold: 1, gems: 2 } };',
    'const FOES = {',
    '  orc: { ...BASE, hp: 30 },',
    '  bat: { hp: 1, ...BASE },',
    '  imp: { ...BASE, speed: SPEED, loot: { gold: 9 } },',
    '};',
  );
  const shown = (file) =>
    records(file).map((row) => [row.speed, row['loot.gold'], row['loot.gems'], row.hp].join());

  test('spreads and constants give what the language gives, and follow their parents', () => {
    const file = open('a.js', TEXT);
    expect(shown(file)).toEqual(['4,1,2,30', '4,1,2,10', '4,9,,10']);
    file.set('T2[SPEED].value=5', 'T2[BASE.loot.gems].value=3');
    expect(shown(file)).toEqual(['5,1,3,30', '5,1,3,10', '5,9,,10']);
    expect(file.text()).toBe(TEXT.replace('= 4', '= 5').replace('gems: 2', 'gems: 3'));
  });

  test('typing adds an override where it wins', () => {
    const text = open('a.js', TEXT).set('T[bat].hp=2', 'T[orc].loot.gold=7', 'T[imp].speed=6').text();
    expect(text).toContain('orc: { ...BASE, loot: { ...BASE.loot, gold: 7 }, hp: 30 }');
    expect(runScript(text, 'FOES')).toEqual({
      orc: { hp: 30, speed: 4, loot: { gold: 7, gems: 2 } },
      bat: { hp: 2, speed: 4, loot: { gold: 1, gems: 2 } },
      imp: { hp: 10, speed: 6, loot: { gold: 9 } },
    });
  });

  test('a copy has the values of its original', () => {
    const { orc, ...others } = runScript(duplicate(open('a.js', TEXT), 0).setAt(1, 0, 'ogre').text(), 'FOES');
    expect(others.ogre).toEqual(orc);
  });

  test('a list’s spread stays until one of its items changes', () => {
    const text = 'const A = [{ at: 1 }, { at: 2 }];\nconst B = [...A, { at: 3 }];';
    const edited = (row) => {
      const file = open('a.js', text);
      const [{ id: column }] = file.table('T2').columns;
      return file
        .change('editCells', { edits: [{ table: 2, row: rowId(file, row, 'T2'), column, text: '9' }] })
        .text();
    };
    expect(edited(2)).toContain('[...A, { at: 9 }]');
    expect(runScript(edited(1), 'B')).toEqual([{ at: 1 }, { at: 9 }, { at: 3 }]);
  });

  test('Lua inherits through __index', () => {
    const text = lines(
      'local base = { hp = 10, loot = { gold = 1.5, gems = 2 } }',
      'return { orc = setmetatable({ mp = 1 }, { __index = base }), bat = { hp = base.hp, mp = 2 } }',
    );
    const file = open('a.lua', text);
    expect(records(file).map(({ hp }) => hp)).toEqual(['10', '10']);
    expect(file.set('T[orc].loot.gold=3').text()).toContain(
      '{ loot = { gold = 3.0, gems = base.loot.gems }, mp = 1 }',
    );
  });

  test('what cannot be known is said, and survives a copy', () => {
    const text = 'import { BASE } from "./base";\nexport default [{ ...BASE, id: 1 }, { id: 2, hp: 5 }];';
    const file = open('a.ts', text);
    expect([file.remarks, file.rows()[0]]).toEqual([['partlyUnknown'], ['1', '']]);
    expect(duplicate(file, 0).text()).toContain('{ ...BASE, id: 1 }, { ...BASE, id: 3 }');
    const changed = open(
      'a.lua',
      'local HP = 1\nif hard then HP = 2 end\nreturn { { hp = HP }, { hp = 3 } }',
    );
    expect([changed.remarks[0], changed.rows()[0]]).toEqual(['changedByCode', ['HP']]);
  });
});

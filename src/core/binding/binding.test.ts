import { describe, expect, test } from 'vitest';
import { refusalOf, snapshotOf, tableOf } from '../../../tests/support/memory';
import { bindInputs } from './binding';
import { resolveParams } from './field-values';
import { compileParam } from './formula-params';

const number = { kind: 'number', label: 'Number' };
const modelOf = (inputs, params = {}) => ({ name: 'test', version: 1, label: 'Test', inputs, params });

describe('an input of settings', () => {
  const fields = { cap: { ...number, min: 1, aliases: ['MAX_COUNT'] }, gapSec: { ...number, default: 3 } };
  const model = modelOf({ rules: { label: 'Rules', settings: true, fields } });
  const bind = (rows, sources = {}) =>
    bindInputs(
      snapshotOf(tableOf('Rules', [['name', 'note', 'value'], ...rows])),
      model,
      { rules: { table: 'Rules', fields: sources } },
      {},
    );

  test('finds each field’s row by name or alias, and names the cells', () => {
    const { inputs, cells } = bind([
      ['OTHER', '', 'x'],
      ['GAP_SEC', '', 5],
      ['MAX_COUNT', '', 30],
    ]);
    expect(inputs.rules).toEqual([{ key: '', cap: 30, gapSec: 5 }]);
    expect(cells.map(({ address }) => address)).toEqual(['Rules[MAX_COUNT].value', 'Rules[GAP_SEC].value']);
  });

  test('falls back on a fixed value, a formula or the default, even with no rows', () => {
    const { inputs, assumed } = bind([], { cap: { constant: '4' } });
    expect(inputs.rules).toEqual([{ key: '', cap: 4, gapSec: 3 }]);
    expect(assumed).toHaveLength(1);
    expect(bind([], { cap: { formula: '2 * 4' } }).inputs.rules[0].cap).toBe(8);
  });

  test('refuses a bad value, a missing row and two rows for one field', () => {
    expect(refusalOf(() => bind([['cap', '', 0]]))).toMatchObject([
      { code: 'belowMin', place: 'Rules[cap].value' },
    ]);
    expect(refusalOf(() => bind([]))[0].code).toBe('unboundField');
    expect(
      refusalOf(() =>
        bind([
          ['cap', '', 1],
          ['MAX_COUNT', '', 2],
        ]),
      )[0].code,
    ).toBe('twoSettings');
  });
});

describe('fields that name a row or may be empty', () => {
  const model = modelOf({
    waves: {
      label: 'Waves',
      fields: {
        foe: { kind: 'text', label: 'Foe', rowOf: 'foes' },
        size: { ...number, default: 1, mayBeEmpty: true },
      },
    },
    foes: { label: 'Foes', fields: {} },
  });
  const binding = {
    waves: { table: 'Waves', fields: { foe: 'foe', size: 'size' } },
    foes: { table: 'Foes', fields: {} },
  };
  const bind = (rows, foes) => {
    const tables = [
      tableOf('Waves', [['foe', 'size'], ...rows], []),
      tableOf('Foes', [['id'], ...foes.map((id) => [id])], [0], 2),
    ];
    return bindInputs(snapshotOf(...tables), model, binding, {}).inputs;
  };

  test.each(['BAT', 'big, bad bat', '#1 bat', 'bat [elite]', '박쥐'])('%s becomes the row’s key', (name) => {
    const { waves, foes } = bind([[name, 2]], ['RAT', name]);
    expect(waves[0].foe).toBe(foes[1].key);
  });

  test('empty cells mean no row and the default', () => {
    expect(bind([['', '']], []).waves).toEqual([{ key: '#1', foe: '', size: 1 }]);
  });

  test('an unknown row is refused at its cell, with the nearest name', () => {
    expect(refusalOf(() => bind([['DRAGN', 1]], ['DRAGON']))).toMatchObject([
      { code: 'unknownRow', place: 'Waves[#1].foe', suggestion: 'DRAGON' },
    ]);
  });
});

describe('a formula parameter', () => {
  const rate = { kind: 'formula', label: 'Rate', variables: { a: 'A', b: 'B' }, default: 'a / b' };

  test('is a function of its variables, which refuses where it has no number', () => {
    const divide = compileParam('rule', rate, 'a / b');
    expect([divide({ a: 6, b: 3 }), divide({ a: 1, b: 4 })]).toEqual([2, 0.25]);
    expect(refusalOf(() => divide({ a: 1, b: 0 }))[0].code).toBe('formulaParamFails');
  });

  test.each(['a +', 'c', 'Rules[cap].value', ''])('"%s" is refused before the run', (text) => {
    expect(refusalOf(() => resolveParams(modelOf({}, { rate }), [{ rate: text }]))[0].place).toBe('@rate');
  });
});

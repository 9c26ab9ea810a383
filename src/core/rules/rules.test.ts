import { expect, test } from 'vitest';
import { changed } from '../../../tests/support/memory';
import { assigned, codeOf, projectOf, withColumn } from '../../../tests/support/sheets';
import { RULE_KINDS } from '../project/rule';
import { Checker } from './checker';

/** The findings of one kind that are not waived, as `key:code`. */
const found = (snapshot, kind) =>
  new Checker()
    .check(snapshot)
    .filter((group) => group.kind === kind && !group.waived)
    .flatMap(({ findings }) => findings.map(({ key, problem }) => `${key}:${problem.code}`))
    .join(' ');

/** `values` are the rows of f_V, each with its group after a slash. Their keys count from 1. */
function ruled(values, rule, type = 'decimal') {
  const rows = values.split(' ').map((value, at) => `${at + 1},${value.replace('_', '').replace('/', ',')}`);
  const project = projectOf({ T: ['id,V,G', ...rows].join('\n'), Other: 'id\n5\n6' });
  const typed = withColumn(project, 'T.V', { type });
  return changed(typed, 'saveRule', { rule: { name: 'R', table: 'T', value: 'V', ...rule } });
}

const other = { table: 'Other', value: 'id' };
const CASES = [
  ['range', { min: '1', max: '9' }, '0 1 9 10 _ TBD', '1:underRange 4:overRange'],
  ['range', { max: 'G', where: 'id > 1' }, '5/1 5/4 5/5', '2:overRange'],
  ['range', { max: '1 / G' }, '1/0 1/1', '1:ruleFails'],
  ['required', {}, '0 _ TBD', '2:isEmpty'],
  ['unique', {}, '1 1.0 2 _ _ TBD TBD', '1:notUnique 2:notUnique'],
  ['unique', { per: 'G' }, '1/a 1/b 1/a', '1:notUnique 3:notUnique'],
  ['allowed', { values: ['0.50', '2'] }, '0.5 2 3 _', '3:notAllowed'],
  ['allowed', { values: ['a', 'b'] }, 'a|b a|c', '2:notAllowed', 'list'],
  ['pattern', { pattern: 'a.#?*' }, 'a.1b a.1 ax1b a.2몬스터', '2:notMatching 3:notMatching', 'text'],
  ['pattern', { pattern: '/^[a-c]+$/' }, 'abc abd', '2:notMatching', 'text'],
  ['sum', { amount: '10000', per: 'G' }, '5514/a 7000/b 2944/a 3000/b 888/a 1/c TBD/c', '1:wrongGroupSum'],
  ['sum', { amount: '100%' }, '0.1 0.2 0.7', ''],
  ['rising', {}, '1 2 2 TBD 1', '5:notRising'],
  ['rising', { strict: true, per: 'G' }, '5/a 1/b 5/a 2/b', '3:notRising'],
  ['falling', {}, '3 3 4', '3:notFalling'],
  ['gaps', {}, '2 1 5 3', '3:gap'],
  ['gaps', { amount: '0.1' }, '0.1 0.2 0.3 0.5', '4:gap'],
  ['jump', { amount: '2' }, '0 10 20 41 20', '4:jump 5:jump'],
  // The median is 11.5 and the median distance from it 0.5, so the bound is 3.5 × 1.4826 × 0.5 = 2.6 away.
  ['outlier', {}, '10 11 12 11 14 15 12 11', '6:outlier'],
  ['outlier', {}, '1 1 1 900', ''],
  ['overused', { amount: '2' }, '7 7 8 8 7', '1:overused 2:overused 5:overused'],
  ['disjoint', { other }, '4 5 _', '2:shared'],
  ['consumed', { other, values: ['4'] }, '4 5 7', '3:notConsumed'],
  ['formula', { value: 'V <= G' }, '1/2 3/2 TBD/2 _/2', '2:doesNotHold'],
];

test.each(CASES)('%s %j on %s finds %s', (kind, operands, values, wanted, type?) => {
  expect(found(ruled(values, { kind, ...operands }, type), kind)).toBe(wanted);
});

test('every kind has a case above', () => {
  expect(new Set(CASES.map(([kind]) => kind))).toEqual(new Set(RULE_KINDS));
});

test('a rule that cannot work is refused, and one that breaks later is a finding', () => {
  expect(codeOf(() => ruled('1', { kind: 'range' }))).toBe('ruleIncomplete');
  expect(codeOf(() => ruled('1', { kind: 'pattern', pattern: '/(/' }))).toBe('badPattern');
  const broken = changed(ruled('1', { kind: 'required' }), 'deleteColumns', { table: 1, columns: [1] });
  expect(found(broken, 'required')).toBe('null:formulaUnknownName');
});

const faulty = [
  ['Units.n_Item', { references: 'Items' }],
  ['Units.n_Level', { type: 'decimal' }],
  ['Units.Rate', { formula: '1 / n_HP' }],
].reduce(
  (snapshot, [place, edit]) => withColumn(snapshot, place, edit),
  projectOf({
    Units: 'n_Id,n_HP,n_Item,n_Level\n1,0,7,1.5\n2,TBD(kim),9,TBD\n3,TBD(kim),0,null\n4,many,-1,1',
    Items: 'id\n7\n8\n8',
  }),
);

test.each([
  ['type', '1:notOfPrefix 3:notOfType 4:notOfType'],
  ['duplicate-key', '8:duplicateKey 8:duplicateKey'],
  ['reference', '2:danglingReference'],
  ['formula-error', '1:resultDivision 4:resultValue'],
  ['description-row', 'null:noDescriptionRow'],
])('the built-in check %s finds %s', (kind, wanted) => expect(found(faulty, kind)).toBe(wanted));

test('null is no error where no prefix says how the game reads the column', () => {
  expect(found(ruled('1 null nil', { kind: 'unique' }), 'type')).toBe('3:notOfType');
});

test('TBDs are counted by owner where they were typed, even past the limit of the list', () => {
  const groups = new Checker().check(faulty, 1).filter(({ kind }) => kind === 'tbd');
  expect(groups.map(({ owner, count, findings }) => [owner, count, findings.length])).toEqual([
    ['', 1, 1],
    ['kim', 2, 1],
  ]);
});

test('a waiver lapses with its value, unless it is for the column, and goes with what it names', () => {
  const project = ruled('10 20', { kind: 'range', max: '9' });
  const waiver = { rule: 1, table: 1, column: 1, reason: 'A boss' };
  const one = changed(project, 'waive', { ...waiver, row: 1 });
  expect(found(one, 'range')).toBe('2:overRange');
  expect(found(assigned(one, 'T[1].G=x'), 'range')).toBe('2:overRange');
  expect(found(assigned(one, 'T[1].V=11'), 'range')).toBe('1:overRange 2:overRange');
  expect(found(assigned(changed(project, 'waive', waiver), 'T[1].V=11'), 'range')).toBe('');
  for (const [name, input] of [
    ['unwaive', { id: 1 }],
    ['deleteRule', { id: 1 }],
    ['deleteRows', { table: 1, rows: [1] }],
    ['deleteColumns', { table: 1, columns: [1] }],
    ['deleteTable', { table: 1 }],
  ])
    expect(changed(one, name, input).all('waivers')).toEqual([]);
});

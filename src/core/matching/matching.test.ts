import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../tests/support/memory';
import { models } from '../../models';
import { queries } from '../queries';

const unit = (name, columns, id = 1, rows = [columns.map(() => 1)]) =>
  tableOf(name, [['id', ...columns], ...rows.map((row, at) => [`r${at + 1}`, ...row])], [0], id);
const ask = (query, tables, draft = {}) =>
  queries[query].answer(
    snapshotOf(...tables),
    { model: 'battle', binding: {}, params: {}, ...draft },
    { models },
  );
const propose = (...args) => ask('proposeBinding', ...args);
const heroOf = (columns, rows) => propose([unit('Heroes', columns, 1, rows)]).binding.hero.fields;

describe('columns', () => {
  test.each([
    ['HP', 'ATK_min', 'ATK_max', 'CD', 'Crit', 'Armor'],
    ['MaxHealth', 'Min Damage', 'DamageMax', 'AttackInterval', 'CriticalRate', 'Defense'],
    ['n_HitPoints', 'n_MinAtk', 'n_MaxAtk', 'f_CoolTime', 'f_CriChance', 'n_Def'],
    ['hero_base_hp', 'dmg_low', 'dmg_high', 'cooldown (sec)', 'critical hit chance', 'armour'],
    ['MAXHP', 'attackmin', 'maxattack', 'attack_delay', 'critprob', 'DEF'],
    ['체력', '최소공격력', '최대 공격력', '쿨타임', '치명타확률', '방어력'],
    ['최대 HP', '공격력_최소', '공격력(최대)', '공격 간격', '크리율', '기본 방어'],
    ['最大HP', '最小攻撃力', '最大攻撃力', '攻撃間隔', '会心率', '防御力'],
    ['最大生命', '攻击下限', '攻击上限', '冷却时间', '暴击率', '护甲'],
    ['v2_hp', 'v2_min_atk', 'v2_max_atk', 'v2_cd', 'v2_crit', 'v2_def'],
  ])('%s, %s, %s, %s, %s, %s', (hp, attackMin, attackMax, cooldown, critChance, defence) => {
    const wanted = { hp, attackMin, attackMax, cooldown, critChance, defence };
    expect(heroOf(Object.values(wanted).reverse())).toEqual(wanted);
  });

  test('a name with a further meaning is not taken', () => {
    const others = [
      'HpRegen',
      'HpRate',
      'MaxHpBonus',
      'AttackRange',
      'MoveSpeed',
      'AtkRate',
      'SkillCooldown',
      'Pencil',
      '체력회복',
    ];
    expect(heroOf([...others, 'MaxHp', 'Atk'])).toEqual({ hp: 'MaxHp', attackMin: 'Atk' });
  });

  test('a description counts where the name says nothing', () => {
    const table = unit('Heroes', ['c1', 'c2']);
    [table.columns[1].description, table.columns[2].description] = ['공격력 (정수)', '최대 체력'];
    expect(propose([table]).binding.hero.fields).toEqual({ hp: 'c2', attackMin: 'c1' });
  });

  test('attacks in a second become a cooldown', () => {
    expect(heroOf(['HP', 'ATK', 'Attack Speed']).cooldown).toEqual({ formula: '1 / [Attack Speed]' });
    expect(heroOf(['HP', 'ATK', '공속', 'Cooldown']).cooldown).toBe('Cooldown');
  });

  test('two that fit alike are left to a person, and one alone is taken', () => {
    const { binding, doubts } = propose([unit('Heroes', ['HP', 'PhysicalAttack', 'MagicAttack'])]);
    expect(binding.hero.fields).toEqual({ hp: 'HP' });
    expect(doubts[0].problem).toMatchObject({
      code: 'whichColumn',
      place: 'hero.attackMin',
      details: { names: 'PhysicalAttack, MagicAttack' },
    });
    expect(heroOf(['HP', 'PhysicalAttack']).attackMin).toBe('PhysicalAttack');
  });
});

describe('tables', () => {
  const sidesOf = (...names) => {
    const { binding } = propose(names.map((name, at) => unit(name, ['HP', 'ATK'], at + 1)));
    return [binding.hero?.table, binding.monster?.table];
  };

  test.each([
    ['영웅', '몬스터'],
    ['PlayerStats', 'EnemyData'],
    ['キャラクター', '敵'],
    ['角色表', '怪物表'],
    ['mygame_characters', 'Stage1Mobs'],
    ['Knights', 'Foes'],
  ])('%s against %s', (heroes, monsters) => expect(sidesOf(monsters, heroes)).toEqual([heroes, monsters]));

  test('one table serves both sides, with a row for each', () => {
    const { binding, params } = propose([
      unit('creatures', ['HP', 'ATK'], 1, [
        [1, 1],
        [2, 2],
      ]),
    ]);
    expect([binding.hero.table, binding.monster.table, params]).toEqual([
      'creatures',
      'creatures',
      { monsters: 'r2' },
    ]);
  });

  test('monsters are not taken for heroes, nor one of two nameless tables for either', () => {
    expect(sidesOf('Monsters')).toEqual([undefined, 'Monsters']);
    expect(sidesOf('Red', 'Blue')).toEqual([undefined, undefined]);
  });
});

describe('units', () => {
  const heroes = (column, ...values) => [
    unit(
      'Heroes',
      ['HP', 'ATK', column],
      1,
      values.map((value) => [1, 1, value]),
    ),
  ];

  const reviewed = (tables) => ask('reviewBinding', tables, propose(tables));

  test.each([
    ['Crit', [25, 0, 5], 'percent'],
    ['Crit', ['25%', '5%'], undefined],
    ['Crit', [0.25, 1], 'fraction'],
    ['Crit', [0.25, 0.1, 25], 'fraction'],
    ['Crit (%)', [0.5, 12], 'percent'],
    ['치명타 확률(만분율)', [50], 'per10000'],
    ['CooldownMs', [1500], 'ms'],
    ['CooldownSec', [1500], 'seconds'],
  ])('%s of %j is in %s', (column, values, unit) => {
    const { questions, units } = reviewed(heroes(column, ...values));
    expect([questions, units[0]?.unit]).toEqual([[], unit]);
  });

  test.each([
    ['Cooldown', [1500], ['ms', 'frames60', 'frames30', 'seconds']],
    ['CooldownFrames', [20], ['frames60', 'frames30']],
    ['Cooldown (min)', [2], ['minutes', 'seconds']],
    ['CritDamage', [150], ['percent', 'per1000', 'per10000', 'times']],
    ['CritRate', [500], ['per1000', 'per10000']],
    ['CritRate', [0.1, 0.2, 0.5, 35, 80], ['percent', 'per1000', 'per10000']],
    ['CritPct', [0.25], ['percent', 'fraction']],
  ])('%s of %j is asked about', (column, values, units) => {
    const [{ problem, answers }] = reviewed(heroes(column, ...values)).questions;
    expect(problem).toMatchObject({ code: 'whichUnit', place: `Heroes.${column}` });
    expect(answers.flatMap((answer) => Object.values(answer.units))).toEqual(units);
  });

  test.each([
    ['words', 'fast'],
    ['an object', '{"base":1}'],
    ['a percentage', '50%'],
  ])('%s for a time is not proposed, and not passed over', (_, value) => {
    const { binding, doubts } = propose(heroes('Cooldown', value));
    expect([binding.hero.fields.cooldown, doubts[0].problem.code]).toEqual([undefined, 'columnMisfits']);
  });

  test('a name with more in brackets is asked about', () => {
    const [{ answers }] = propose(heroes('Cooldown (turns)', 2)).doubts;
    expect(answers[0].fields).toEqual({ cooldown: 'Cooldown (turns)' });
  });

  test('seconds are not proposed for a multiplier', () => {
    const fieldsOf = (column) =>
      propose([unit('Phases', ['start', column])], { model: 'waves' }).binding.phases.fields;
    expect(fieldsOf('SpawnInterval').spawnIntervalMult).toBeUndefined();
    expect(fieldsOf('SpawnIntervalMult').spawnIntervalMult).toBe('SpawnIntervalMult');
  });

  test('a column in a formula counts as used', () => {
    const tables = [unit('Heroes', ['HP', 'ATK', 'AttackSpeed', 'Mana'])];
    expect(ask('reviewBinding', tables, propose(tables)).unused.hero).toEqual(['Mana']);
  });
});

describe('chances of 1 or less', () => {
  const confirmations = (model, rows) => {
    const tables = [tableOf(model === 'loot' ? 'Drops' : 'Heroes', rows, [], 1)];
    const review = ask('reviewBinding', tables, { model, ...propose(tables, { model }) });
    expect(review.questions).toEqual([]);
    return review.confirmations.map(({ isSlight }) => (isSlight ? 'in the app' : 'everywhere'));
  };
  const drops = (column, ...pools) => [
    ['Pool', 'Item', column],
    ...pools.flatMap((chances, pool) => chances.map((chance, at) => [`p${pool}`, `i${at}`, chance])),
  ];

  test.each([
    ['Chance', [[0.2, 0.4, 1]], ['everywhere']],
    [
      'Chance',
      [
        [0.2, 0.8],
        [0.2, 0.4],
      ],
      ['everywhere'],
    ],
    ['Chance', [[0.2, 0.8], [0.333, 0.333, 0.333], [1]], []],
    ['Chance', [Array(200).fill(0.5)], []],
    ['Chance', [['0.2%', '1%']], []],
    ['Chance', [[0.5, 20, 60]], []],
    ['Chance (fraction)', [[0.2, 0.4]], []],
    ['Chance', [[1, 1]], ['in the app']],
    ['chance', [[0.2, 0.4, 1]], ['in the app']],
  ])('%s of drops (%#)', (column, pools, wanted) =>
    expect(confirmations('loot', drops(column, ...pools))).toEqual(wanted),
  );

  test('a critical chance is confirmed in the app only, for each side', () => {
    expect(
      confirmations('battle', [
        ['HP', 'ATK', 'Crit'],
        [1, 1, 0.25],
      ]),
    ).toEqual(['in the app', 'in the app']);
  });
});

describe('fields that are left unbound', () => {
  const asked = (columns, row, bound = {}) => {
    const hero = { table: 'Heroes', ...bound, fields: { hp: 'HP', attackMin: 'ATK', ...bound.fields } };
    const tables = [unit('Heroes', ['HP', 'ATK', ...columns], 1, [[1, 1, ...row]])];
    if (String(row[0]).startsWith('{')) tables[0].columns[3].type = 'nested';
    return ask('reviewBinding', tables, { binding: { hero } }).questions.map(({ problem, answers }) => [
      problem.code,
      ...answers.map(({ fields, keepsDefault }) => fields?.cooldown ?? keepsDefault),
    ]);
  };
  const KEPT = { cooldown: true };

  test.each([
    ['Cooldown', 2, ['columnUnused', 'Cooldown', KEPT]],
    ['Cooldown', 'fast', ['columnMisfits', KEPT]],
    ['stats', '{"cooldown":2}', ['columnUnused', { formula: 'stats.cooldown' }, KEPT]],
    ['stats', '{"attack speed":2}', ['columnUnused', { formula: '1 / stats.[attack speed]' }, KEPT]],
    ['skill', '{"cooldown":2}', ['whichColumn', { formula: 'skill.cooldown' }, KEPT]],
  ])('%s of %s is asked about until the default is kept', (column, value, wanted) => {
    expect(asked([column], [value])).toEqual([wanted]);
    expect(asked([column], [value], { keepsDefault: KEPT })).toEqual([]);
  });

  test('a maximum is asked about only where its minimum comes from the table', () => {
    expect(asked(['MaxAttack'], [2])).toMatchObject([['columnUnused', undefined, { attackMax: true }]]);
    expect(asked(['MaxAttack'], [2], { fields: { attackMin: { constant: '5' } } })).toEqual([]);
  });

  test('a column that a formula reads is in use', () => {
    expect(asked(['Armor'], [2], { fields: { hp: { formula: 'HP + Armor' } } })).toEqual([]);
  });
});

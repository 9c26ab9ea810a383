import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { battle } from '.';

const keys = (rows) => rows.map((_, at) => at + 1).join();
const fight = (hero, monster, params = {}, trials = 1) =>
  playTables(battle, { hero, monster }, { hero: keys(hero), monsters: keys(monster), ...params }, trials);
const outcome = (...args) => ['clearSeconds', 'hpLeft'].map(fight(...args).mean);
const HARMLESS = { hp: 100, attackMin: 0 };

describe('parties', () => {
  const party = [
    { hp: 10, attackMin: 3 },
    { hp: 8, attackMin: 2 },
  ];
  const ogre = [{ hp: 20, attackMin: 5 }];

  // The first falls at 2 s, with 10 HP of the ogre left. The second lands two more blows, and falls at 4 s.
  test('lose when their last hero falls', () => {
    const { mean, matrices } = fight(party, ogre);
    expect(mean('win')).toBe(0);
    expect(matrices[1].cells.map(({ value }) => value)).toEqual([1, 0, 1, 0]);
  });

  // The second falls at 2 s. The first needs four more blows, and would fall at 4 s unless it has 16 HP.
  test('are attacked in the order that is set', () => {
    expect(outcome([{ hp: 16, attackMin: 3 }, party[1]], ogre, { monsterTargeting: 'weakest' })).toEqual([
      6, 1,
    ]);
  });

  // Two blows land before the third second. Both on one hero of 2 HP kill it, which happens half the time.
  test('take blows at random', () => {
    const { matrices, metrics } = fight(
      [
        { hp: 2, attackMin: 1 },
        { hp: 2, attackMin: 1 },
      ],
      [{ hp: 5, attackMin: 1 }],
      { monsterTargeting: 'spread' },
      20_000,
    );
    expect(metrics.win.mean.value).toBe(1);
    expect(agrees({ mean: matrices[1].cells[0] }, 0.25)).toBe(true);
  });

  test('are refused where there are cards', () => {
    expect(refusalOf(() => fight(party, ogre, { play: 'node' }))[0].place).toBe('@hero');
  });
});

describe.each(['fight', 'node'])('formulas in a %s', (play) => {
  test('armour halves damage at 100, unless the formula is replaced', () => {
    const sides = [[{ hp: 100, attackMin: 20, defence: 300 }], [{ hp: 50, attackMin: 8, defence: 100 }]];
    expect(outcome(...sides, { play })).toEqual([5, 92]);
    expect(outcome(...sides, { play, damage: 'max(1, atk - def / 20)' })).toEqual([4, 97]);
  });

  // 20 is 10 after armour and 7.5 after reduction, so 30 HP take four blows. The monster lands three of 8 × 0.5.
  test('damage reduction takes its share off what armour leaves', () => {
    const hero = [{ hp: 100, attackMin: 20, damageReduction: 0.5 }];
    const monster = [{ hp: 30, attackMin: 8, defence: 100, damageReduction: '25%' }];
    expect(outcome(hero, monster, { play })).toEqual([4, 88]);
  });

  test('a blow never heals', () => {
    expect(
      outcome([{ hp: 10, attackMin: 50, defence: 9 }], [{ hp: 100, attackMin: 1 }], {
        play,
        damage: 'atk - def',
      }),
    ).toEqual([2, 10]);
  });

  test('the chance to hit gives a geometric wait', () => {
    const { metrics } = fight(
      [{ hp: 1, attackMin: 100, accuracy: 30 }],
      [{ ...HARMLESS, accuracy: 1, evasionRating: 90 }],
      { play, hitChance: 'acc / (acc + eva)' },
      20_000,
    );
    expect(agrees(metrics.clearSeconds, 4)).toBe(true);
  });

  test('monsters dodge and land critical hits', () => {
    const { metrics } = fight(
      [{ hp: 1000, attackMin: 100 }],
      [{ hp: 100, attackMin: 2, dodgeMelee: 0.5, critChance: 0.5, critMultiplier: 3 }],
      { play },
      20_000,
    );
    expect([agrees(metrics.clearSeconds, 2), agrees(metrics.hpLeft, 996)]).toEqual([true, true]);
  });

  test('stats grow with the level', () => {
    const hero = [{ hp: 10, attackMin: 10, hpPerLevel: 5, attackPerLevel: 5, level: 3 }];
    expect(outcome(hero, [HARMLESS], { play })).toEqual([5, 20]);
    expect(outcome(hero, [HARMLESS], { play, partyLevel: 2, statAtLevel: 'base * level ^ 2' })).toEqual([
      3, 40,
    ]);
  });
});

test('a stat that no formula reads is warned of', () => {
  const { player } = fight([{ hp: 1, attackMin: 1, accuracy: 5 }], [HARMLESS]);
  expect(player.warnings).toMatchObject([{ place: '@hitChance' }]);
});

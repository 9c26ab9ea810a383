import { describe, expect, test } from 'vitest';
import { agrees, playTables } from '../../../tests/support/bound-model';
import { refusalOf } from '../../../tests/support/memory';
import { battle } from '.';

const keys = (rows) => rows.map((_, at) => at + 1).join();
const fight = (hero, monster, params = {}, tables = {}, trials = 1) =>
  playTables(battle, { hero: [hero], monster: [monster], ...tables }, params, trials);
const placeOf = (play) => refusalOf(play)[0].place;
const cardsOf = (...cards) => ({
  grade: [{ weight: 1 }],
  card: cards.map((card) => ({ grade: 1, ...card })),
});
const withCards = (hero, monster, cards, params = {}) =>
  fight(hero, monster, { play: 'node', deck: keys(cards), ...params }, cardsOf(...cards));
const HERO = { hp: 100, attackMin: 10 };
const DUMMY = { hp: 100, attackMin: 0 };

describe.each(['fight', 'node'])('time in a %s', (play) => {
  // A formula hands a sixth on with 15 digits, a little too large. A third is a little too small.
  test.each([
    [6, 1 / 6],
    [6, 0.166666666666667],
    [3, 0.333333333333333],
    [7, 1 / 7],
  ])('%d attacks a second at a cooldown of %d tie with the tenth bite at 10 s', (speed, cooldown) => {
    const sides = [
      { hp: 30, attackMin: 1, cooldown },
      { hp: 10 * speed, attackMin: 3 },
    ] as const;
    expect(['win', 'clearSeconds', 'hpLeft'].map(fight(...sides, { play }).mean)).toEqual([1, 10, 3]);
    expect(fight(...sides, { play, ties: 'monsters' }).mean('win')).toBe(0);
    expect(fight(...sides, { play, timeLimit: 10 }).mean('win')).toBe(1);
  });

  test('a thousand attacks at 0.0014 s take 1.4 s', () => {
    const hero = { hp: 1, attackMin: 1, cooldown: 0.0014 };
    expect(fight(hero, { ...DUMMY, hp: 1000 }, { play }).mean('clearSeconds')).toBe(1.4);
  });

  test('a tie still holds after a day of attacks, and a millisecond still parts two blows', () => {
    const hero = { hp: 1, attackMin: 1, cooldown: 1 / 6 };
    const winAgainst = (cooldown) =>
      fight(hero, { hp: 6 * 86_400, attackMin: 1, cooldown }, { play, timeLimit: 86_400 }).mean('win');
    expect([86_400, 86_399.999].map(winAgainst)).toEqual([1, 0]);
  });

  // Thirty bites land before the kill. The first and every third after it are halved: 20 + 10 × 0.5.
  test('a guard is ready again at the instant that its cooldown ends', () => {
    const monster = { hp: 10, attackMin: 1, cooldown: 1 / 3 };
    const params = { play, guard: 1, guardCooldown: 1, ties: 'monsters' };
    expect(fight({ ...HERO, cooldown: 10 }, monster, params).mean('hpLeft')).toBe(75);
  });

  test('a random first hit comes after half a cooldown on average, however short that is', () => {
    const hero = { ...HERO, cooldown: 0.0014 };
    const { metrics } = fight(hero, { ...DUMMY, hp: 1 }, { play, firstHit: 'random' }, {}, 2000);
    expect(agrees(metrics.clearSeconds, 0.0007)).toBe(true);
  });

  test('a fight of more than ten million attacks is refused by the shortest cooldown', () => {
    const [problem] = refusalOf(() =>
      fight({ ...HERO, cooldown: 0.001 }, { ...DUMMY, hp: 1e15 }, { play, timeLimit: 86_400 }),
    );
    expect(problem.place).toBe('hero[1].cooldown');
    expect(problem.details.message.en).toContain('1,000,000,000,000,000 HP');
  });

  test('the last point of 10,000,000,000,001 HP takes a blow of its own', () => {
    const hero = { ...HERO, attackMin: 1e13 };
    expect(fight(hero, { ...DUMMY, hp: 1e13 + 1 }, { play }).mean('clearSeconds')).toBe(2);
  });
});

test('the paper estimate heeds ties and the time limit', () => {
  const onPaper = (params) =>
    fight({ hp: 30, attackMin: 6 }, { hp: 60, attackMin: 3 }, params).player.simulation.estimate.figures.win;
  expect([{}, { ties: 'monsters' }, { timeLimit: 9 }].map(onPaper)).toEqual([1, 0, 0]);
});

describe('armour', () => {
  test.each([-100, -150, -1e15])('a defence of %d is refused by its cell', (defence) => {
    expect(placeOf(() => fight(HERO, { ...DUMMY, defence }))).toBe('monster[1].defence');
    expect(placeOf(() => fight({ ...HERO, defence }, HERO))).toBe('hero[1].defence');
  });

  test('a negative defence is played wherever the formula has a meaning for it', () => {
    expect(fight(HERO, { ...DUMMY, defence: -50 }).mean('clearSeconds')).toBe(5);
    expect(fight(HERO, { ...DUMMY, defence: -150 }, { damage: 'atk - def' }).mean('clearSeconds')).toBe(1);
  });

  test('the turning point is that of the scenario’s own formula, at the fighter’s level', () => {
    const damage = 'max(1, atk * 50 / (50 + def - pen))';
    expect(placeOf(() => fight(HERO, { ...DUMMY, defence: -60 }, { damage }))).toBe('monster[1].defence');
    expect(placeOf(() => fight({ ...HERO, penetration: 60 }, DUMMY, { damage }))).toBe('hero[1].penetration');
    const sinking = { ...DUMMY, defence: 0, defencePerLevel: -50 };
    expect(placeOf(() => fight(HERO, sinking, { monsterLevel: 4 }))).toBe('monster[1].defence');
  });
});

describe('cards', () => {
  const stat = (name, value, more = {}) => ({ action: 'stat', stat: name, value, ...more });

  // 600 attacks at 0.012 / 3 s.
  test('speed shortens a cooldown exactly, also below a hundredth of a second', () => {
    const hero = { hp: 1, attackMin: 1, cooldown: 0.012 };
    expect(withCards(hero, { ...DUMMY, hp: 600 }, [stat('speed', 2)]).mean('clearSeconds')).toBe(2.4);
  });

  test('a timer of a sixth of a second goes off for the sixtieth time at 10 s', () => {
    const timer = { trigger: 'timer', every: 1 / 6, action: 'damage', value: 1 };
    const hero = { hp: 30, attackMin: 1, cooldown: 100 };
    expect(withCards(hero, { hp: 60, attackMin: 3 }, [timer]).mean('clearSeconds')).toBe(10);
  });

  // In binary, 55% of 100 is a little more than 55.
  test('55 HP of 100 are not below 55%', () => {
    const rescue = { trigger: 'beingHit', condition: 'hpBelow', threshold: 0.55, action: 'heal', value: 1 };
    expect(withCards(HERO, { hp: 20, attackMin: 45 }, [rescue]).mean('hpLeft')).toBe(55);
  });

  test('a share that was typed in per cent is refused by its cell', () => {
    const low = stat('attackRatio', 1, { condition: 'hpBelow', threshold: 30 });
    expect(placeOf(() => withCards(HERO, DUMMY, [low]))).toBe('card[1].threshold');
    expect(placeOf(() => withCards(HERO, DUMMY, [stat('critChance', 5)]))).toBe('card[1].value');
    const seal = [{ stat: 'defence', value: 10 }];
    expect(placeOf(() => fight(HERO, DUMMY, { play: 'node' }, { seal }))).toBe('seal[1].value');
  });

  test('a card that is not simulated is worth nothing on paper', () => {
    const cards = [{ trigger: 'timer', action: 'unknown', value: 1 }];
    const { mean } = withCards(HERO, DUMMY, cards, { synergy: 'linear' });
    expect(['clearSeconds', 'hpLeft'].map(mean)).toEqual([10, 100]);
  });

  test('effects that set one another off without end are refused', () => {
    const volley = { trigger: 'hit', action: 'missile', value: 0, count: 100 };
    expect(placeOf(() => withCards(HERO, DUMMY, [volley], { depth: 5 }))).toBe('@depth');
  });
});

test('HP and a shield that add up past the largest number are refused by the larger', () => {
  expect(placeOf(() => fight({ ...HERO, hp: 1e308, shield: 1.5e308 }, DUMMY))).toBe('hero[1].shield');
});

describe('growth', () => {
  const grown = (monster, tables, params = {}) =>
    fight(HERO, monster, { play: 'growth', loadout: '1', ...params }, tables);
  const SEALED = { loadout: [{ seals: '1' }], seal: [{ stat: 'attackRatio', value: 0.5 }] };

  test('a gain is over the bare hero’s DPS against the same armour', () => {
    const { mean } = grown({ ...DUMMY, defence: 100, damageReduction: 0.2 }, SEALED);
    expect(mean('gain.equipment')).toBeCloseTo(0, 9);
    expect(mean('gain.seals')).toBeCloseTo(0.5, 9);
  });

  test('a kill that is cut off by the time limit has no time', () => {
    const { mean } = grown({ ...DUMMY, hp: 1e15 }, SEALED);
    expect(['cards.0.killSeconds', 'timeout'].map(mean)).toEqual([null, 1]);
  });

  // A hundredth of the attack is always left, so 100 HP take 1,000 blows. (1 − 2) × (1 − 2) would make it 10.
  test('two losses of more than everything do not multiply to no loss', () => {
    const curse = [{ stat: 'attackRatio', value: -2 }];
    const tables = { loadout: [{ seals: '1', equipment: '1' }], seal: curse, equipment: curse };
    const params = { play: 'node', loadout: '1', stacking: 'multiply' };
    expect(fight(HERO, DUMMY, params, tables).mean('clearSeconds')).toBe(1000);
  });

  test('equipment of no set earns no set bonus', () => {
    const tables = {
      loadout: [{ equipment: '1' }],
      equipment: [{ stat: 'hp', value: 1 }],
      setBonus: [{ set: '', pieces: 1, stat: 'attackRatio', value: 1 }],
    };
    expect(grown(DUMMY, tables).mean('gain.sets')).toBe(0);
  });
});

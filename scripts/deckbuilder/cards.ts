import { dice, given, mixed, numbers, round, rowsOf, type Row } from './rows.ts';

/** Chosen so that 19 random G1 cards add the +399% DPS that the game's team measured. */
const OFFENCE = 0.958;
const GRADE_FACTORS = [1, 1.35, 1.8, 2.4, 3.2];
const OFFENSIVE = [
  'Damage',
  'Chain',
  'Missile',
  'AttackRatio',
  'Speed',
  'CritChance',
  'CritDamage',
  'EffectPower',
];

/** A name, a trigger, an action or a stat, and the value at G1. */
type Template = [string, string, string, number, Row?];

const ACTIONS = ['Damage', 'Chain', 'Stun', 'Missile', 'Shield', 'Heal', 'Gold', 'Exp'];
const when = (e_Condition: string, f_Threshold = 0) => ({ e_Condition, f_Threshold });

/** With the number of cards in each grade. */
const ARCHETYPES: [id: string, name: string, counts: number[], templates: Template[]][] = [
  [
    'Holy',
    'Holy bombardment',
    [11, 7, 5, 3, 2],
    [
      ['Judgement', 'Timer', 'Damage', 0.2, { f_Interval: 6, n_Count: 3 }],
      ['Purity', 'Always', 'AttackRatio', 0.2, when('HpAbove', 0.7)],
      ['Daybreak', 'Timer', 'Damage', 0.4, { f_Interval: 4 }],
      ['Grace', 'Hit', 'Heal', 0.004],
    ],
  ],
  [
    'Shield',
    'Shield survival',
    [22, 9, 5, 3, 2],
    [
      ['Bulwark', 'FightStart', 'Shield', 0.06],
      ['Shield bash', 'Always', 'AttackRatio', 0.25, when('Shielded')],
      ['Splinters', 'ShieldBreak', 'Damage', 0.6, { n_Count: 2 }],
      ['Mending ward', 'BeingHit', 'Shield', 0.02, { f_Chance: 0.25 }],
      ['Iron skin', 'Always', 'Defence', 0.04],
    ],
  ],
  [
    'KillChain',
    'Kill chain',
    [7, 7, 7, 7, 7],
    [
      ['Reaping', 'Kill', 'Damage', 0.65],
      ['Bloodlust', 'Kill', 'AttackRatio', 0.15, { n_Count: 4 }],
      ['Corpse burst', 'Kill', 'Chain', 0.35, { n_Count: 2 }],
      ['Rampage', 'Kill', 'Speed', 0.12, { n_Count: 4 }],
      ['Execution', 'Hit', 'Damage', 0.45, when('EnemyBelow', 0.5)],
      ['Feast', 'Kill', 'Heal', 0.015],
    ],
  ],
  [
    'Critical',
    'Critical hits',
    [6, 6, 5, 11, 8],
    [
      ['Keen eye', 'Always', 'CritChance', 0.14],
      ['Deep cut', 'Always', 'CritDamage', 0.6],
      ['Follow-through', 'Critical', 'Damage', 0.9],
      ['Weak spot', 'Always', 'CritChance', 0.22, when('HpAbove', 0.5)],
      ['Adrenaline', 'Critical', 'Speed', 0.2, { n_Count: 3 }],
    ],
  ],
  [
    'Dodge',
    'Ranged dodge',
    [10, 8, 5, 3, 1],
    [
      ['Arrow dance', 'Always', 'DodgeRanged', 0.1],
      ['Riposte', 'Dodge', 'Damage', 1],
      ['Sidestep', 'Always', 'DodgeMelee', 0.06],
      ['Archer hunter', 'Always', 'AttackRatio', 0.35, when('EnemyRanged')],
      ['Tailwind', 'Dodge', 'Speed', 0.2, { n_Count: 3 }],
    ],
  ],
  [
    'Potion',
    'Potions',
    [8, 6, 4, 3, 7],
    [
      ['Fire tonic', 'Potion', 'AttackRatio', 0.7, { n_Count: 2 }],
      ['Herbalist', 'Always', 'Healing', 0.12],
      ['Acid flask', 'Potion', 'Damage', 1.2, { n_Count: 3 }],
      ['Stone draught', 'Potion', 'Shield', 0.15],
      ['Last stand', 'Always', 'AttackRatio', 0.35, when('HpBelow', 0.5)],
    ],
  ],
  [
    'Burst',
    'Opening burst',
    [11, 9, 6, 4, 1],
    [
      ['Ambush', 'FirstHit', 'Damage', 1],
      ['Head start', 'FightStart', 'Speed', 0.15],
      ['War cry', 'FightStart', 'AttackRatio', 0.16],
      ['Sucker punch', 'FirstHit', 'Stun', 2],
      ['Giant slayer', 'Always', 'AttackRatio', 0.3, when('EnemyBoss')],
    ],
  ],
  [
    'Lightning',
    'Lightning and control',
    [11, 9, 6, 4, 2],
    [
      ['Arc', 'Hit', 'Chain', 0.3, { f_Chance: 0.3, n_Count: 2 }],
      ['Jolt', 'Hit', 'Stun', 1, { f_Chance: 0.25 }],
      ['Conductor', 'Always', 'AttackRatio', 0.45, when('EnemyStunned')],
      ['Thunderclap', 'Timer', 'Stun', 0.7, { f_Interval: 7, n_Count: 3 }],
    ],
  ],
  [
    'Economy',
    'Exploration economy',
    [16, 3, 2, 1, 0],
    [
      ['Pickpocket', 'Kill', 'Gold', 2],
      ['Whetstone', 'Camp', 'AttackRatio', 0.05, { n_Count: 5 }],
      ['Field notes', 'Kill', 'Exp', 0.3],
      ['Hearty meal', 'Camp', 'HpRatio', 0.03, { n_Count: 5 }],
      ['Buried coins', 'Camp', 'Gold', 25],
    ],
  ],
  [
    'Missile',
    'Missiles',
    [10, 9, 6, 4, 2],
    [
      ['Homing darts', 'Timer', 'Missile', 0.3, { f_Interval: 6, n_Count: 2 }],
      ['Side arm', 'Hit', 'Missile', 0.45, { f_Chance: 0.25 }],
      ['Salvo', 'FightStart', 'Missile', 0.3, { n_Count: 3 }],
      ['Warhead', 'Always', 'EffectPower', 0.2],
      ['Battery', 'Always', 'EffectPower', 0.45, when('ArchetypeCards', 3)],
    ],
  ],
];

function cardList(): Row[] {
  const { near } = dice(311);
  return numbers(5).flatMap((grade) =>
    ARCHETYPES.flatMap(([archetype, , counts, templates], position) =>
      numbers(counts[grade - 1]!).map((number) => {
        const [name, trigger, effect, value, more] =
          templates[(number - 1 + (grade - 1) * 2) % templates.length]!;
        const isAction = ACTIONS.includes(effect);
        const strength = GRADE_FACTORS[grade - 1]! * (OFFENSIVE.includes(effect) ? OFFENCE : 1);
        return {
          n_ID: grade * 10_000 + (position + 1) * 100 + number,
          s_Name: `${name} ${grade}-${number}`,
          e_Grade: `G${grade}`,
          e_Archetype: archetype,
          e_Trigger: trigger,
          f_Interval: 0,
          e_Condition: 'None',
          f_Threshold: 0,
          f_Chance: 1,
          e_CardType: isAction ? effect : 'Stat',
          e_Stat: isAction ? 'None' : effect,
          f_Value: round(near(value * strength, 0.15), 3),
          n_Count: 1,
          ...more,
          e_Origin: 'Illustrative',
        };
      }),
    ),
  );
}

export const isOffensive = ({ e_CardType, e_Stat }: Row): boolean =>
  OFFENSIVE.includes(`${e_CardType}`) || OFFENSIVE.includes(`${e_Stat}`);

export const OFFENSIVE_FORMULA = `contains("${OFFENSIVE.join(' ')}", if(e_CardType = "Stat", e_Stat, e_CardType))`;

export const cardTables = {
  CardList: cardList(),
  CardGradeConfig: given(
    rowsOf(
      'e_Grade n_Weight',
      [1000, 300, 150, 50, 10].map((weight, at) => [`G${at + 1}`, weight]),
    ),
  ),
  CardPoolConfig: mixed(
    rowsOf(
      'e_Archetype s_Name',
      ARCHETYPES.map(([id, name]) => [id, name]),
    ),
  ),
};

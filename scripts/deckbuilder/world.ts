// Heroes, monsters, stages and their maps.
import { dice, given, mixed, numbers, round, rowsOf, type Row } from './rows.ts';

const { near, of } = dice(248);

/** For each stage: its sub-maps, its last boss's HP plus shield, and factors on monsters' HP and damage. The last is set so that clear rates fall slowly, with a wall at each jump. */
const STAGES = [
  [4, 56, 1, 1],
  [4, 64, 1.1, 1.08],
  [5, 74, 1.3, 0.84],
  [5, 84, 1.45, 0.97],
  [6, 150, 1.8, 1.25],
  [6, 165, 2, 1.0],
  [4, 300, 2.4, 1.39],
  [6, 320, 2.6, 1.27],
  [6, 345, 2.8, 0.84],
  [6, 370, 3, 1.22],
  [7, 395, 3.2, 1.18],
  [7, 420, 3.4, 1.0],
  [7, 480, 4, 2.01],
  [7, 520, 4.3, 1.84],
  [7, 560, 4.6, 1.94],
  [3, 590, 4.9, 1.36],
  [7, 1080, 5.8, 2.92],
  [7, 1140, 6.1, 2.26],
  [9, 1200, 6.4, 2.69],
  [9, 1260, 6.7, 2.52],
  [8, 1350, 7, 2.05],
].map(([subMaps, durability, hp, attack], at) => ({
  id: at + 1,
  subMaps: subMaps!,
  durability: durability!,
  hp: hp!,
  attack: attack!,
}));
type Stage = (typeof STAGES)[number];

/** Up to which stage, its name, the loadout that it expects, and its tempo in minutes. */
const BANDS = [
  [2, 'Intro', 'fresh', 3, 5],
  [4, 'Early', 'early', 3, 5],
  [6, 'Middle', 'growing', 5, 10],
  [12, 'Deep', 'awakened', 5, 10],
  [16, 'Late', 'geared', 10, 20],
  [21, 'Final', 'complete', 10, 20],
] as const;

const MONSTER = 'n_ID e_Type n_HP n_Shield n_AtkMin n_AtkMax f_Cooldown n_Exp';
const KNOWN = given(
  rowsOf(MONSTER, [
    [10001, 'Boss_Range', 20, 15, 4, 6, 2.3, 17],
    [10002, 'Boss_Melee', 33, 23, 6, 8, 1.9, 20],
    [11001, 'Normal_Melee', 6, 0, 1, 2, 1.6, 2],
    [11002, 'Normal_Melee', 6, 0, 1, 3, 1.9, 2],
    [11003, 'Normal_Melee', 8, 0, 2, 4, 1.5, 2],
    [11007, 'Normal_Range', 5, 0, 2, 4, 2.7, 2],
    [14001, 'Normal_Melee', 6, 0, 2, 3, 2.0, 2],
    [14002, 'Normal_Melee', 6, 0, 2, 3, 1.9, 2],
    [14003, 'Normal_Range', 8, 0, 3, 5, 2.1, 2],
    [14013, 'Normal_Melee', 6, 0, 2, 3, 2.1, 2],
    [14014, 'Normal_Melee', 11, 0, 2, 7, 2.2, 4],
  ]),
);

function monster(id: number, type: string, pool: number, shielded: number, dps: number, exp: number): Row {
  const hit = dps * near(2.1, 0.25);
  const [shield, least, most] = [
    round(pool * shielded),
    Math.max(1, round(hit * 0.7)),
    Math.max(2, round(hit * 1.3)),
  ];
  const cooldown = round((least + most) / 2 / dps, 1);
  return rowsOf(MONSTER, [[id, type, round(pool) - shield, shield, least, most, cooldown, round(exp)]])[0]!;
}

const expOf = ({ id }: Stage) => 2 + 0.6 * (id - 1);
/** The sturdier a monster is, the less it hurts. */
const normal = (id: number, stage: Stage, size = 1, bulk = near(1, 0.25)) =>
  monster(
    id,
    id % 4 === 0 ? 'Normal_Range' : 'Normal_Melee',
    7 * stage.hp * size * bulk,
    size > 1 ? 0.3 : 0,
    (1.4 * stage.attack) / bulk,
    expOf(stage) * size,
  );

const firstOf = (stage: number) =>
  stage <= 16
    ? 10_000 + 2 * stage - 1
    : stage <= 18
      ? 700_001 + 2 * (stage - 17)
      : 800_001 + 3 * (stage - 19);
const bossCount = ({ id }: Stage) => (id === 19 || id === 20 ? 3 : 2);
const bosses = (stage: Stage) =>
  numbers(bossCount(stage)).map((number) => {
    const size = 1 - 0.3 * (bossCount(stage) - number);
    const id = firstOf(stage.id) + number - 1;
    return monster(
      id,
      id % 2 ? 'Boss_Range' : 'Boss_Melee',
      stage.durability * size,
      0.4,
      3.2 * stage.attack * (0.4 + 0.6 * size),
      10 * expOf(stage),
    );
  });
/** The stages whose first boss is an earlier one again. */
const REUSED: Record<number, number> = { 9: 10016, 11: 10016, 12: 10019, 13: 10019 };

/** So many monsters from this ID on, dealt out to these stages. */
const AREAS = [
  [142, 12_001, 2, 16],
  [20, 701_001, 17, 18],
  [28, 801_001, 19, 21],
] as const;
const normals = AREAS.flatMap(([count, firstId, from, to]) =>
  numbers(count).map((number) => {
    const stage = STAGES[from - 1 + Math.floor(((number - 1) * (to - from + 1)) / count)]!;
    return { stage, row: normal(firstId + number - 1, stage) };
  }),
);
const specials = numbers(5).map((number) => ({
  stage: STAGES[3 * number - 1]!,
  row: normal(20_000 + number, STAGES[3 * number - 1]!, 1.5),
}));
const residents = [...KNOWN.slice(2).map((row) => ({ stage: STAGES[0]!, row })), ...normals, ...specials];

/** How many stand in front, in the middle and waiting, with the pattern's weight. */
const SHAPES = [
  [1, 1, 1, 20],
  [1, 2, 0, 10],
  [2, 2, 0, 15],
  [1, 1, 2, 20],
  [2, 1, 1, 10],
  [1, 2, 2, 25],
] as const;
const patterns = STAGES.flatMap((stage) => {
  const ids = residents.filter((resident) => resident.stage === stage).map(({ row }) => row.n_ID as number);
  let next = 0;
  // Every resident has its turn, so that none goes unused.
  const line = (count: number) => numbers(count).map(() => ids[next++ % ids.length]!);
  return SHAPES.map(([front, middle, waiting, weight], at) => ({
    id: stage.id * 100 + at + 1,
    stage: stage.id,
    weight,
    lines: [line(front), line(middle), line(waiting)],
  }));
});

const mapId = (stage: number, number: number) => `Stage${stage}_${number}`;
const bossRows = STAGES.flatMap((stage) =>
  numbers(bossCount(stage)).map((number) => {
    const id = (number === 1 && REUSED[stage.id]) || firstOf(stage.id) + number - 1;
    return [mapId(stage.id, Math.round((stage.subMaps * number) / bossCount(stage))), id, 40 * number];
  }),
);

const STAR_CONDITIONS = [
  ['Healthy', 'Finish with half of HP', 'HpLeft', 'AtLeast', 0.5],
  ['Careful', 'Never fall below 25% HP', 'LowestHp', 'AtLeast', 0.25],
  ['Guardian', 'Guard 60% of hits', 'Guarded', 'AtLeast', 0.6],
  ['Sober', 'Drink at most 3 potions', 'Potions', 'AtMost', 3],
  ['Swift', 'Fights average 15 s at most', 'NodeSeconds', 'AtMost', 15],
  ['Slayer', 'Beat the last boss in 25 s', 'BossSeconds', 'AtMost', 25],
  ['Focused', 'Hold 4 cards of one archetype', 'ArchetypeCards', 'AtLeast', 4],
];

const MAP = 's_MapID n_Stage n_NodeMin n_NodeMax n_FightMin n_FightMax s_NodeGroup n_PatternGroup';

export const worldTables = {
  PCList: rowsOf(
    'n_ID e_Type n_HP n_Shield n_AtkMin n_AtkMax f_Cooldown f_CritRate f_CritDamage f_DodgeMelee f_DodgeRange',
    [
      [6001, 'Melee', 58, 6, 1, 4, 2.4, 0.026, 1.5, 0.05, 0.05],
      [6002, 'Range', 44, 0, 1, 4, 1.8, 0.08, 1.5, 0.05, 0.15],
      [6003, 'Melee', 70, 18, 1, 4, 3.1, 0.01, 1.5, 0, 0],
      [6004, 'Melee', 42, 0, 1, 2, 1.1, 0.15, 1.8, 0.15, 0.05],
    ],
  ).map((row, at) => (at === 0 ? given([row])[0]! : row)),
  MonsterList: [
    ...KNOWN,
    ...STAGES.slice(1).flatMap(bosses),
    ...[...normals, ...specials].map(({ row }) => row),
  ].sort((a, b) => Number(a.n_ID) - Number(b.n_ID)),
  GlobalValue: rowsOf(
    's_Key f_Value',
    Object.entries({
      Offers: 3,
      PickSeconds: 3,
      NodeSeconds: 30,
      LevelHeal: 0.2,
      RestHeal: 0.3,
      ShieldRefills: 1,
      Potions: 2,
      PotionHeal: 0.5,
      PotionBelow: 0.3,
      MaxDefence: 0.75,
      TwoStars: 1,
      ThreeStars: 2,
    }),
  ).map((row) => (['Offers', 'NodeSeconds', 'ThreeStars'].includes(`${row.s_Key}`) ? given([row])[0]! : row)),
  MonsterPatternList: rowsOf(
    'n_ID Front Middle Waiting',
    patterns.map(({ id, lines }) => [id, ...lines]),
  ),
  ApprearMonsterPattern: rowsOf(
    'n_ID n_Group n_Pattern n_Weight',
    patterns.map(({ id, stage, weight }, at) => [at + 1, stage, id, weight]),
  ),
  // The first three costs and the total to level 10 are given, and one quadratic goes through all of them.
  BattleLevelUp: rowsOf(
    'n_Level n_NeedExp',
    numbers(19).map((level) => [level, 1.5 * level ** 2 - 0.5 * level + 2]),
  ).map((row, at) => ({ ...row, e_Origin: at < 3 ? 'Given' : at < 9 ? 'Inferred' : 'Illustrative' })),
  WorldMapConfig: mixed(
    rowsOf(
      'n_ID e_Band s_Loadout s_StarSlot2 f_GoldFactor n_MinSeconds n_MaxSeconds',
      STAGES.map(({ id }) => {
        const [, band, loadout, shortest, longest] = BANDS.find(([last]) => id <= last)!;
        return [
          id,
          band,
          loadout,
          of(STAR_CONDITIONS)[0]!,
          round(1 + 0.2 * (id - 1), 1),
          shortest * 60,
          longest * 60,
        ];
      }),
    ),
  ),
  CreateMapConfig: STAGES.flatMap(({ id, subMaps }) => {
    const rows = rowsOf(
      MAP,
      numbers(subMaps).map((number) => [
        mapId(id, number),
        id,
        10,
        20,
        8,
        15,
        id <= 12 ? 'Gentle' : 'Harsh',
        id,
      ]),
    );
    return id === 1 ? mixed(rows) : rows;
  }),
  RandomPatternConfig: rowsOf('n_ID s_Group e_NodeType n_Weight', [
    [1, 'Gentle', 'Battle', 72],
    [2, 'Gentle', 'Camp', 16],
    [3, 'Gentle', 'Treasure', 12],
    [4, 'Harsh', 'Battle', 78],
    [5, 'Harsh', 'Camp', 12],
    [6, 'Harsh', 'Treasure', 10],
  ]),
  NodeTypeConfig: rowsOf('e_NodeType e_Kind f_Heal n_Gold f_Seconds', [
    ['Battle', 'Fight', 0, 5, 1],
    ['Camp', 'Camp', 0.5, 0, 4],
    ['Treasure', 'Event', 0, 20, 3],
  ]),
  ApprearBossPattern: rowsOf('s_MapID n_Boss n_Gold', bossRows).map((row) =>
    row.n_Boss === 10002 ? mixed([row])[0]! : row,
  ),
  DifficultyConfig: rowsOf('e_Mode f_MonsterHP f_MonsterAtk f_Healing f_Exp f_Gold', [
    ['Normal', 1, 1, 1, 1, 1],
    ['Hard', 1.2, 1.1, 0.85, 1, 1.5],
    ['Hell', 1.5, 1.25, 0.6, 0.9, 2.5],
  ]),
  StarConditionConfig: rowsOf('s_ID s_Name e_Measure e_Test f_Bound', STAR_CONDITIONS),
};

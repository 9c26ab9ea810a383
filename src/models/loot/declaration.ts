import { say, type Input, type InputRow, type Param, type Setup } from 'steelyard/model';

const words = { kind: 'text', default: '' } as const;
const count = { kind: 'number', whole: true, min: 0, max: 1e9, mayBeEmpty: true } as const;
const positiveCount = { kind: 'number', whole: true, min: 1 } as const;
/** An empty cell stays empty, because a weight or a chance of 0 means never. */
const optionalNumber = { kind: 'number', min: 0, default: '', mayBeEmpty: true } as const;

export const inputs = {
  drop: {
    label: say('Drops', '드롭'),
    aliases: ['reward', 'treasure', 'chest'],
    starter: {
      name: 'Drops',
      rows: [
        { table: 'Boss', item: 'Gold', chance: 1, min: 50, max: 100 },
        { table: 'Boss', item: '', nested: 'Set', chance: 0.3 },
        { table: 'Set', item: 'Helm', weight: 6 },
        { table: 'Set', item: 'Mail', weight: 3 },
        { table: 'Set', item: 'Sword', weight: 1 },
      ],
    },
    fields: {
      table: {
        ...words,
        isGroup: true,
        label: say('Loot table', '드롭 그룹'),
        help: say('Rows with the same value here are rolled together.', '이 값이 같은 행을 함께 굴립니다.'),
        aliases: ['group', 'pool', 'parent', 'source', 'monster', 'chest', 'box'],
      },
      item: {
        kind: 'text',
        label: say('Item', '아이템'),
        help: say(
          'An item, or another loot table. Leave it empty for no drop.',
          '아이템 또는 다른 드롭 그룹. 비우면 꽝입니다.',
        ),
        aliases: ['itemName', 'dropItem', 'rewardItem', 'reward', 'entry', 'name'],
      },
      nested: {
        ...words,
        label: say('Nested table', '하위 드롭 그룹'),
        help: say(
          'For games that keep these in a column of their own.',
          '하위 그룹을 별도 열에 적는 경우에 씁니다.',
        ),
        aliases: ['subTable', 'subGroup', 'child', 'childGroup'],
      },
      weight: {
        ...optionalNumber,
        max: 1e15,
        label: say('Weight', '가중치'),
        help: say(
          'One of the rows that have a weight is drawn. 0 is never.',
          '가중치가 있는 행 중 하나를 뽑습니다. 0이면 나오지 않습니다.',
        ),
        aliases: ['dropWeight'],
      },
      chance: {
        ...optionalNumber,
        unit: 'share',
        max: 1,
        label: say('Chance', '확률'),
        help: say(
          'A row with a chance is rolled by itself. 0 is never.',
          '확률이 있는 행은 따로 굴립니다. 0이면 나오지 않습니다.',
        ),
        aliases: ['dropChance'],
      },
      min: {
        ...count,
        default: 1,
        label: say('Least amount', '최소 수량'),
        aliases: ['count', 'itemCount', 'dropCount'],
      },
      max: {
        ...count,
        defaultFrom: 'min',
        notBelow: 'min',
        default: '',
        label: say('Greatest amount', '최대 수량'),
      },
    },
  },
} as const satisfies Record<string, Input>;

export const params = {
  table: {
    ...words,
    label: say('Loot table of a run', '런에서 굴리는 드롭 그룹'),
    help: say(
      'Leave it empty for the first that is not inside another.',
      '비우면 다른 그룹에 속하지 않은 첫 그룹입니다.',
    ),
  },
  nesting: {
    kind: 'choice',
    default: 'unsaid',
    label: say('An item named like a loot table', '드롭 그룹과 이름이 같은 아이템'),
    options: {
      unsaid: say('Ask if there is one', '있으면 물어보기'),
      table: say('Rolls that table', '그 그룹을 굴림'),
      item: say('Is just an item', '그냥 아이템'),
    },
  },
  chances: {
    kind: 'choice',
    default: 'each',
    label: say('Chances that add up to 100%', '합이 100%인 확률'),
    options: {
      unsaid: say('Ask if there are any', '있으면 물어보기'),
      one: say('Exactly one row drops', '한 행만 나옴'),
      each: say('Each row is rolled by itself', '행마다 따로 굴림'),
    },
  },
  rolls: { ...positiveCount, max: 10_000, default: 1, label: say('Rolls in a run', '런당 굴림 횟수') },
  set: {
    ...words,
    label: say('The full set', '모을 세트'),
    help: say(
      'Items, separated by commas. Leave it empty for all that can drop.',
      '아이템을 쉼표로 구분합니다. 비우면 나올 수 있는 전부입니다.',
    ),
  },
  copies: { ...positiveCount, max: 1e9, default: 1, label: say('Copies of each', '종류별 필요 수량') },
  mostRuns: { ...positiveCount, max: 1e6, default: 10_000, label: say('Most runs', '최대 런 수') },
} as const satisfies Record<string, Param>;

export type LootSetup = Setup<typeof inputs, typeof params>;
export type DropRow = InputRow<typeof inputs.drop.fields>;

// The example `deckbuilder`, as the text of each of its files. `npm run example` writes them.
import { cardTables, OFFENSIVE_FORMULA } from './cards.ts';
import { proposals, rules, studies, targets } from './goals.ts';
import { growthTables } from './growth.ts';
import type { Row } from './rows.ts';
import { scenarios, segments } from './scenarios.ts';
import { worldTables } from './world.ts';

const tables: Record<string, Row[]> = { ...worldTables, ...cardTables, ...growthTables };

const helper = (name: string, description: string, formula: string, type = 'decimal') => ({
  name,
  type,
  description,
  formula,
  helper: true,
});
const reference = (name: string, references: string, item = 'integer', type = 'reference') => ({
  name,
  type,
  item,
  references,
});
const references = (name: string, table: string) => reference(name, table, 'integer', 'list');
const effectiveHp = helper('EffectiveHP', '유효 체력', 'n_HP + n_Shield');
const subMapsOfStage = 'count(CreateMapConfig where CreateMapConfig.n_Stage = n_ID)';

const COLUMNS: Record<string, object[]> = {
  PCList: [
    effectiveHp,
    helper(
      'DPS',
      '초당 피해',
      '(n_AtkMin + n_AtkMax) / 2 * (1 + f_CritRate * (f_CritDamage - 1)) / f_Cooldown',
    ),
  ],
  MonsterList: [effectiveHp, helper('DPS', '초당 피해', '(n_AtkMin + n_AtkMax) / 2 / f_Cooldown')],
  MonsterPatternList: ['Front', 'Middle', 'Waiting'].map((line) => references(line, 'MonsterList')),
  ApprearMonsterPattern: [reference('n_Pattern', 'MonsterPatternList')],
  BattleLevelUp: [helper('TotalExp', '다음 레벨까지의 누적 경험치', 'running(n_NeedExp)', 'integer')],
  WorldMapConfig: [
    reference('s_Loadout', 'LoadoutConfig', 'text'),
    reference('s_StarSlot2', 'StarConditionConfig', 'text'),
    helper('SubMaps', '서브맵 수', subMapsOfStage, 'integer'),
    helper(
      'BossDurability',
      '보스 내구도',
      'max(ApprearBossPattern.Durability where ApprearBossPattern.Stage = n_ID)',
      'integer',
    ),
  ],
  CreateMapConfig: [reference('n_Stage', 'WorldMapConfig')],
  ApprearBossPattern: [
    reference('s_MapID', 'CreateMapConfig', 'text'),
    reference('n_Boss', 'MonsterList'),
    helper('Stage', '스테이지', 'CreateMapConfig[s_MapID].n_Stage', 'integer'),
    helper('Durability', '보스의 유효 체력', 'n_Boss.EffectiveHP', 'integer'),
  ],
  CardList: [
    { name: 'e_CardType', type: 'enum', locked: true },
    helper('Offensive', '공격 카드인지', OFFENSIVE_FORMULA, 'boolean'),
  ],
  CardGradeConfig: [
    helper('Chance', '한 칸의 등장 확률', 'n_Weight / sum(CardGradeConfig.n_Weight)'),
    helper('PoolSize', '카드 수', 'count(CardList where CardList.e_Grade = e_Grade)', 'integer'),
  ],
  LoadoutConfig: [references('Equipment', 'EquipmentList'), references('Seals', 'FunctionalityList')],
  RewardList: [reference('n_Stage', 'WorldMapConfig')],
};

const manifest = {
  format: 1,
  title: {
    en: 'Deck-builder: fights, cards and 21 stages',
    ko: '덱빌딩 로그라이크: 전투·카드·21개 스테이지',
  },
  description: {
    en: '248 monsters and 311 cards, from one fight to whole runs. Find the walls, the dead cards and the build that is far too strong. The column e_Origin says which rows are illustrative.',
    ko: '몬스터 248종과 카드 311장으로 전투 한 번부터 런 전체까지. 난이도 벽, 사장된 카드, 지나치게 강한 빌드를 찾아보세요. 어느 행이 예시인지는 e_Origin 열에 있습니다.',
  },
  tables: Object.entries(tables).map(([name, [first]]) => ({
    name,
    file: `tables/${name}.json`,
    key: Object.keys(first!).slice(0, 1),
    columns: COLUMNS[name],
    // A new card needs the director's approval.
    lock: name === 'CardList' ? 'rows' : undefined,
  })),
  scenarios,
  segments,
  targets,
  rules,
  studies,
  proposals,
};

/** A line for each row, so that a diff of the file is one of rows. */
const tableText = (rows: Row[]) => `[\n${rows.map((row) => `  ${JSON.stringify(row)}`).join(',\n')}\n]\n`;

export const files: Record<string, string> = {
  'steelyard.json': `${JSON.stringify(manifest, null, 2)}\n`,
  ...Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [`tables/${name}.json`, tableText(rows)]),
  ),
};

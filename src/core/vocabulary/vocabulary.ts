// The words that games use for the same things, in English, Korean, Japanese and Chinese.

/** Each line is one meaning, named by its first word. A word that stands on two lines has both meanings. */
const SYNONYMS = `
hp health life hitpoint healthpoint lifepoint 체력 생명력 생명 体力 生命 生命值 生命力 血量 體力 ライフ ヒットポイント
attack atk att attk atck aspd 공격 공격력 공속 평타 攻撃 攻撃力 攻击 攻击力 攻擊 攻擊力 攻速
damage dmg 피해 피해량 데미지 대미지 치피 ダメージ 伤害 傷害 爆伤 暴伤
defence defense def armor armour 방어 방어력 防御 防御力 守備力 护甲 防禦 防禦力 護甲
shield barrier 보호막 실드 쉴드 シールド バリア 护盾 護盾
min minimum low lo lower lowest least 최소 최저 最小 最低 下限
max maximum high hi upper highest most 최대 최고 最大 最高 上限
cooldown cooltime cd 쿨타임 쿨다운 쿨 재사용대기시간 クールタイム クールダウン 冷却 冷卻
interval period 간격 주기 間隔 间隔
delay 딜레이 지연 ディレイ 延迟
speed spd aspd 속도 스피드 공속 이속 素早さ スピード 攻速
move movement 이동 이속 移動 移动
crit critical cri crt criticalhit criticalstrike 치명타 치명 크리티컬 크리 치확 치피 会心 クリティカル 暴击 暴擊 爆伤 暴伤
chance rate prob probability odds 확률 율 률 치확 確率 率 概率 几率 機率
multiplier mult multi mul multiple factor ratio scale 배율 배수 계수 倍率 倍数 系数
dodge evasion evade eva avoid 회피 回避 闪避 閃避
accuracy acc 명중 命中
penetration pen pierce 관통 관통력 貫通 穿透
melee 근접 근거리 近接 近战
ranged range 원거리 遠距離 远程
level lv lvl 레벨 レベル 等级 等級
per 당 毎 每
growth grow gain 성장 증가량 成長 成长
exp xp experience 경험치 経験値 经验 经验值 經驗
gold coin money 골드 ゴールド 金币 金幣
cost price 비용 가격 コスト 価格 价格 消耗
name 이름 명칭 명 名前 名称 名字 名稱 名
type kind 타입 종류 유형 タイプ 種類 类型 類型
grade rarity 등급 희귀도 レア度 レアリティ 稀有度 品质
weight 가중치 重み ウェイト 权重 權重
count amount quantity qty num cnt 수량 개수 個数 数量 數量
time second sec s ms msec millisecond 시간 초 밀리초 時間 时间 秒 毫秒 ミリ秒
percent pct percentage 퍼센트 백분율 百分比
group 그룹 グループ 组
item 아이템 アイテム 道具 物品
loot drop 드롭 드랍 전리품 ドロップ 掉落
reward 보상 報酬 奖励
hero 영웅 히어로 주인공 용사 ヒーロー 勇者 主人公 英雄 主角
player 플레이어 プレイヤー 玩家
character char chara 캐릭터 キャラクター キャラ 角色
party ally 파티 아군 パーティ 味方 队伍
monster mob 몬스터 몹 モンスター 魔物 怪物
enemy foe opponent 적 적군 エネミー 敵 敌人 敵人
boss 보스 ボス 首领
stage 스테이지 ステージ 关卡
card 카드 カード 卡牌
gacha banner summon 가챠 뽑기 소환 ガチャ 抽卡 卡池
pity 천장 天井 保底
power pow 파워 パワー
endurance stamina 지구력 스태미나 スタミナ 耐力
luck luk 행운 운 運 幸运
brave bravery gut courage 용기 근성 根性 勇气
win won victory 승리 승패 勝利 勝敗 胜利
clear cleared 클리어 クリア 通关
survive survived survival 생존 生存
result outcome 결과 結果 结果
duration length elapsed 길이 소요
left remaining remain 남은 잔여 残り 剩余
regen regeneration recovery 회복 재생 回復 恢复
bonus add 보너스 추가 ボーナス 加成
resist resistance 저항 耐性 抗性
cumulative accumulated 누적 累計 累積 累计
skill 스킬 スキル 技能
`;

/** Words that add nothing to a name. */
const FILLERS = `base basic default init initial stat status value val id of the to a list table data config info sheet
master mst tb tbl dt db 기본 기초 스탯 능력치 값 테이블 데이터 목록 정보 基本 基礎 基础 値 值 表 一覧 マスタ マスター データ テーブル 配置 数据 の`;

const wordsIn = (text: string) => text.trim().split(/\s+/);

/** The meanings of each word. */
export type Vocabulary = ReadonlyMap<string, string[]>;

function vocabularyOf(synonyms: string, fillers: string): Vocabulary {
  const meanings = new Map<string, string[]>(wordsIn(fillers).map((word) => [word, []]));
  for (const words of synonyms.trim().split('\n').map(wordsIn))
    for (const word of words) meanings.set(word, [...(meanings.get(word) ?? []), words[0]!]);
  return meanings;
}

const GENERAL = vocabularyOf(SYNONYMS, FILLERS);

/** The general vocabulary with the words of one subject, in which a word may mean something else than usual. */
export const vocabularyWith = (synonyms: string, fillers: string): Vocabulary =>
  new Map([...GENERAL, ...vocabularyOf(synonyms, fillers)]);

export const isKnown = (meaning: string, known = GENERAL): boolean => known.has(meaning);

const singular = (word: string, known: Vocabulary) =>
  [word, word.replace(/s$/, '')].find((form) => known.has(form)) ??
  word.replace(/ies$/, 'y').replace(/(?<=o|ss)es$|(?<=[^s])s$/, '');

/**
 * Finds the meanings in a compound such as `maxhp`. A Latin word is split only if all its parts are known, so that
 * `pencil` does not yield `pen`.
 */
function splitCompound(word: string, known: Vocabulary): string[] {
  const isLatin = /^[a-z]+$/.test(word);
  const whole = (rest: string): string[] | undefined => {
    if (known.has(singular(rest, known))) return known.get(singular(rest, known));
    for (let end = rest.length - 1; end >= (isLatin ? 2 : 1); end--) {
      const first = known.get(rest.slice(0, end));
      const others = first && (!isLatin || rest.length - end > 1) && whole(rest.slice(end));
      if (others) return [...first, ...others];
    }
    return undefined;
  };
  const found = word.length <= 30 ? whole(word) : undefined;
  if (found || isLatin) return found ?? [singular(word, known)];
  // Korean, Japanese and Chinese names have no spaces, and often put an unknown qualifier before a known word.
  for (let start = 1; start < Math.min(word.length - 1, 12) && word.length <= 30; start++) {
    const ending = whole(word.slice(start));
    if (ending) return [word.slice(0, start), ...ending];
  }
  return [word];
}

/**
 * Splits a name into lower-case words at capitals, punctuation, digits and changes of script. A type prefix such as
 * `n_` is dropped.
 */
export const wordsOf = (name: string): string[] =>
  (
    name
      .normalize('NFKC')
      .replace(/^[nfselb]_/, '')
      .replaceAll('%', ' percent ')
      .match(/[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\P{L}A-Za-z]+/gu) ?? []
  ).map((word) => word.toLowerCase());

/** The meanings of a name's words, in order: `MaxHealth` and `최대체력` both give `max` and `hp`. */
export function meaningsOf(name: string, known = GENERAL): string[] {
  const words = wordsOf(name);
  const meanings: string[] = [];
  for (let at = 0; at < words.length; at++) {
    // The `s` of `Time (s)` or `Monster(s)` is a unit or a plural, and makes no other word such as `times`.
    const joined = words[at + 1] === 's' && known.has(words[at]!) ? words[at]! : words[at]! + words[at + 1];
    const pair = at + 1 < words.length ? known.get(singular(joined, known)) : undefined;
    meanings.push(...(pair ?? splitCompound(words[at]!, known)));
    if (pair) at++;
  }
  return [...new Set(meanings)];
}

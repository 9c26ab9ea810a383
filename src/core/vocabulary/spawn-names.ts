// What the name of a column means in a table of waves, spawns or enemies.
import { isKnown, meaningsOf, vocabularyWith, wordsOf } from './vocabulary';

const SPAWN_WORDS = vocabularyWith(
  `
spawn spawning spawner spawned respawn summon appear appearing appearance emit gen generate create 스폰 소환 생성 출현 등장 젠 리젠 スポーン 出現 登場 湧き 生成 召喚 刷怪 刷新 出怪 出现 出生 召唤 出场
enemy foe opponent monster mon mob creep creature unit zombie minion npc invader attacker troop actor entity 적 적군 몬스터 몹 유닛 좀비 エネミー 敵 モンスター 魔物 ユニット 敌人 敵人 怪物 怪 单位 僵尸
elite elete champion 엘리트 정예 エリート 精英
mini mid sub 중간 미니 中
final last 최종 마지막 最終 最终 ラス
normal regular common 일반 通常 普通
wave round 웨이브 라운드 ウェーブ ウエーブ ウェイブ ラウンド 波 波次 波数 回合
stage map chapter mission dungeon zone world quest 스테이지 맵 챕터 던전 미션 월드 ステージ マップ クエスト 章 关卡 關卡 地图 章节
mode difficulty diff 모드 난이도 モード 難易度 难度 模式
group squad batch 그룹 グループ 组
phase 페이즈 フェーズ 阶段
event trigger timeline schedule 이벤트 트리거 タイムライン イベント 事件
keyframe curve 키프레임 キーフレーム 关键帧
pool mix roster 풀 조합 プール 池
id key code ref guid 아이디 코드 コード
index idx no order seq sequence 번호 순서 순번 番号 编号 序号
num number nb nr
count amount quantity qty cnt density 수량 개수 갯수 수 마리 마릿수 밀도 個数 数量 數量 数 體数 体数 个数
size 크기 규모 サイズ
total 총 전체 合計 総 总
prefab blueprint template class scene object obj 프리팹 プレハブ
time timing timestamp timer t at when 시간 시각 시점 타이밍 時間 時刻 タイミング タイム 时间 时刻
sec second s ms msec milli millisecond frame tick minute 초 밀리초 분 프레임 秒 毫秒 ミリ秒 分 分钟 フレーム 帧
start starting begin from initial init 시작 부터 開始 开始 起始 初始
first 첫 첫번째 最初 初回 首次 首个
end stop until finish 종료 끝 까지 終了 结束
duration length lasts 길이 지속 진행 유지 持続 継続 長さ 持续 时长
limit 제한 制限 限制
interval period spacing gap every cadence frequency freq cooldown cooltime cd term stagger 간격 주기 쿨타임 間隔 周期 间隔 频率
between btw 사이 간
delay wait waiting 딜레이 지연 대기 ディレイ 遅延 待機 待ち 延迟 延时 等待
pause rest break intermission downtime 휴식 休憩 休息
before pre prep prepare preparation warmup countdown build 준비 전 準備 前 准备
after post next 후 다음 後 次の 后 下一 下
offset 오프셋 オフセット 偏移
once burst pack cluster bunch batch simultaneous 한번 한번에 회당 회 동시 一度 一度に 同時 回 每次 单次 每批
repeat repetition times loop cycle 반복 횟수 回数 繰り返し 次数 重复
rate 율 률 비율 率 レート 比例
speed spd velocity 속도 스피드 이속 速度 速さ スピード 移速
move mov movement moving walk 이동 이속 移動 移动 移速
multiplier mult multi mul multiple factor ratio scale scaling scalar modifier mod coef coefficient 배율 배수 계수 보정 倍率 倍数 系数 補正
bonus add added increase inc up buff boost extra growth grow gain 보너스 추가 증가 증가량 성장 ボーナス 増加 上昇 加成 增加 成长 增长
gold coin money cash bounty credit 골드 돈 ゴールド お金 金币 金幣 赏金
gem 젬 ジェム
kill death 처치 撃破 击杀
progress normalized 진행도
`,
  'in on for each this n i f m int float str arr array entry def definition setting so',
);

/**
 * For each role: the sets of meanings that name it, the likeliest first, and after the bar the meanings that may come
 * with them.
 */
const ROLES = {
  time: 'start, spawn time, event time, time, event sec, spawn sec, sec, progress | spawn enemy boss wave group event phase start time sec percent',
  end: 'end | spawn wave group time sec',
  duration:
    'duration, left time, limit time, wave time, stage time, level time, play time, survive time, total time, max time | spawn wave group stage level phase total max time sec',
  interval:
    'interval, between spawn, between enemy, spawn delay, enemy delay, between, per enemy time, per spawn time | spawn enemy time sec delay between per interval once',
  lead: 'start delay, first delay, before, offset, start pause, first time | spawn wave group enemy start first delay pause interval time sec duration phase',
  pause:
    'between wave, wave interval, after, pause, end delay | wave group spawn start time sec delay pause interval duration between end',
  delay: 'delay | wave group time sec',
  rate: 'spawn rate, per sec, spawn speed, rate | spawn enemy count rate per sec',
  count: 'count, enemy num, spawn num, total, wave size, num, size | spawn enemy total count num normal',
  batch:
    'once, per spawn, group size, per group, per interval, per sec count once | spawn enemy count num size per time group 1',
  repeats: 'repeat | spawn count num',
  wave: 'wave num, wave index, wave | id index num count',
  name: 'wave name, phase name, name, phase, title, label | ',
  stage: 'stage | id index num name type',
  level: 'level | id index num name',
  mode: 'mode | id index name type game level',
  group: 'group, spawn id, pool | spawn enemy wave id index name once',
  enemy:
    'enemy, spawn type, spawn prefab, prefab, character | id index type name spawn prefab normal pool group',
  kind: 'type, name, id, spawn | id',
  elites: 'elite | id index type name enemy prefab spawn',
  bosses: 'boss | id index type name enemy prefab spawn mini final stage wave',
  weight: 'weight, chance, percent, multiplier, spawn rate, rate | spawn enemy percent',
  firstShare: 'first rate, first chance | spawn enemy percent',
  difficulty: 'mode multiplier, mode | ',
  hp: 'hp | max enemy start',
  speed: 'move speed, speed | max enemy',
  exp: 'exp | enemy reward loot kill count per point give',
  gold: 'gold, reward, worth, loot count | enemy reward loot kill count per give',
};

export type Role = keyof typeof ROLES;

const PATTERNS = new Map(
  Object.entries(ROLES).map(([role, text]) => {
    const [names, extras] = text.split('|') as [string, string];
    const patterns = names.split(',').map((name) => name.trim().split(' '));
    return [role, { patterns, extras: extras.trim().split(' ') }];
  }),
);

/** Phrases that mean something else than their words do one by one, with the words that say the same. */
const PHRASES: [RegExp, string][] = [
  [/\bper mins?\b/, 'per minute'],
  [/^to(?= (?:time|s|secs?|seconds?|ms|minutes?)$|$)/, 'end'],
  [/\b(?:after|since|from) (?:the )?(?:previous|prev|prior|last)\b/, 'before'],
  [/^(?:이전|직전|앞) ?(?:\S+ )??(?:이후|후|뒤)/, 'before '],
  [/\b(?:before|until|to) (?:the )?next\b/, 'after'],
  [/(hp|health|체력) x$|^x (hp|health)$/, '$1$2 multiplier'],
];
const PER_TIME = /\/\s*(?:s|secs?|seconds?|mins?|minutes?|초|분|秒|分)(?!\p{L})/iu;

export function spawnMeanings(name: string): string[] {
  const words = wordsOf(name.replace(PER_TIME, ' per sec ').replace('×', ' x ')).join(' ');
  const reworded = PHRASES.reduce((text, [phrase, plain]) => text.replace(phrase, plain), words);
  return meaningsOf(reworded, SPAWN_WORDS);
}

export const isSpawnWord = (meaning: string): boolean => isKnown(meaning, SPAWN_WORDS);

/** A name that scores above this has no word that the role does not explain. */
export const EVIDENT = 1;

/** Scores a name for a role, from 0 to 2. One word that is in no vocabulary is allowed, as in `goblinCount`. */
export function scoreName(meanings: readonly string[], role: Role): number {
  const { patterns, extras } = PATTERNS.get(role)!;
  const scores = patterns.map((pattern, rank) => {
    if (!pattern.every((meaning) => meanings.includes(meaning))) return 0;
    const others = meanings.filter((meaning) => !pattern.includes(meaning) && !extras.includes(meaning));
    const score = 1 - rank / 20 - meanings.length / 1000;
    if (others.length === 0) return EVIDENT + score;
    return others.length === 1 && !isSpawnWord(others[0]!) ? score : 0;
  });
  return Math.max(...scores);
}

const SCALING = ['multiplier', 'rate', 'bonus', 'percent', 'level'];

/** Whether a name such as `hpMultiplier` or `HpIncreaseRate` says that it changes one of an enemy's figures. */
export const scales = (meanings: readonly string[], figure: string): boolean =>
  meanings.includes(figure) &&
  meanings.some((meaning) => SCALING.includes(meaning)) &&
  !meanings.some((meaning) => ['regen', 'player', 'hero', 'attack', 'spawn', 'loot'].includes(meaning));

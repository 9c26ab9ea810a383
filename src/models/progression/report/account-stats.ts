import { inTable, joined, outcome, percent, say, type DistributionSpec, type Text } from 'steelyard/model';
import type { Account } from '../account/account';
import type { LuckyDrop } from '../account/lucky-drops';
import { LAYERS, type Stats } from '../account/stats';
import type { ProgressionSetup } from '../declaration';

export const POWER = say('Power', '전투력');
export const SKILL_DAMAGE = say('Active skill damage', '액티브 스킬 피해 배율');
const [ATTACK, HP] = [say('Attack', '공격력'), say('HP', '체력')];
const FINAL = say('Final stats', '최종 스탯');

export function statRules({ params, inputs }: ProgressionSetup): Text[] {
  const { defenceCap, baselineAttack } = inputs.rules[0]!;
  const [cap, inRun] = [percent(defenceCap), percent(params.runDefence)];
  return [
    say(
      'Attack and HP are (base + hero level + equipment + upgrades) × (1 + promotion).',
      '공격력과 체력은 (기본 + 영웅레벨 + 장비 + 강화) × (1 + 승급)입니다.',
    ),
    params.clamp === 'shared'
      ? say(
          `Promotion’s defence and ${inRun} from a run add up, to at most ${cap}.`,
          `승급 방어와 인게임 방어 ${inRun}를 더하며, 상한은 ${cap}입니다.`,
        )
      : say(
          `Defence from a run, here ${inRun}, is capped at ${cap}. Promotion’s is a separate factor.`,
          `인게임 방어(여기서는 ${inRun})는 상한이 ${cap}이고, 승급 방어는 따로 곱합니다.`,
        ),
    say(
      `Active skills scale by attack ÷ ${baselineAttack}. Their strength is the mean of the best unlocked skill in one offer.`,
      `액티브 스킬은 공격력 ÷ ${baselineAttack}에 비례합니다. 스킬의 세기는 선택지 한 번에 나오는 가장 센 해금 스킬의 평균입니다.`,
    ),
    say(
      'A layer’s part is what it adds to the layers listed before it.',
      '층별 기여는 앞에 나온 층들에 그 층을 더했을 때 늘어나는 값입니다.',
    ),
  ];
}

interface Options {
  /** What the metrics' names start with. */
  prefix?: string;
  /** The account's title, when several are shown side by side. */
  title?: Text;
  luckyDrops?: readonly LuckyDrop[];
}

/** Declares the final stats and their breakdown. Returns a function that records an account and returns its power. */
export function statMetrics(
  { outputs }: ProgressionSetup,
  stats: Stats,
  keys: readonly string[],
  { prefix = '', title, luckyDrops = [] }: Options,
) {
  const final = (name: string, label: Text, read: () => number, unit?: 'share') => ({
    name,
    read,
    spec: { ...inTable(FINAL, label, title ?? say('Mean', '평균')), unit, ...(!title && { label }) },
  });
  const finals = [
    final('attack', ATTACK, () => stats.attack),
    final('hp', HP, () => stats.hp),
    final('reduction', say('Damage reduction', '피해 감소'), () => stats.reduction, 'share'),
    final('skillScale', say('Scale of active skills', '액티브 스킬 배율'), () => stats.skillScale),
    final('skillDamage', SKILL_DAMAGE, () => stats.skillDamage),
    ...keys.map((key, at) => final(`stat.${key}`, key, () => stats.stat(at))),
  ];
  const byLayer = joined([...(title ? [title] : []), say('What each layer adds', '층별 기여')], ': ');
  const layers = Object.entries(LAYERS);
  const declared: { name: string; spec: DistributionSpec }[] = [
    ...finals,
    {
      name: 'power',
      spec: title ? { label: joined([title, POWER], ': '), keeps: 'mean' } : { label: POWER },
    },
    ...layers.flatMap(([layer, row]) =>
      Object.entries({ attack: ATTACK, hp: HP, power: POWER }).map(([part, column]) => ({
        name: `layer.${layer}.${part}`,
        spec: { ...inTable(byLayer, row, column), keeps: 'mean' as const },
      })),
    ),
  ];

  /** In the order of `declared`. */
  function figuresOf(account: Account): number[] {
    let [attack, hp, power] = [0, 0, 0];
    const parts: number[] = [];
    for (let last = 0; last < layers.length; last++) {
      const reached = stats.measure(account, last);
      parts.push(stats.attack - attack, stats.hp - hp, reached - power);
      [attack, hp, power] = [stats.attack, stats.hp, reached];
    }
    return [...finals.map(({ read }) => read()), power, ...parts];
  }

  const gains = luckyDrops.flatMap(({ times, without, having }) => {
    try {
      const before = figuresOf(without);
      return [figuresOf(having).map((figure, at) => outcome(figure - before[at]!, times))];
    } catch {
      // An invalid account is refused only if a trial really reaches it, so skip it here.
      return [];
    }
  });
  const metrics = declared.map(({ name, spec }, at) =>
    outputs.distribution(prefix + name, {
      ...spec,
      rare: gains.map((gain) => gain[at]!).filter(({ size }) => size !== 0),
    }),
  );

  return (account: Account): number => {
    const figures = figuresOf(account);
    metrics.forEach((metric, at) => metric.record(figures[at]!));
    return figures[finals.length]!;
  };
}

import { inTable, joined, percent, say, type Text } from 'steelyard/model';
import type { Account } from '../account/account';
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
          `승급 방어와 판 안의 방어 ${inRun}를 더하며, 상한은 ${cap}입니다.`,
        )
      : say(
          `Defence from a run, here ${inRun}, is capped at ${cap}. Promotion’s is a separate factor.`,
          `판 안의 방어(여기서는 ${inRun})는 상한이 ${cap}이고, 승급 방어는 따로 곱합니다.`,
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

/**
 * An account's final stats and their breakdown, under names that start with `prefix`. Where several are shown side by
 * side, each has a `title`. Returns what records one, and gives its power.
 */
export function statMetrics(
  { outputs }: ProgressionSetup,
  stats: Stats,
  keys: readonly string[],
  prefix = '',
  title?: Text,
) {
  const final = (name: string, label: Text, read: () => number, unit?: 'share') => ({
    read,
    metric: outputs.distribution(prefix + name, {
      ...inTable(FINAL, label, title ?? say('Mean', '평균')),
      unit,
      ...(!title && { label }),
    }),
  });
  const finals = [
    final('attack', ATTACK, () => stats.attack),
    final('hp', HP, () => stats.hp),
    final('reduction', say('Damage reduction', '피해 감소'), () => stats.reduction, 'share'),
    final('skillScale', say('Scale of active skills', '액티브 스킬 배율'), () => stats.skillScale),
    final('skillDamage', SKILL_DAMAGE, () => stats.skillDamage),
    ...keys.map((key, at) => final(`stat.${key}`, key, () => stats.stat(at))),
  ];
  const total = outputs.distribution(`${prefix}power`, {
    label: title ? joined([title, POWER], ': ') : POWER,
    keeps: title ? 'mean' : undefined,
  });
  const byLayer = joined([...(title ? [title] : []), say('What each layer adds', '층별 기여')], ': ');
  const layers = Object.entries(LAYERS).map(([layer, row]) =>
    Object.entries({ attack: ATTACK, hp: HP, power: POWER }).map(([part, column]) =>
      outputs.distribution(`${prefix}layer.${layer}.${part}`, {
        ...inTable(byLayer, row, column),
        keeps: 'mean',
      }),
    ),
  );

  return (account: Account): number => {
    let [attack, hp, power] = [0, 0, 0];
    layers.forEach(([ofAttack, ofHp, ofPower], last) => {
      const reached = stats.measure(account, last);
      ofAttack!.record(stats.attack - attack);
      ofHp!.record(stats.hp - hp);
      ofPower!.record(reached - power);
      [attack, hp, power] = [stats.attack, stats.hp, reached];
    });
    for (const { metric, read } of finals) metric.record(read());
    total.record(power);
    return power;
  };
}

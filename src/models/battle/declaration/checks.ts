// Checks values whose unit depends on another cell of their row, so that their field cannot declare a range.
import { say } from 'steelyard/model';
import type { BattleSetup } from '.';

const SHARE_STATS = ['critChance', 'dodgeMelee', 'dodgeRanged', 'defence'];
const SHARE_CONDITIONS = ['hpBelow', 'hpAbove', 'enemyBelow'];
const SHARE_MEASURES = ['hpLeft', 'lowestHp', 'guarded'];
const GROWTH = ['heroLevel', 'awakening', 'evolution', 'equipment', 'setBonus', 'seal'] as const;

/** Refuses shares above 100%, because a threshold of 30 that means 30% would be played as 3,000%. */
export function checkShares({ inputs, refuse }: BattleSetup): void {
  const check = (input: string, key: string, field: string, value: number) => {
    if (Math.abs(value) > 1)
      refuse(
        { input, key, field },
        say(
          `In this row the value is a share, and ${value} is beyond 100%. If ${value}% is meant, write the % sign.`,
          `이 행에서 이 값은 비율인데 ${value}은(는) 100%를 넘습니다. ${value}%를 뜻한다면 % 기호를 붙이세요.`,
        ),
      );
  };
  for (const { key, action, stat, value, condition, threshold } of inputs.card) {
    if (action === 'unknown') continue;
    if (action === 'stat' && SHARE_STATS.includes(stat)) check('card', key, 'value', value);
    if (SHARE_CONDITIONS.includes(condition)) check('card', key, 'threshold', threshold);
  }
  for (const input of GROWTH)
    for (const { key, stat, value } of inputs[input])
      if (SHARE_STATS.includes(stat)) check(input, key, 'value', value);
  for (const { key, measure, bound } of inputs.star)
    if (SHARE_MEASURES.includes(measure)) check('star', key, 'bound', bound);
}

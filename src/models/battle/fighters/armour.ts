// `atk * 100 / (100 + def)` turns negative below a defence of −100. Damage is clamped at 0, so that would mean
// immunity.
import { say } from 'steelyard/model';
import type { BattleSetup, FighterRow } from '../declaration';
import { blowRulesOf, type DamageRule } from './formulas';

type Pair = readonly [attacker: FighterRow, target: FighterRow];

/** True if `pair` deals less damage than `baseline`, or if the formula has no value for it. */
function dealsLessDamage(rule: DamageRule, pair: Pair, baseline: Pair): boolean {
  const damageOf = (attack: number, [attacker, target]: Pair) => {
    try {
      return rule.after(attack, attacker, target);
    } catch {
      // The formula has no value here, as when it divides by zero.
      return -1;
    }
  };
  const [{ attackMin, attackMax }] = pair;
  return [attackMin, attackMax].some((attack) => damageOf(attack, pair) < damageOf(attack, baseline));
}

/** Refuses a negative defence or a penetration so large that the damage formula lowers damage instead of raising it. */
export function checkArmour(setup: BattleSetup): void {
  const { inputs, params, refuse } = setup;
  const rule = blowRulesOf(setup).damage;
  if (rule === null) return;
  const formula = params.damage.text;
  for (const [side, otherSide] of [
    ['hero', 'monster'],
    ['monster', 'hero'],
  ] as const)
    for (const attacker of inputs[side])
      for (const target of inputs[otherSide]) {
        const [{ penetration }, { defence }] = [attacker, target];
        if (defence < 0 && dealsLessDamage(rule, [attacker, target], [attacker, { ...target, defence: 0 }]))
          refuse(
            { input: otherSide, key: target.key, field: 'defence' },
            say(
              `The damage formula ${formula} does not work for a defence of ${defence}: it would protect ${target.key} better than a defence of 0. Raise the defence, or change the formula.`,
              `피해 수식 ${formula}은(는) 방어력 ${defence}에서 성립하지 않습니다. ${target.key}이(가) 방어력 0일 때보다 피해를 덜 받게 됩니다. 방어력을 높이거나 수식을 바꾸세요.`,
            ),
          );
        if (
          penetration > 0 &&
          dealsLessDamage(rule, [attacker, target], [{ ...attacker, penetration: 0 }, target])
        )
          refuse(
            { input: side, key: attacker.key, field: 'penetration' },
            say(
              `The damage formula ${formula} does not work for a penetration of ${penetration}: ${target.key} would take less damage than with none. Lower the penetration, or change the formula.`,
              `피해 수식 ${formula}은(는) 관통 ${penetration}에서 성립하지 않습니다. ${target.key}이(가) 관통이 없을 때보다 피해를 덜 받게 됩니다. 관통을 낮추거나 수식을 바꾸세요.`,
            ),
          );
      }
}

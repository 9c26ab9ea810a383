import { say, type Simulation } from 'steelyard/model';
import type { BattleParams } from '../declaration';
import { isLess } from '../fighters/compare';
import type { Fighter } from '../fighters/fighter';
import { killOrder } from '../fighters/targeting';

const method = say(
  'On paper, each kill takes HP ÷ DPS, and each monster deals its average damage until then. Whole hits, overkill, dodge and the guard cooldown are left out.',
  '손계산은 적마다 체력 ÷ DPS만큼 걸리고, 그때까지 각 몬스터가 평균 피해를 준다고 봅니다. 타수 단위, 초과 피해, 회피, 터치 방어 쿨타임은 빠져 있습니다.',
);

/** The spreadsheet method, for comparison. */
export function paperEstimate(
  hero: Fighter,
  monsters: readonly Fighter[],
  params: BattleParams,
): Simulation['estimate'] {
  if (monsters.some((monster) => hero.damagePerSecondOn(monster) === 0))
    return { method, figures: { win: 0 } };
  const taken = 1 - params.guard * params.guardReduction;
  let clearSeconds = 0;
  let damage = 0;
  for (const monster of killOrder(monsters, params.targeting)) {
    clearSeconds += monster.fullHealth / hero.damagePerSecondOn(monster);
    damage += monster.damagePerSecondOn(hero) * taken * clearSeconds;
  }
  if (isLess(params.timeLimit, clearSeconds)) return { method, figures: { win: 0 } };
  const wins = params.ties === 'hero' ? !isLess(hero.fullHealth, damage) : isLess(damage, hero.fullHealth);
  return { method, figures: { win: Number(wins), clearSeconds, hpLeft: hero.fullHealth - damage } };
}

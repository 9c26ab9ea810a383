import { say, type Simulation } from 'steelyard/model';
import { Fight } from '../combat/fight';
import type { BattleSetup } from '../declaration';
import { Fighter } from '../fighters/fighter';
import { fightAssumptions } from '../report/fight-assumptions';
import { fightMetrics } from '../report/fight-metrics';
import { fightTracer } from '../report/fight-trace';
import { paperEstimate } from '../report/paper';

const BARE = say(
  'Every monster can reach the hero from the start. Shields absorb first, overkill is lost, and nobody heals.',
  '모든 몬스터가 처음부터 영웅을 공격할 수 있습니다. 보호막이 먼저 소모되고, 초과 피해는 버려지며, 회복은 없습니다.',
);

export function fight(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const heroes = inputs.hero.map((row, at) => new Fighter(row, 'hero', at, setup));
  const monsters = inputs.monster.map((row, at) => new Fighter(row, 'monster', heroes.length + at, setup));
  const played = new Fight(heroes, monsters, setup);
  const record = fightMetrics(setup, played, heroes, monsters);
  const startTrace = fightTracer(outputs, heroes, monsters);
  return {
    trial: (traced) => record(played.play(traced ? startTrace(({ fullHealth }) => fullHealth) : null)),
    trialsPerChunk: Math.ceil(49_152 / heroes.length),
    assumptions: fightAssumptions(setup, [...inputs.hero, ...inputs.monster], [BARE]),
    estimate: heroes.length === 1 ? paperEstimate(heroes[0]!, monsters, params) : undefined,
  };
}

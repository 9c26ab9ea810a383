import { say, type Simulation } from 'steelyard/model';
import { Fight } from '../combat/fight';
import { Fighter } from '../combat/fighter';
import type { BattleSetup } from '../declaration';
import { fightAssumptions } from '../report/fight-assumptions';
import { fightMetrics } from '../report/fight-metrics';
import { fightTracer } from '../report/fight-trace';
import { paperEstimate } from '../report/paper';

const BARE = say(
  'Every monster can reach the hero from the start. Shields absorb first, overkill is lost, and nobody heals.',
  '모든 몬스터가 처음부터 영웅을 공격할 수 있습니다. 보호막이 먼저 소모되고, 초과 피해는 버려지며, 회복은 없습니다.',
);

export function fight({ inputs, params, outputs, stream }: BattleSetup): Simulation {
  const rows = [...inputs.hero, ...inputs.monster];
  const cast = rows.map((row, index) => new Fighter(row, index, stream(`attack ${index}`)));
  const [hero, monsters] = [cast[0]!, cast.slice(1)];
  const played = new Fight(hero, monsters, params, stream);
  const record = fightMetrics(outputs, played, hero, monsters);
  const startTrace = fightTracer(outputs, hero, monsters);
  return {
    trial: (traced) => record(played.play(traced ? startTrace(hero.fullHealth) : null)),
    trialsPerChunk: 49_152,
    assumptions: fightAssumptions(rows, params, [BARE]),
    estimate: paperEstimate(hero, monsters, params),
  };
}

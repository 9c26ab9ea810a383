import type { Simulation } from 'steelyard/model';
import { Formation, rowsOf } from '../combat/formation';
import type { BattleSetup } from '../declaration';
import { loadoutOf } from '../growth/loadouts';
import { buildAssumptions } from '../report/build-assumptions';
import { fightMetrics } from '../report/fight-metrics';
import { fightTracer } from '../report/fight-trace';
import { Kit } from '../run/kit';

export function node(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const kit = new Kit(setup);
  const { encounter } = kit;
  const { fighter } = kit.hero;
  const formation = new Formation(rowsOf(inputs.monster, params), setup);
  const { total } = loadoutOf(setup, params.loadout[0]);
  const record = fightMetrics(setup, encounter, [fighter], formation.monsters);
  const startTrace = fightTracer(outputs, [fighter], formation.monsters);
  return {
    trial(traced) {
      kit.start(total, 0);
      encounter.watcher = traced ? startTrace(({ health }) => health) : null;
      return record(encounter.play(formation, 0));
    },
    trialsPerChunk: 8192,
    assumptions: buildAssumptions(setup),
  };
}

import type { Simulation } from 'steelyard/model';
import { Formation, rowsOf } from '../combat/formation';
import type { BattleSetup } from '../declaration';
import { loadoutOf } from '../growth/loadouts';
import { buildAssumptions } from '../report/build-assumptions';
import { fightMetrics } from '../report/fight-metrics';
import { fightTracer } from '../report/fight-trace';
import { PlayerState } from '../run/player-state';

export function node(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const player = new PlayerState(setup);
  const { encounter } = player;
  const { fighter } = player.hero;
  const formation = new Formation(rowsOf(inputs.monster, params), setup);
  const { total } = loadoutOf(setup, params.loadout[0]);
  const record = fightMetrics(setup, encounter, [fighter], formation.monsters);
  const startTrace = fightTracer(outputs, [fighter], formation.monsters);
  return {
    trial(traced) {
      player.start(total, 0);
      encounter.observer = traced ? startTrace(({ health }) => health) : null;
      return record(encounter.play(formation, 0));
    },
    trialsPerChunk: 8192,
    assumptions: buildAssumptions(setup),
  };
}

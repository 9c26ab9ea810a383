import { say, type Simulation } from 'steelyard/model';
import { Formation } from '../combat/formation';
import { nameOf, type BattleSetup } from '../declaration';
import { loadoutOf } from '../growth/loadouts';
import { buildAssumptions } from '../report/build-assumptions';
import { TIMED_OUT } from '../report/labels';
import { PlayerState } from '../run/player-state';

const MAX_HEROES = 100;

export function matchups(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  if (inputs.hero.length === 0 || inputs.hero.length > MAX_HEROES)
    setup.refuse(
      { input: 'hero' },
      say(
        `The table of heroes must have from 1 to ${MAX_HEROES} rows.`,
        `영웅 테이블은 1~${MAX_HEROES}행이어야 합니다.`,
      ),
    );
  const players = inputs.hero.map((row) => new PlayerState(setup, row));
  const formations = inputs.monster.map((row) => new Formation([[row], [], []], setup));
  const { total } = loadoutOf(setup, params.loadout[0]);
  const timeout = outputs.share('timeout', TIMED_OUT);
  const wins = outputs.matrix('wins', {
    label: say('Win rate of each hero against each monster', '영웅별·몬스터별 승률'),
    rows: inputs.hero.map(nameOf),
    columns: inputs.monster.map(nameOf),
  });
  const beaten = inputs.hero.map((row) =>
    outputs.distribution(`win.${row.key}`, {
      label: say(`${nameOf(row)}: win rate`, `${nameOf(row)}: 승률`),
      condition: say('against all of the monsters', '전체 몬스터 기준'),
      unit: 'share',
      keeps: 'mean',
    }),
  );
  return {
    trial() {
      let [score, hasTimedOut] = [0, false];
      players.forEach((player, row) => {
        let won = 0;
        formations.forEach((formation, column) => {
          player.start(total, column);
          const ending = player.encounter.play(formation, column);
          hasTimedOut ||= ending === 'timedOut';
          if (ending !== 'won') return;
          wins.mark(row, column);
          won++;
        });
        beaten[row]!.record(won / formations.length);
        score += won;
      });
      timeout.record(hasTimedOut);
      return score;
    },
    trialsPerChunk: Math.ceil(8192 / (players.length * formations.length)),
    assumptions: buildAssumptions(setup),
  };
}

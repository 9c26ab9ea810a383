import { say, type Grid, type Outputs, type RareOutcome } from 'steelyard/model';
import { NEVER } from './frames';
import type { Run } from './run';

export function runMetrics(
  outputs: Outputs,
  grid: Grid,
  fps: number,
  rare: Record<'level' | 'reward', RareOutcome[]>,
) {
  const survive = outputs.share('survive', {
    label: say('Survival', '생존율'),
    outcomes: [say('Survived', '생존'), say('Died', '사망')],
  });
  const deathSeconds = outputs.distribution('deathSeconds', {
    label: say('Time of death', '사망 시각'),
    unit: 'seconds',
    condition: say('in runs that were lost', '사망한 런 기준'),
    given: { share: 'survive', happened: false },
    remaining: { name: 'alive', label: say('Players still alive', '생존 중인 플레이어'), grid },
  });
  const peakEnemies = outputs.distribution('peakEnemies', {
    label: say('Most enemies at once', '최대 동시 적 수'),
  });
  const level = outputs.distribution('level', { label: say('Final level', '최종 레벨'), rare: rare.level });
  const reward = outputs.distribution('reward', {
    label: say('Permanent reward', '영구 보상'),
    rare: rare.reward,
  });
  return (run: Run): void => {
    survive.record(run.deathFrame === NEVER);
    if (run.deathFrame !== NEVER) deathSeconds.record(run.deathFrame / fps);
    peakEnemies.record(run.horde.peak);
    level.record(run.growth.level);
    reward.record(run.reward);
  };
}

/** A later death is better, any survival is better still, and the best run is the one least in danger. */
export const scoreOf = ({ deathFrame, health }: Run, endFrame: number): number =>
  deathFrame === NEVER ? 1 + health.lowest / health.full : deathFrame / endFrame;

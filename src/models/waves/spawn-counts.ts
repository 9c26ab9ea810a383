// What became of the enemies that were due. Each count runs until the player dies or the stage ends.
import { inTable, say, type Flag, type Outputs, type Text } from 'steelyard/model';
import type { Params } from './declaration';
import { NEVER } from './frames';
import type { Run } from './run';
import type { Script } from './script';
import { isSwarm } from './triggers';

const TABLE = say('Spawns in play', '플레이 중의 스폰');
const COLUMN = say('Enemies in a run', '런당 적 수');

export function spawnMetrics(
  outputs: Outputs,
  { director, fillers, triggers }: Script,
  overflow: Params['overflow'],
) {
  const declare = (name: string, row: Text, flag?: Omit<Flag, 'above'>) =>
    outputs.distribution(name, {
      ...inTable(TABLE, row, COLUMN),
      label: row,
      keeps: 'mean',
      flags: flag && [{ above: 0, ...flag }],
    });
  const hasCap = director.hardCap < Infinity;
  const spawned = declare('entered', say('Scripted enemies that came', '등장한 스크립트 적'));
  const overCap =
    hasCap &&
    (overflow === 'wait'
      ? declare('heldBack', say('Held back by the hard cap', '하드 캡 때문에 대기한 적'))
      : declare('dropped', say('Dropped by the hard cap', '하드 캡 때문에 버려진 적'), {
          label: say('Never came', '나오지 못함'),
        }));
  const stranded =
    ((hasCap && overflow === 'wait') || triggers.some(({ group }) => isSwarm(group))) &&
    declare('stillWaiting', say('Still waiting when the stage ended', '스테이지가 끝날 때까지 대기한 적'), {
      label: say('Never came', '나오지 못함'),
    });
  const skipped =
    fillers.some(({ fillerWeight }) => fillerWeight > 0) &&
    declare('fillersSkipped', say('Fillers skipped for lack of room', '자리가 없어 건너뛴 절차적 스폰'));
  return ({ queue, deathFrame, fillersSkipped }: Run): void => {
    spawned.record(queue.spawned);
    if (overCap) overCap.record(queue.overCap);
    if (stranded) stranded.record(deathFrame === NEVER ? queue.units : 0);
    if (skipped) skipped.record(fillersSkipped);
  };
}

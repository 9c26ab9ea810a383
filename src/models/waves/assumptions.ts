import { percent, say, type Text } from 'steelyard/model';
import type { Inputs, Params } from './declaration';
import { clockTime } from './frames';
import type { Script } from './script';

const OVERFLOW = {
  wait: say('wait in order for room', '자리가 날 때까지 순서대로 대기합니다'),
  drop: say('are dropped', '버립니다'),
};

/** What the tables leave out, and what stands in for it. */
function gapAssumptions({ phases, triggers, endFrame }: Script, rows: Inputs): Text[] {
  const found: Text[] = [];
  if (!phases[0]!.row) {
    const start = phases[1] && clockTime(phases[1].row!.startSec);
    found.push(
      say(
        `${start ? `Before the first phase, at ${start},` : 'There are no phases, so'} both multipliers are 1 and only the hard cap applies.`,
        `${start ? `첫 페이즈(${start}) 전에는` : '페이즈가 없으므로'} 두 배율은 1이고 하드 캡만 적용됩니다.`,
      ),
    );
  }
  if (triggers.some(({ frame }) => frame >= endFrame))
    found.push(
      say(
        'Triggers at or after the end of the stage never fire.',
        '스테이지 종료 시각 이후의 트리거는 발동하지 않습니다.',
      ),
    );
  if (!rows.enemies.some(({ fillerWeight }) => fillerWeight > 0))
    found.push(
      say(
        'No enemy has a filler weight, so there are no fillers.',
        '절차적 스폰 가중치를 가진 적이 없어 절차적 스폰이 없습니다.',
      ),
    );
  return found;
}

export function assumptions(script: Script, rows: Inputs, params: Params): Text[] {
  const { fps, hardCap, swarmBatch, swarmGapFrames, boostSec } = rows.director[0]!;
  const [avoid, collect, spread] = [params.avoid, params.collect, rows.player[0]!.buildSpread].map(percent);
  const { expBoost, boostsStack, spikeSec } = params;
  const overflow = OVERFLOW[params.overflow];
  return [
    ...gapAssumptions(script, rows),
    say(
      `Time passes in whole frames, ${fps} a second. A phase’s difficulty multiplies the HP and damage of the enemies that spawn in it.`,
      `시간은 초당 ${fps}프레임 단위로 흐릅니다. 페이즈의 난이도 배율은 그 페이즈에 스폰된 적의 체력과 피해에 곱해집니다.`,
    ),
    say(
      `A phase’s cap limits only fillers. Scripted spawns over the hard cap of ${hardCap} ${overflow.en}.`,
      `페이즈의 최대 적 수는 절차적 스폰에만 적용됩니다. 하드 캡(${hardCap})을 넘는 스크립트 스폰은 ${overflow.ko}.`,
    ),
    say(
      `A swarm comes out ${swarmBatch} at a time, every ${swarmGapFrames} frames. A filler is skipped if there is no room or the queue is not empty.`,
      `스웜은 ${swarmGapFrames}프레임마다 ${swarmBatch}마리씩 나옵니다. 자리가 없거나 큐가 비어 있지 않으면 절차적 스폰은 건너뜁니다.`,
    ),
    say(
      `Kills in the ${boostSec} s before a spike give ${expBoost} times the EXP. Overlapping boosts ${boostsStack ? 'multiply' : 'count once'}.`,
      `스파이크 전 ${boostSec}초 동안 처치한 적은 경험치를 ${expBoost}배 줍니다. 겹친 부스트는 ${boostsStack ? '곱해집니다' : '한 번만 적용됩니다'}.`,
    ),
    say(
      'The player attacks the oldest enemies, also while they approach, and never misses. Overkill is lost.',
      '플레이어는 접근 중인 적을 포함해 먼저 나온 적부터 공격하며 빗나가지 않습니다. 초과 피해는 사라집니다.',
    ),
    say(
      `The player avoids ${avoid} of hits and collects ${collect} of gems, however crowded it is. Build luck moves a run’s damage by up to ${spread} either way.`,
      `플레이어는 적의 수와 관계없이 공격의 ${avoid}를 피하고 젬의 ${collect}를 획득합니다. 빌드 운에 따라 런마다 피해가 최대 ±${spread} 달라집니다.`,
    ),
    say(
      `A death belongs to the latest spike if it comes within ${spikeSec} s of it. A lost run keeps its boss rewards.`,
      `직전 스파이크 후 ${spikeSec}초 안의 사망은 그 스파이크의 사망으로 셉니다. 사망해도 보스 보상은 유지됩니다.`,
    ),
  ];
}

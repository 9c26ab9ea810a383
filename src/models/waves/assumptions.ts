import { percent, say, type Schedule, type Text } from 'steelyard/model';
import type { Inputs, Params } from './declaration';
import { clockTime } from './frames';
import type { Script } from './script';
import { isSwarm } from './triggers';

const OVERFLOW = {
  wait: say('wait in order for room', '자리가 날 때까지 순서대로 대기합니다'),
  drop: say('are dropped', '버립니다'),
};

const ifTrue = (holds: boolean, line: Text) => (holds ? [line] : []);

/** What the tables leave out, and what stands in for it. */
function gapAssumptions(
  { plan, lengthSec }: Schedule,
  { phases, triggers, endFrame }: Script,
  rows: Inputs,
): Text[] {
  const [start, end] = [phases[1] && clockTime(Number(phases[1].row!.startSec)), clockTime(lengthSec)];
  const hasWeights = rows.enemies.some(({ fillerWeight }) => fillerWeight > 0);
  return [
    ...ifTrue(
      !phases[0]!.row,
      say(
        `${start ? `Before the first phase, at ${start},` : 'There are no phases, so'} both multipliers are 1.`,
        `${start ? `첫 페이즈(${start}) 전에는` : '페이즈가 없으므로'} 두 배율은 1입니다.`,
      ),
    ),
    ...ifTrue(
      plan.lengthSec === null && Boolean(plan.tailSec),
      say(
        `The stage has no length of its own, so it ends ${plan.tailSec} s after its last spawn or phase, at ${end}.`,
        `스테이지 길이가 따로 없으므로 마지막 스폰이나 페이즈의 ${plan.tailSec}초 뒤인 ${end}에 끝납니다.`,
      ),
    ),
    ...ifTrue(
      plan.lengthSec === null && !plan.tailSec,
      say(
        `The stage has no length of its own, so it ends with its spawns, at ${end}. The enemies that are left need not be killed.`,
        `스테이지 길이가 따로 없으므로 스폰이 끝나는 ${end}에 끝납니다. 남은 적은 처치하지 않아도 됩니다.`,
      ),
    ),
    ...ifTrue(
      triggers.some(({ frame }) => frame >= endFrame),
      say(
        'Triggers that the stage does not reach never fire.',
        '스테이지가 끝날 때까지 도달하지 못한 트리거는 발동하지 않습니다.',
      ),
    ),
    ...ifTrue(
      !hasWeights,
      say(
        'No enemy has a filler weight, so there are no fillers.',
        '절차적 스폰 가중치를 가진 적이 없어 절차적 스폰이 없습니다.',
      ),
    ),
    ...ifTrue(
      hasWeights && rows.director.length === 0,
      say(
        'Some enemies have a filler weight, but there is no director to send fillers, so none come.',
        '절차적 스폰 가중치를 가진 적이 있지만 디렉터가 없어 절차적 스폰은 나오지 않습니다.',
      ),
    ),
  ];
}

function spawnAssumptions({ director, phases, triggers, fillers }: Script, params: Params): Text[] {
  const { fps, hardCap, swarmBatch, swarmGapFrames } = director;
  const overflow = OVERFLOW[params.overflow];
  return [
    say(`Time passes in whole frames, ${fps} a second.`, `시간은 초당 ${fps}프레임 단위로 흐릅니다.`),
    ...ifTrue(
      phases.some(({ row }) => row),
      say(
        'A phase’s difficulty multiplies the HP and damage of the enemies that spawn in it. Its spawn interval and its cap apply only to fillers.',
        '페이즈의 난이도 배율은 그 페이즈에 스폰된 적의 체력과 피해에 곱해집니다. 스폰 간격 배율과 최대 적 수는 절차적 스폰에만 적용됩니다.',
      ),
    ),
    hardCap < Infinity
      ? say(
          `Scripted spawns over the hard cap of ${hardCap} ${overflow.en}.`,
          `하드 캡(${hardCap})을 넘는 스크립트 스폰은 ${overflow.ko}.`,
        )
      : say(
          'The tables give no hard cap, so any number of enemies can be alive at once.',
          '테이블에 하드 캡이 없으므로 동시에 살아 있는 적의 수에 제한이 없습니다.',
        ),
    ...ifTrue(
      triggers.some(({ group }) => isSwarm(group)),
      say(
        `A swarm comes out ${swarmBatch} at a time, every ${swarmGapFrames} frames.`,
        `스웜은 ${swarmGapFrames}프레임마다 ${swarmBatch}마리씩 나옵니다.`,
      ),
    ),
    ...ifTrue(
      fillers.some(({ fillerWeight }) => fillerWeight > 0),
      say(
        'Fillers come on top of the timeline’s enemies, and only their phase scales them. One is skipped if there is no room or the queue is not empty.',
        '절차적 스폰은 타임라인의 적과 별도로 나오며 페이즈의 배율만 받습니다. 자리가 없거나 큐가 비어 있지 않으면 건너뜁니다.',
      ),
    ),
  ];
}

export function assumptions(timeline: Schedule, script: Script, rows: Inputs, params: Params): Text[] {
  const { boostSec } = script.director;
  const [avoid, collect, spread] = [params.avoid, params.collect, rows.player[0]!.buildSpread].map(percent);
  const { expBoost, boostsStack, spikeSec } = params;
  const hasSpikes = script.spikes.length > 0;
  return [
    ...gapAssumptions(timeline, script, rows),
    ...spawnAssumptions(script, params),
    ...ifTrue(
      hasSpikes && boostSec > 0,
      say(
        `Kills in the ${boostSec} s before a spike give ${expBoost} times the EXP. Overlapping boosts ${boostsStack ? 'multiply' : 'count once'}.`,
        `스파이크 전 ${boostSec}초 동안 처치한 적은 경험치를 ${expBoost}배 줍니다. 겹친 부스트는 ${boostsStack ? '곱해집니다' : '한 번만 적용됩니다'}.`,
      ),
    ),
    say(
      'The player attacks the oldest enemies, also while they approach, and never misses. Overkill is lost.',
      '플레이어는 접근 중인 적을 포함해 먼저 나온 적부터 공격하며 빗나가지 않습니다. 초과 피해는 사라집니다.',
    ),
    say(
      `The player avoids ${avoid} of hits and collects ${collect} of gems, however crowded it is. Build luck moves a run’s damage by up to ${spread} either way.`,
      `플레이어는 적의 수와 관계없이 공격의 ${avoid}를 피하고 젬의 ${collect}를 획득합니다. 빌드 운에 따라 런마다 피해가 최대 ±${spread} 달라집니다.`,
    ),
    ...ifTrue(
      hasSpikes,
      say(
        `A death belongs to the latest spike if it comes within ${spikeSec} s of it.`,
        `직전 스파이크 후 ${spikeSec}초 안의 사망은 그 스파이크의 사망으로 셉니다.`,
      ),
    ),
    say('A lost run keeps its boss rewards.', '사망해도 보스 보상은 유지됩니다.'),
  ];
}

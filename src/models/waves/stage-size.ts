// Refuses a stage that cannot be played, and says which enemies its end leaves out.
import { say, totalsOf, type Place, type Schedule, type Text } from 'steelyard/model';
import { isListOfTriggers } from './director';
import { clockTime, frameAt } from './frames';
import type { Script } from './script';
import type { Trigger } from './triggers';

const [MAX_ENEMIES, MAX_HOURS] = [1_000_000, 10];
const STOP: Place = { param: 'lengthSec' };

const spellCount = (count: number): string => Math.round(count).toLocaleString('en-US');

const unitsOf = (triggers: readonly Trigger[]) => triggers.reduce((sum, { units }) => sum + units, 0);

/** How many enemies a trial has to play one by one. Under a cap, single triggers wait or are dropped in bulk. */
export const enemiesToPlay = (timeline: Schedule, { director }: Script): number =>
  isListOfTriggers(timeline) && director.hardCap < Infinity ? 0 : totalsOf(timeline).count;

export function refuseUnplayable(
  { lengthSec }: Schedule,
  enemies: number,
  refuse: (place: Place, message: Text) => never,
): void {
  if (lengthSec === 0)
    refuse(
      STOP,
      say(
        'This stage has no length, so there is nothing to survive. Set where the stage stops.',
        '스테이지 길이가 0이라 플레이할 수 없습니다. 스테이지 종료 시각을 정하세요.',
      ),
    );
  if (enemies <= MAX_ENEMIES && lengthSec <= MAX_HOURS * 3600) return;
  const [count, most, seconds] = [enemies, MAX_ENEMIES, Math.ceil(lengthSec)].map(spellCount);
  const size = say(`lasts ${seconds} s`, `길이는 ${seconds}초`);
  const full =
    enemies > 0 ? say(`has ${count} enemies and ${size.en}`, `적은 ${count}마리, ${size.ko}`) : size;
  refuse(
    STOP,
    say(
      `This stage ${full.en}. At most ${most} enemies and ${MAX_HOURS} hours can be played. Set where the stage stops, to play its first part.`,
      `이 스테이지의 ${full.ko}입니다. 플레이할 수 있는 한도는 ${most}마리, ${MAX_HOURS}시간입니다. 스테이지 종료 시각을 정해 앞부분만 플레이하세요.`,
    ),
  );
}

export function warnOfEnd(
  timeline: Schedule,
  { triggers, endFrame, director, kinds }: Script,
  warn: (place: Place, message: Text) => void,
): void {
  const end = clockTime(timeline.lengthSec);
  const filled = triggers.filter(({ units }) => units > 0);
  const late = filled.filter(({ frame }) => frame >= endFrame);
  const split = filled.filter(({ frame, group }) => frame < endFrame && group.last > timeline.lengthSec);
  const cut =
    unitsOf(late) +
    unitsOf(split) -
    totalsOf(
      timeline,
      split.map(({ group }) => group),
    ).count;
  if (cut >= 0.5) {
    const { part, values } = (split[0] ?? late[0]!).group.planned;
    warn(
      { input: part, key: values.key, field: 'triggerSec' },
      say(
        `The stage ends at ${end}, before all of these have come. Enemies that never come, in all: ${spellCount(cut)}.`,
        `이 적이 다 나오기 전인 ${end}에 스테이지가 끝납니다. 나오지 못하는 적은 모두 ${spellCount(cut)}마리입니다.`,
      ),
    );
  }
  const unfought = filled.filter(
    ({ frame, group: { mix, role } }) =>
      frame < endFrame &&
      frame === frameAt(timeline.lengthSec, director.fps) &&
      (timeline.plan.lengthSec === null ||
        mix.some(({ enemy }) => kinds.enemies[kinds.of(enemy, role)]!.isBoss)),
  );
  if (unfought.length === 0) return;
  const names = [...new Set(unfought.flatMap(({ group }) => group.mix.map(({ name }) => name)))].join(', ');
  warn(
    STOP,
    say(
      `The stage ends at ${end}, just as these come, so survival does not include the fight with them: ${names}.`,
      `다음 적이 나오는 순간인 ${end}에 스테이지가 끝나므로, 이들과의 전투는 생존율에 반영되지 않습니다: ${names}.`,
    ),
  );
}

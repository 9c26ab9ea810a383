// The exact metrics that every timeline has.
import type { Text } from '../model/fields.js';
import type { Setup, Simulation } from '../model/model.js';
import type { ExactSpec, Outputs } from '../model/outputs.js';
import { inTable, say } from '../model/words.js';
import { totalsOf } from './amounts.js';
import { PLAYER_VARIABLES } from './curves.js';
import {
  leastMarginOf,
  MAX_MINUTES,
  MAX_WAVES,
  peakDamagesOf,
  peakPaceOf,
  periodsOf,
  type Period,
} from './figures.js';
import type { timelineParams } from './inputs.js';
import { hasEstimatedTimes, type Schedule } from './schedule.js';

/** Past this, about three years, a time has too few digits left to tell one spawn from the next. */
export const LONGEST_STAGE = 100_000_000;

type MetricsSetup = Setup<Record<never, never>, typeof timelineParams> & { timeline: Schedule };
type Declare = Outputs['exact'];

const WHOLE_STAGE = say('The stage’s spawns', '스테이지의 스폰');
const BY_WAVE = { title: say('Spawns by wave', '웨이브별 스폰'), x: say('Wave', '웨이브') };
const BY_MINUTE = { title: say('Spawns by minute', '분별 스폰'), x: say('Minute', '분') };

function clockOf(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (count: number) => String(count).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

function checkLength({ timeline, refuse }: MetricsSetup): void {
  if (!(timeline.lengthSec <= LONGEST_STAGE))
    refuse(
      { param: 'lengthSec' },
      say(
        'The stage lasts more than 100,000,000 seconds. Look for a count or a time that is far too large, or say when the stage stops.',
        '스테이지가 1억 초보다 깁니다. 지나치게 큰 수량이나 시간이 있는지 확인하거나 스테이지 종료 시각을 정하세요.',
      ),
    );
}

function checkPlayer({ timeline, params, refuse }: MetricsSetup): void {
  const { uses } = params.playerDamage.over(PLAYER_VARIABLES);
  for (const name of ['exp', 'gold'] as const)
    if (uses.has(name) && !timeline.plan.has[name])
      refuse(
        { param: 'playerDamage' },
        say(
          `The player’s damage uses “${name}”, but no column gives it for the enemies. Choose one, or take it out of the formula.`,
          `플레이어 DPS 수식에 “${name}”이(가) 있지만 적의 해당 값을 주는 열이 없습니다. 열을 고르거나 수식에서 빼세요.`,
        ),
      );
}

function declarePeriod(declare: Declare, { plan }: Schedule, period: Period, damageNeeded: number): void {
  const { number, wave, from, amounts, soFar } = period;
  const { title, x } = wave ? BY_WAVE : BY_MINUTE;
  const more = { chart: { kind: 'bars', x, byColumn: true } } as const;
  const about = wave && { input: 'waves', key: wave.planned.values.key };
  const put = (name: string, column: Text, value: number, unit?: 'seconds') =>
    declare(
      `${wave ? 'wave' : 'minute'}${number}.${name}`,
      { ...inTable(title, String(number), column, more), unit, about },
      value,
    );
  if (plan.has.hp) put('hp', say('HP', '체력'), amounts.hp);
  put('spawned', say('Enemies', '적 수'), amounts.count);
  if (plan.has.hp) put('damageNeeded', say('Damage needed', '필요 DPS'), damageNeeded);
  if (plan.has.exp) put('exp', say('EXP so far', '누적 경험치'), soFar.exp);
  if (plan.has.gold) put('gold', say('Gold so far', '누적 골드'), soFar.gold);
  if (wave) put('start', say('Start', '시작'), from, 'seconds');
}

function declareSpawnMetrics(setup: MetricsSetup, declare: Declare, areHeadlines: boolean): void {
  const { timeline, params, warn } = setup;
  const [{ has }, totals, periods] = [timeline.plan, totalsOf(timeline), periodsOf(timeline)];
  // A model with a cap on enemies can still play a stage whose totals overflow.
  if (!areHeadlines && !Object.values(totals).every(Number.isFinite))
    return warn(
      { input: 'triggers' },
      say(
        'The stage’s spawns are too many to add up, so their totals are left out.',
        '스테이지의 스폰이 너무 많아 합계를 낼 수 없으므로 합계는 뺍니다.',
      ),
    );
  const put = (name: string, label: Text, value: number, more: Partial<ExactSpec> = {}) => {
    const table = { label: WHOLE_STAGE, row: label, column: say('Value', '값') };
    declare(name, { label, ...(!areHeadlines && { table }), ...more }, value);
  };
  const at = ({ time }: { time: number }) => ({ note: say(`At ${clockOf(time)}`, `${clockOf(time)} 시점`) });
  const [most, ...damages] = has.hp ? peakDamagesOf(timeline, params.clearSec, periods) : [];
  const margin = has.hp ? leastMarginOf(timeline, params.clearSec, params.playerDamage) : undefined;

  if (hasEstimatedTimes(timeline.plan))
    warn(
      { input: 'waves' },
      say(
        'Each wave waits for a fight whose time is assumed, so starts, the length and figures a second are estimates.',
        '웨이브마다 전투 시간을 가정했으므로 시작 시각, 길이, 초당 수치는 추정값입니다.',
      ),
    );
  if (margin)
    put('leastMargin', say('The player’s least margin', '플레이어의 최소 여유'), margin.value, {
      ...at(margin),
      unit: 'share',
      flags: [{ below: 0, label: say('Falls behind', '뒤처짐') }],
    });
  if (margin && margin.value < 0)
    warn(
      { param: 'playerDamage' },
      say(
        `The player’s damage falls behind the damage needed, most of all at ${clockOf(margin.time)}.`,
        `플레이어 DPS가 필요 DPS에 못 미칩니다. ${clockOf(margin.time)} 시점에 가장 크게 뒤처집니다.`,
      ),
    );
  put('spawned', say('Enemies in all', '전체 적 수'), totals.count);
  if (has.hp) put('spawnedHp', say('HP in all', '전체 체력'), totals.hp);
  if (most)
    put('peakDamageNeeded', say('Most damage needed a second', '최대 필요 DPS'), most.value, at(most));
  put('lengthSec', say('Length', '길이'), timeline.lengthSec, { unit: 'seconds' });
  const crowd = peakPaceOf(timeline, 'count');
  put('peakEnemiesPerSec', say('Most enemies a second', '초당 적 수 최댓값'), crowd.value, at(crowd));
  const bulk = has.hp && peakPaceOf(timeline, 'hp');
  if (bulk) put('peakHpPerSec', say('Most HP a second', '초당 체력 최댓값'), bulk.value, at(bulk));
  if (has.exp) put('spawnedExp', say('EXP in all', '전체 경험치'), totals.exp);
  if (has.gold) put('spawnedGold', say('Gold in all', '전체 골드'), totals.gold);

  periods.forEach((period, index) => declarePeriod(declare, timeline, period, damages[index]?.value ?? 0));
  const { length: waves } = timeline.waves;
  if (waves > MAX_WAVES || (waves === 0 && timeline.lengthSec > MAX_MINUTES * 60))
    warn(
      { param: 'lengthSec' },
      say(
        `Only the first ${periods.length} ${waves ? 'waves' : 'minutes'} have figures of their own. The totals and peaks cover the whole stage.`,
        `처음 ${periods.length}${waves ? '개 웨이브' : '분'}만 구간별 수치가 있습니다. 합계와 최댓값은 스테이지 전체 기준입니다.`,
      ),
    );
}

/** Adds the stage's exact metrics after a model's own outputs. A name that the model has used stays the model's. */
export const withSpawnMetrics =
  (compile: (setup: MetricsSetup) => Simulation, areHeadlines: boolean) =>
  (setup: MetricsSetup): Simulation => {
    checkLength(setup);
    checkPlayer(setup);
    const taken = new Set<string>();
    const outputs = new Proxy(setup.outputs, {
      get:
        (all, kind: keyof Outputs) =>
        (name: string, ...rest: unknown[]) => {
          taken.add(name);
          return Reflect.apply(all[kind], all, [name, ...rest]);
        },
    });
    const simulation = compile({ ...setup, outputs });
    const declare: Declare = (name, spec, value) => {
      if (!taken.has(name)) setup.outputs.exact(name, spec, value);
    };
    declareSpawnMetrics(setup, declare, areHeadlines);
    return simulation;
  };

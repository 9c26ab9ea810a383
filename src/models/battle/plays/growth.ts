import { inTable, outcome, say, type Simulation, type Text } from 'steelyard/model';
import { PAPER_FIGHT } from '../cards/worth';
import { bareDpsOn } from '../combat/bench';
import { Formation, rowsOf } from '../combat/formation';
import type { BattleSetup } from '../declaration';
import { loadoutOf, SOURCES, type Source } from '../growth/loadouts';
import { noBonuses, type Bonuses } from '../growth/stats';
import { buildAssumptions } from '../report/build-assumptions';
import { onlyRare, rareGains } from '../report/rare-blows';
import { TIMED_OUT } from '../report/labels';
import { PlayerState } from '../run/player-state';

const GAIN = say('DPS gain', 'DPS 증가');
const SHARE = { unit: 'share', keeps: 'mean' } as const;
const BY_CARDS = { chart: { kind: 'line', x: say('Cards held', '보유 카드 수'), y: GAIN } } as const;

const method = (seconds: number) =>
  say(
    `A gain compares the hero’s DPS with that source alone to the bare hero’s. DPS is all damage dealt in ${seconds} s, overkill too, to the listed monsters, which are replaced as they die. Time to kill is for the first of them alone. The hero cannot be hurt.`,
    `증가율은 그 요소 하나만 적용했을 때 기본 영웅 대비 DPS입니다. DPS는 죽으면 바로 채워지는 몬스터에게 ${seconds}초 동안 준 모든 피해(초과 피해 포함)입니다. 처치 시간은 첫 몬스터 한 마리 기준이며, 영웅은 다치지 않습니다.`,
  );

export function growth(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const player = new PlayerState(setup);
  const { hero, encounter, draft } = player;
  const bench = new Formation(rowsOf(inputs.monster, params), setup);
  const bareDps = bareDpsOn(bench, hero, params);
  if (bareDps === 0)
    setup.refuse(
      { input: 'hero', field: 'attackMin' },
      say(
        'The hero deals no damage to these monsters, so a DPS gain cannot be measured.',
        '이 몬스터에게 피해를 주지 못하는 영웅은 DPS 증가율을 잴 수 없습니다.',
      ),
    );
  const single = new Formation([[inputs.monster[0]!], [], []], setup);
  const loadout = loadoutOf(setup, params.loadout[0]);
  const [bare, picks] = [noBonuses(), draft.isEmpty ? 0 : params.picks];

  const heldAfter = (count: number) =>
    player.cards.map((card) => [card, player.chanceOfHolding(card, player.drafted + count)] as const);
  const rareWith = (bonuses: Bonuses, count: number) =>
    rareGains(hero, bonuses, heldAfter(count), bareDps, params);
  const inChart = (row: Text) =>
    inTable(say('What each source adds', '성장 요소별 기여도'), row, GAIN, {
      chart: { kind: 'bars', x: say('Source', '성장 요소') },
    });
  const cards = outputs.distribution('gain.cards', {
    ...inChart(say('Cards', '카드')),
    unit: 'share',
    rare: rareWith(bare, picks),
  });
  const sources = (loadout.key ? (Object.keys(SOURCES) as Source[]) : []).map((source) => ({
    bonuses: loadout.bySource[source],
    gain: outputs.distribution(`gain.${source}`, {
      ...inChart(SOURCES[source]),
      ...SHARE,
      rare: rareWith(loadout.bySource[source], 0),
    }),
  }));
  const grown = outputs.distribution('gain.loadout', {
    label: say('DPS gain of the loadout', '세팅 전체의 DPS 증가'),
    rare: rareWith(loadout.total, 0),
    ...SHARE,
  });
  const all = outputs.distribution('gain.all', {
    label: say('DPS gain with cards too', '카드까지 더한 DPS 증가'),
    rare: rareWith(loadout.total, picks),
    ...SHARE,
  });
  const timeout = outputs.share('timeout', {
    label: TIMED_OUT.label,
    alert: say(
      'Some kills took longer than the time limit. They are left out of the time to kill.',
      '일부 처치가 제한 시간을 넘겼습니다. 처치 시간에서는 빠집니다.',
    ),
  });
  const byCards = Array.from({ length: picks + 1 }, (_, count) => {
    const place = (label: Text, column: Text) =>
      ({ ...inTable(label, `${count}`, column, BY_CARDS), keeps: 'mean' }) as const;
    const gains = say('DPS gain by cards held', '보유 카드 수에 따른 DPS 증가');
    return {
      played: outputs.distribution(`cards.${count}.gain`, {
        ...place(gains, say('Simulated', '시뮬레이션')),
        rare: rareWith(bare, count),
        unit: 'share',
      }),
      linear: outputs.distribution(`cards.${count}.linearGain`, {
        ...place(gains, say('Linear sum', '단순 합산')),
        rare: onlyRare(heldAfter(count).map(([card, chance]) => outcome(card.paperDps, chance))),
        unit: 'share',
      }),
      kill: outputs.distribution(`cards.${count}.killSeconds`, {
        ...place(
          say('Time to kill by cards held', '보유 카드 수에 따른 처치 시간'),
          say('Time to kill', '처치 시간'),
        ),
        unit: 'seconds',
      }),
    };
  });

  function gainNow(): number {
    hero.refillShield();
    return encounter.damagePerSecond(bench, 0) / bareDps - 1;
  }

  function gainOf(bonuses: Bonuses, count: number): number {
    player.start(bonuses, 0);
    for (let pick = 0; pick < count; pick++) player.pick();
    return gainNow();
  }

  return {
    trial() {
      player.start(bare, 0);
      let hasTimedOut = false;
      byCards.forEach(({ played, linear, kill }, count) => {
        if (count > 0) player.pick();
        const gain = gainNow();
        played.record(gain);
        if (count === picks) cards.record(gain);
        linear.record(hero.deck.paperDps);
        hero.refillShield();
        const seconds = encounter.timeToKill(single, 0);
        if (seconds === null) hasTimedOut = true;
        else kill.record(seconds);
      });
      timeout.record(hasTimedOut);
      for (const { bonuses, gain } of sources) gain.record(gainOf(bonuses, 0));
      grown.record(gainOf(loadout.total, 0));
      const gain = gainOf(loadout.total, picks);
      all.record(gain);
      return gain;
    },
    trialsPerChunk: 128,
    assumptions: [
      method(params.benchSeconds),
      ...new Set([...buildAssumptions(setup), ...(picks > 0 ? [PAPER_FIGHT] : [])]),
    ],
  };
}

// Runs that hold a card live longer than those that do not, merely because a long run drafts more. So a lift is
// not read off ordinary runs: the same run is played again with the card added.
import { inTable, percent, say, type Flag, type Simulation } from 'steelyard/model';
import { bareDpsOn } from '../combat/bench';
import { nameOf, type BattleParams, type BattleSetup } from '../declaration';
import { noBonuses } from '../growth/stats';
import { buildAssumptions } from '../report/build-assumptions';
import { rareGains } from '../report/rare-blows';
import { CLEAR_OUTCOMES, CLEAR_RATE } from '../report/labels';
import { Run } from '../run/run';
import { chosenStage } from '../run/stage';

const [CARDS_PER_TRIAL, ARCHETYPES_PER_TRIAL] = [20, 2];

const method = ({ deadLift, dominantLift }: BattleParams) =>
  say(
    `A card’s lift is what one more copy, held from the start, adds to the clear rate with the same random numbers. It is dead where that is surely under ${percent(deadLift)}, and dominant where it is surely over ${percent(dominantLift)}. An archetype’s lift is what seeking it adds, compared with always taking the highest grade. The pick rate counts only the runs that were offered the card, and DPS is measured with that card alone.`,
    `카드의 승률 기여는 그 카드를 한 장 더 들고 시작했을 때 같은 난수에서 오르는 클리어율입니다. 확실히 ${percent(deadLift)} 미만이면 사장, 확실히 ${percent(dominantLift)} 초과이면 과강으로 표시합니다. 아키타입의 승률 기여는 높은 등급만 고를 때보다 그것을 노렸을 때 달라지는 값입니다. 선택률은 그 카드가 등장한 런 기준이고, DPS는 그 카드 한 장만 들었을 때의 값입니다.`,
  );
const [PICKED, LIFT] = [say('Pick rate', '선택률'), say('Lift', '승률 기여')];
const LIFTED = { unit: 'share', keeps: 'lift' } as const;
const [OFFERED, TAKEN] = [1, 2];

export function cards(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const run = new Run(setup);
  const { draft, hero, encounter, cards: all } = run.player;
  const stage = chosenStage(setup);
  const bench = stage.subMaps.flatMap(({ patterns, boss }) => patterns.items[0] ?? boss ?? [])[0]?.formation;
  const [bare, bareDps] = [noBonuses(), bench ? bareDpsOn(bench, hero, params) : 0];
  const turns = setup.stream('cards tested');

  const flags: Flag[] = [
    { below: params.deadLift, mustBeSure: true, label: say('Dead', '사장') },
    { above: params.dominantLift, mustBeSure: true, label: say('Dominant', '과강') },
  ];
  const clear = outputs.share('clear', { label: CLEAR_RATE, outcomes: CLEAR_OUTCOMES });
  const archetypes = inputs.archetype.map((row) => {
    const about = { input: 'archetype', key: row.key };
    const chart = { kind: 'bars', x: say('Archetype', '아키타입') } as const;
    return {
      lift: outputs.distribution(`archetype.${row.key}.lift`, {
        ...inTable(say('Seeking an archetype', '아키타입을 노렸을 때'), nameOf(row), LIFT, { chart }),
        ...LIFTED,
        about,
      }),
      picked: outputs.distribution(`archetype.${row.key}.picked`, {
        ...inTable(
          say('Share of an archetype’s offers that are taken', '아키타입별 선택률'),
          nameOf(row),
          PICKED,
          { chart },
        ),
        unit: 'share',
        keeps: 'mean',
        about,
      }),
    };
  });
  const metrics = all.map((card) => {
    const { row } = card;
    const place = (column: typeof LIFT) => ({
      ...inTable(
        say('Each card', '카드별 결과'),
        `${[...new Set([row.key, nameOf(row)])].join(' ')} (${row.grade})`,
        column,
      ),
      about: { input: 'card', key: row.key },
    });
    return {
      picked: outputs.share(`card.${row.key}.picked`, place(PICKED)),
      lift: outputs.distribution(`card.${row.key}.lift`, { ...place(LIFT), ...LIFTED, flags }),
      dps: outputs.distribution(`card.${row.key}.dps`, {
        ...place(say('DPS gain', 'DPS 증가')),
        rare: rareGains(hero, bare, [[card, 1]], bareDps, params),
        unit: 'share',
        keeps: 'mean',
      }),
    };
  });

  const seen = new Uint8Array(all.length);
  const [offers, taken] = [new Int32Array(archetypes.length), new Int32Array(archetypes.length)];
  const noteOffer: typeof draft.onOffer = ({ index, archetype }, isTaken) => {
    seen[index] = Math.max(seen[index]!, isTaken ? TAKEN : OFFERED);
    if (archetype < 0) return;
    offers[archetype]!++;
    taken[archetype]! += Number(isTaken);
  };
  const { targetArchetype } = draft;

  function playAsUsual(): number {
    for (const tally of [seen, offers, taken]) tally.fill(0);
    draft.onOffer = noteOffer;
    const isCleared = run.play(stage, stage.index);
    draft.onOffer = null;
    clear.record(isCleared);
    seen.forEach((state, at) => state > 0 && metrics[at]!.picked.record(state === TAKEN));
    offers.forEach((count, at) => count > 0 && archetypes[at]!.picked.record(taken[at]! / count));
    return Number(isCleared);
  }

  function benchDps(card: (typeof all)[number] | null): number {
    encounter.levels = null;
    hero.start(bare);
    if (card) hero.take(card);
    const dps = encounter.damagePerSecond(bench!, 0);
    encounter.levels = run.levels;
    return dps;
  }

  /** Tests `count` consecutive indexes from a random start, so that all are tested equally often. */
  function testSome(count: number, among: number, test: (at: number) => void): void {
    const first = turns.below(among);
    for (let step = 0; step < Math.min(count, among); step++) test((first + step) % among);
  }

  return {
    trial() {
      const usual = playAsUsual();
      const usualDps = bareDps > 0 ? benchDps(null) : null;
      testSome(CARDS_PER_TRIAL, all.length, (at) => {
        metrics[at]!.lift.record(Number(run.play(stage, stage.index, null, all[at])) - usual);
        if (usualDps !== null) metrics[at]!.dps.record((benchDps(all[at]!) - usualDps) / bareDps);
      });
      draft.policy = 'highest';
      const baseline = archetypes.length > 0 ? Number(run.play(stage, stage.index)) : 0;
      testSome(ARCHETYPES_PER_TRIAL, archetypes.length, (at) => {
        [draft.policy, draft.targetArchetype] = ['archetype', at];
        archetypes[at]!.lift.record(Number(run.play(stage, stage.index)) - baseline);
      });
      [draft.policy, draft.targetArchetype] = [params.policy, targetArchetype];
      return usual;
    },
    trialsPerChunk: Math.ceil(64 / stage.subMaps.length),
    assumptions: buildAssumptions(setup, [method(params)]),
  };
}

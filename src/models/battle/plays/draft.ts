import { inTable, outcome, say, type Simulation } from 'steelyard/model';
import { nameOf, type BattleSetup } from '../declaration';
import { draftAssumptions } from '../report/build-assumptions';
import { PlayerState } from '../run/player-state';

const BY_GRADE = say('Cards by grade', '등급별 카드 수');
const ANY = say('Runs that hold a grade', '등급별 보유 확률');
const BUILDS = say('How often an archetype comes together', '아키타입 완성 확률');

export function draft(setup: BattleSetup): Simulation {
  const { inputs, params, outputs } = setup;
  const player = new PlayerState(setup);
  const [offers, { deck }] = [player.draft, player.hero];
  const { picks, buildSize } = params;
  const byGrade = { chart: { kind: 'bars', x: say('Grade', '등급') } } as const;
  const grades = inputs.grade.map(({ key }, grade) => ({
    cards: outputs.distribution(`cards.${key}`, {
      ...inTable(BY_GRADE, key, say('Cards', '카드 수'), byGrade),
      about: { input: 'grade', key },
      rare: player.cards
        .filter((card) => card.grade === grade)
        .map((card) => outcome(1, picks * offers.timesOffered(card))),
    }),
    any: outputs.share(`any.${key}`, inTable(ANY, key, say('At least one', '1장 이상'))),
    orBetter: outputs.share(`orBetter.${key}`, inTable(ANY, key, say('This or better', '이 등급 이상'))),
  }));
  const built = say(`${buildSize} cards or more`, `${buildSize}장 이상`);
  const anyBuild =
    inputs.archetype.length > 0
      ? outputs.share('anyBuild', { label: say(`Any archetype with ${built.en}`, `한 아키타입 ${built.ko}`) })
      : null;
  const builds = inputs.archetype.map((row) =>
    outputs.share(
      `build.${row.key}`,
      inTable(BUILDS, nameOf(row), built, { chart: { kind: 'bars', x: say('Archetype', '아키타입') } }),
    ),
  );
  const counts = new Int32Array(grades.length);

  const odds = offers.exactOdds();
  const exact = inputs.grade.flatMap(({ key }, grade) => {
    const chanceOf = (fits: (other: number) => boolean) =>
      offers.pools.items.reduce((sum, pool, at) => sum + (fits(pool.grade) ? odds![at]! : 0), 0);
    if (!odds) return [];
    const [own, better] = [chanceOf((other) => other === grade), chanceOf((other) => other >= grade)];
    return [
      [`cards.${key}`, picks * own],
      [`any.${key}`, 1 - (1 - own) ** picks],
      [`orBetter.${key}`, 1 - (1 - better) ** picks],
    ] as const;
  });

  return {
    trial() {
      deck.clear();
      counts.fill(0);
      let [best, score] = [0, 0];
      for (let pick = 0; pick < picks; pick++) {
        const card = offers.pick(deck);
        deck.count(card);
        counts[card.grade]!++;
        best = Math.max(best, card.grade);
        score += card.grade;
      }
      grades.forEach(({ cards, any, orBetter }, grade) => {
        cards.record(counts[grade]!);
        any.record(counts[grade]! > 0);
        orBetter.record(best >= grade);
      });
      anyBuild?.record(deck.largestArchetypeCount >= buildSize);
      builds.forEach((build, at) => build.record(deck.byArchetype[at]! >= buildSize));
      return score;
    },
    trialsPerChunk: 8192,
    assumptions: draftAssumptions(setup),
    exact: Object.fromEntries(exact),
  };
}

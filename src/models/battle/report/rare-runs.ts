// Estimates the rare nodes, patterns and cards that could move the mean of a run's metric.
import { outcome, RARE } from 'steelyard/model';
import { timesInFight } from '../cards/worth';
import type { BattleSetup } from '../declaration';
import type { Run } from '../run/run';
import type { Stage } from '../run/stage';
import { onlyRare, plainSeconds, sumOf } from './rare-blows';

/** Covers the first `count` sub-maps. `gold` is what is found on the way, without the stage's rewards. */
export function rareInRun(
  { inputs, params }: BattleSetup,
  { player, levels }: Run,
  stage: Stage,
  count?: number,
) {
  const subMaps = stage.subMaps.slice(0, count);
  const { fighter } = player.hero;
  const nodes = subMaps.flatMap(({ row, nodes: { any, fights, others } }) =>
    any.items.map((node, at) => {
      // Where the number of fights is bounded, a node may be drawn among its own kind alone.
      const kind = node.type.kind === 'fight' ? fights : others;
      const isForced = kind === fights ? row.fightsMin > 0 : row.fightsMax < row.nodesMax;
      return {
        ...node.type,
        times: row.nodesMax * (isForced ? kind.odds[kind.items.indexOf(node)]! : any.odds[at]!),
      };
    }),
  );
  const patterns = subMaps.flatMap(({ row, nodes: { any }, patterns: { items, odds } }) => {
    const share = sumOf(any.items, ({ type }, at) => (type.kind === 'fight' ? any.odds[at]! : 0));
    return items.map(({ formation: { monsters } }, at) => {
      const seconds = plainSeconds([fighter], monsters, params);
      const attacks = sumOf([fighter, ...monsters], ({ row }) => seconds / row.cooldown);
      return { monsters, seconds, attacks, times: (row.fightsMin + row.nodesMax * share) * odds[at]! };
    });
  });
  const mostNodes = sumOf(subMaps, ({ row }) => row.nodesMax);
  const fromCards = (action: 'gold' | 'exp') =>
    player.cards
      .filter(({ row }) => row.action === action)
      .map((card) => {
        const held = player.chanceOfHolding(card, player.drafted + inputs.level.length);
        const times = mostNodes * timesInFight(card.row, fighter.row);
        return held < RARE && times > 1
          ? outcome(card.value * times, held)
          : outcome(card.value, held * times);
      });
  const exp = [
    ...patterns.map(({ monsters, times }) =>
      outcome(levels.expFactor * sumOf(monsters, ({ row }) => row.exp ?? 0), times),
    ),
    ...fromCards('exp'),
  ];
  const fightSeconds = onlyRare(patterns.map(({ seconds, times }) => outcome(seconds, times)));
  return {
    gold: [
      ...nodes.map(({ gold, times }) => outcome(gold, times)),
      ...subMaps.map(({ boss }) => outcome(boss?.gold ?? 0)),
      ...fromCards('gold'),
    ].flatMap(({ size, chance }) => (size === 0 ? [] : outcome(size * stage.goldFactor, chance))),
    exp: onlyRare(exp),
    level: onlyRare(exp).map(({ size, chance }) => outcome(levels.levelsCoveredBy(size), chance)),
    seconds: [...fightSeconds, ...onlyRare(nodes.map(({ seconds, times }) => outcome(seconds, times)))],
    fightSeconds,
    attacks: onlyRare(patterns.map(({ attacks, times }) => outcome(attacks, times))),
  };
}

// Estimates the rare kills that could move a mean: of a filler that seldom spawns, or an enemy that seldom dies.
import { outcome, Weighted } from 'steelyard/model';
import type { Inputs } from './declaration';
import type { Script } from './script';

export function rareKills(
  { phases, cast, kinds, fillers: rows, cues, endFrame }: Script,
  { levels }: Inputs,
) {
  const fillers = phases.reduce((sum, { frame, fillerFrames }, at) => {
    const frames = Math.min(endFrame, phases[at + 1]?.frame ?? endFrame) - frame;
    return sum + Math.max(0, Math.ceil(frames / fillerFrames));
  }, 0);
  const { items, odds } = new Weighted(rows, ({ fillerWeight }) => fillerWeight);
  const scripted = new Set(
    cast.flatMap(({ mix, role }) => mix.map(({ enemy }) => kinds.enemies[kinds.of(enemy, role)]!)),
  );
  const kills = [
    ...items.map((enemy, at) => ({ enemy, times: fillers * odds[at]! })),
    ...[...scripted].map((enemy) => ({ enemy, times: 1 })),
  ];
  const mostBoost = cues.reduce((most, { boost }) => Math.max(most, boost?.expMult ?? 1), 1);
  const levelsFor = (exp: number) => {
    let gained = 0;
    for (let left = exp * mostBoost; left > 0 && gained < levels.length - 1;)
      left -= levels[gained++]!.expToNext;
    return gained;
  };
  return {
    reward: kills.filter(({ enemy }) => enemy.isBoss).map(({ enemy, times }) => outcome(enemy.reward, times)),
    level: kills.map(({ enemy, times }) => outcome(levelsFor(enemy.exp), times)),
  };
}

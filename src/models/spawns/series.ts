// The charts of a stage's exact curves.
import {
  curvesOf,
  say,
  type Outputs,
  type PlayerDamage,
  type Schedule,
  type SpawnCurves,
  type Text,
} from 'steelyard/model';

/** With finer steps, the rise and fall between batches would blot a small chart. */
const MAX_STEPS = 240;
const TIME = { label: say('Time', '시간'), unit: 'seconds' } as const;

/** The shortest round step, of a second or more, that covers the stage. */
function stepFor(lengthSec: number): number {
  const least = Math.max(1, lengthSec / MAX_STEPS);
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * [1, 2, 5, 10].find((times) => decade * times >= least)!;
}

/** Declares the charts, and returns the function that draws them. */
export function declareSeries(
  outputs: Outputs,
  timeline: Schedule,
  { clearSec, playerDamage: player }: { clearSec: number; playerDamage: PlayerDamage },
): () => void {
  const [{ has }, step] = [timeline.plan, stepFor(timeline.lengthSec)];
  const grid = { end: Math.floor(timeline.lengthSec / step) * step, step };
  const hasPlayer = curvesOf(timeline, clearSec, { to: 0, player }).player !== undefined;
  type Line = [name: Text, valuesIn: (curves: SpawnCurves) => Float64Array];
  const chart = (name: string, label: Text, y: Text, ...lines: (Line | false)[]) => {
    const drawn = lines.filter((line) => line !== false);
    if (drawn.length === 0) return [];
    const series = outputs.series(name, {
      label,
      x: TIME,
      y: { label: y },
      lines: drawn.map(([own]) => own),
      grid,
    });
    return drawn.map(([, valuesIn], line) => (curves: SpawnCurves) => {
      valuesIn(curves).forEach((value, at) => series.record(line, at * step, value));
    });
  };
  const [needed, enemies, hp, rewards] = [
    say('Damage needed', '필요 DPS'),
    say('Enemies a second', '초당 적 수'),
    say('HP a second', '초당 체력'),
    say('Rewards so far', '누적 보상'),
  ];
  const lines = [
    chart(
      'damageNeeded',
      needed,
      say('Damage a second', '초당 피해량'),
      has.hp && [needed, (curves) => curves.damageNeeded],
      has.hp && hasPlayer && [say('The player’s damage', '플레이어 DPS'), (curves) => curves.player!.damage],
    ),
    chart('enemiesPerSec', enemies, enemies, [enemies, (curves) => curves.enemiesPerSec]),
    chart('hpPerSec', hp, hp, has.hp && [hp, (curves) => curves.hpPerSec]),
    chart(
      'rewards',
      rewards,
      rewards,
      has.exp && [say('EXP', '경험치'), (curves) => curves.soFar.exp],
      has.gold && [say('Gold', '골드'), (curves) => curves.soFar.gold],
    ),
  ].flat();
  return () => {
    const curves = curvesOf(timeline, clearSec, { step, player });
    for (const draw of lines) draw(curves);
  };
}

// Works out the exact curves for the stretch of time that is on screen, once for all of their lanes.
import { unlessRefused } from '../../../../core/base/problems';
import { compileParam } from '../../../../core/binding/formula-params';
import { scheduleFor } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import {
  curvesOf,
  PLAYER_VARIABLES,
  timelineParams,
  type PlayerDamage,
  type SpawnCurves,
} from '../../../../sdk';
import type { AmountName } from '../state/layout';

/** Each step of a curve is this many pixels wide, and shows the highest value within it. */
export const STEP_PIXELS = 2;

export function amountLanesOf({ plan: { has } }: Timeline): AmountName[] {
  const known = { enemiesPerSec: true, hpPerSec: has.hp, damageNeeded: has.hp, exp: has.exp, gold: has.gold };
  return (Object.keys(known) as AmountName[]).filter((name) => known[name]);
}

export const valuesIn = (curves: SpawnCurves, name: AmountName): Float64Array =>
  name === 'exp' || name === 'gold' ? curves.soFar[name] : curves[name];

/** A formula that does not work draws no line. The run says what is wrong with it. */
function playerOf({ params, plan }: Timeline): PlayerDamage | undefined {
  const text = String(params.playerDamage);
  const line = unlessRefused(() =>
    compileParam('playerDamage', timelineParams.playerDamage, text).over(PLAYER_VARIABLES),
  );
  const isKnown = (['exp', 'gold'] as const).every((name) => plan.has[name] || !line?.uses.has(name));
  return line && isKnown ? { over: () => line } : undefined;
}

export interface CurveView {
  from: number;
  to: number;
  step: number;
}

const last = new WeakMap<Timeline, { key: string; curves: SpawnCurves }>();

/** `stretch` multiplies the timeline's times, for an overlay that is fitted to another length. */
export function curvesIn(timeline: Timeline, { from, to, step }: CurveView, stretch = 1): SpawnCurves {
  const key = [from, to, step, stretch].join();
  if (last.get(timeline)?.key !== key) {
    const view = { from: from / stretch, to: to / stretch, step: step / stretch };
    const workOut = (player?: PlayerDamage) =>
      curvesOf(scheduleFor(timeline), Number(timeline.params.clearSec), { ...view, player });
    last.set(timeline, { key, curves: unlessRefused(() => workOut(playerOf(timeline))) ?? workOut() });
  }
  return last.get(timeline)!.curves;
}

/** The next round number that leaves a little room above a value. */
export function ceilingOf(value: number): number {
  if (!(value > 0 && value < Infinity)) return 1;
  const decade = 10 ** Math.floor(Math.log10(value));
  const times = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12].find((round) => round * decade >= value * 1.04)!;
  return Number((times * decade).toPrecision(3));
}

/** The SVG path of a step line through the first `count` values, the first of which starts at `left`. */
export function stepsPath(
  values: Float64Array,
  count: number,
  left: number,
  y: (value: number) => number,
): string {
  let [path, level] = ['', NaN];
  for (let at = 0; at < count; at++) {
    const own = Math.round(y(values[at]!) * 4) / 4;
    if (own === level) continue;
    const x = (left + at * STEP_PIXELS).toFixed(1);
    path += at === 0 ? `M${x} ${own}` : `H${x}V${own}`;
    level = own;
  }
  return path && `${path}H${(left + count * STEP_PIXELS).toFixed(1)}`;
}

/** The runs of steps whose value is above 0. */
export function stretchesIn(values: Float64Array, count: number): [from: number, to: number][] {
  const found: [number, number][] = [];
  for (let at = 0; at < count; at++)
    if (values[at]! > 0 && values[at - 1]! > 0) found.at(-1)![1] = at + 1;
    else if (values[at]! > 0) found.push([at, at + 1]);
  return found;
}

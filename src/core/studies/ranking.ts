// Which knobs of a sensitivity matter most.
type Nudged = Partial<
  Record<'down' | 'up', { deltas: Record<string, { value: number | null; isDetectable: boolean }> }>
>;

const deltasOf = ({ down, up }: Nudged, metric: string) =>
  [down, up].flatMap((nudge) => nudge?.deltas[metric] ?? []);

export const moves = (knob: Nudged, metric: string): boolean =>
  deltasOf(knob, metric).some(({ isDetectable }) => isDetectable);

export function rankKnobs<Knob extends Nudged>(knobs: readonly Knob[], metric: string): Knob[] {
  const sizeOf = (knob: Knob) =>
    Math.max(0, ...deltasOf(knob, metric).map(({ value }) => Math.abs(value ?? 0)));
  return knobs.toSorted((a, b) => sizeOf(b) - sizeOf(a));
}

/** A fight that is always won says nothing by its win rate. */
export const metricThatMoves = <Metric extends { name: string }>(
  metrics: readonly Metric[],
  knobs: readonly Nudged[],
): Metric | undefined =>
  metrics.find(({ name }) => knobs.filter((knob) => moves(knob, name)).length >= Math.min(3, knobs.length)) ??
  metrics[0];

import type { Director, Params } from './declaration';
import { frameAt } from './frames';
import type { Trigger } from './triggers';

/** A moment at which the window before a spike opens or closes. */
export interface Boost {
  frame: number;
  spike: Trigger;
  opens: boolean;
  /** What EXP is multiplied by from here on. */
  expMult: number;
}

export function boostsOf(spikes: readonly Trigger[], { fps, boostSec }: Director, params: Params): Boost[] {
  const windows = spikes
    .map((spike) => ({ spike, from: frameAt(spike.time - boostSec, fps) }))
    .filter(({ spike, from }) => from < spike.frame);
  const edges = [
    ...windows.map(({ spike }) => ({ frame: spike.frame, spike, opens: false })),
    ...windows.map(({ spike, from }) => ({ frame: from, spike, opens: true })),
  ].sort((a, b) => a.frame - b.frame);
  let open = 0;
  return edges.map((edge) => {
    open += edge.opens ? 1 : -1;
    const expMult = params.expBoost ** (params.boostsStack ? open : Math.min(open, 1));
    return { ...edge, expMult: Math.min(expMult, Number.MAX_VALUE) };
  });
}

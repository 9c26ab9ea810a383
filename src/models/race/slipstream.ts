// Following closely gives speed and costs calm, and a racer with little calm gets less from it.
import type { Racer } from './racer';
import type { Rules } from './rules';

/** Gives each of the first `count` of `order`, which runs from the front, its rank and its slipstream. */
export function rankAndDraft(order: readonly Racer[], count: number, { settings, length }: Rules): void {
  const [perLength, fade] = [
    1 / (settings.universalSlipstreamRange * length),
    settings.dt / settings.slipstreamFadeTime,
  ];
  let rank = 1;
  let goal = 0;
  for (let at = 0; at < count; at++) {
    const racer = order[at]!;
    const gap = at > 0 ? order[at - 1]!.x - racer.x : 0;
    // Those who are level share a rank, and the racer ahead of them.
    if (gap > 0) {
      rank = at + 1;
      goal = Math.max(0, 1 - gap * perLength);
    }
    racer.rank = rank;
    racer.draft += Math.max(-fade, Math.min(fade, goal - racer.draft));
    racer.calm = Math.max(
      0,
      racer.calm - (settings.cpBasicDrain + settings.cpSlipstreamDrain * racer.draft) * settings.dt,
    );
  }
}

export const composureOf = (racer: Racer, { cpWeakThreshold }: Rules['settings']): number =>
  Math.min(1, racer.calm / (racer.fullCalm * cpWeakThreshold));

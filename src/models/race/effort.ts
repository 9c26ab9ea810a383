// How much HP a racer spends each second, which is all that its strategy decides.
import type { Racer } from './racer';
import { lerp, type Rules } from './rules';

const zoneRate = (racer: Racer) => (racer.rank <= racer.zonePlace ? racer.savingRate : racer.chasingRate);

const spurting = (racer: Racer, from: number) =>
  lerp(from, racer.sprintingRate, (racer.x - racer.spurtFrom) * racer.perSpurtLength);

function oneLap(racer: Racer): number {
  const rate = zoneRate(racer);
  return racer.x >= racer.spurtFrom && racer.hp >= racer.hpForSpurt ? spurting(racer, rate) : rate;
}

const positioning = (racer: Racer) =>
  racer.rank > racer.startPlace ? racer.sprintingRate : racer.savingRate;

function holdingBehind(racer: Racer, rules: Rules, lastFront: Racer | null): number {
  if (racer.rank <= rules.field >> 1) return racer.heldBackRate;
  if (lastFront === null) return racer.savingRate;
  const gap = lastFront.x - racer.x;
  if (gap > rules.widestGap) return racer.sprintingRate;
  return gap >= rules.narrowestGap && racer.rank > racer.startPlace ? racer.chasingRate : racer.savingRate;
}

function strategy(racer: Racer): number {
  if (racer.alwaysSprints) return racer.sprintingRate;
  return racer.x >= racer.spurtFrom ? spurting(racer, racer.savingRate) : zoneRate(racer);
}

function lastOfFront(order: readonly Racer[], racing: number): Racer | null {
  for (let at = racing - 1; at >= 0; at--) if (order[at]!.isFront) return order[at]!;
  return null;
}

/** Sets the effort of the first `racing` racers of `order`, which is sorted from the front. */
export function chooseEfforts(order: readonly Racer[], racing: number, rules: Rules): void {
  if (!rules.hasPhases) {
    for (let at = 0; at < racing; at++) order[at]!.effort = oneLap(order[at]!);
    return;
  }
  const { positioningEnd, formationEnd } = rules;
  const lastFront = order[racing - 1]!.x < formationEnd ? lastOfFront(order, racing) : null;
  for (let at = 0; at < racing; at++) {
    const racer = order[at]!;
    if (racer.x >= formationEnd && racer.x >= positioningEnd) racer.effort = strategy(racer);
    else if (racer.x < positioningEnd || racer.isFront) racer.effort = positioning(racer);
    else racer.effort = holdingBehind(racer, rules, lastFront);
  }
}

// How much HP a racer spends each second, which is all that its strategy decides.
import type { Racer } from './racer';
import { lerp, type Rules } from './rules';

const zoneRate = (racer: Racer) => (racer.rank <= racer.zonePlace ? racer.savingRate : racer.chasingRate);

const spurting = (racer: Racer, from: number) =>
  lerp(from, racer.sprintingRate, (racer.x - racer.spurtFrom) / racer.spurtLength);

function oneLap(racer: Racer, { settings }: Rules): number {
  const isTooTired = racer.spurtNeedsHP && racer.hp < settings.leaderSpurtMinHP * racer.fullHp;
  return racer.x >= racer.spurtFrom && !isTooTired ? spurting(racer, zoneRate(racer)) : zoneRate(racer);
}

const positioning = (racer: Racer) =>
  racer.rank > racer.startPlace ? racer.sprintingRate : racer.savingRate;

function holdingBehind(racer: Racer, { settings, field }: Rules, lastFront: number): number {
  if (racer.rank <= field >> 1) return racer.heldBackRate;
  const gap = (lastFront - racer.x) / settings.lapLength;
  if (gap > settings.formationGapMax) return racer.sprintingRate;
  return gap >= settings.formationGapMin && racer.rank > racer.startPlace
    ? racer.chasingRate
    : racer.savingRate;
}

function strategy(racer: Racer): number {
  if (racer.alwaysSprints) return racer.sprintingRate;
  return racer.x >= racer.spurtFrom ? spurting(racer, racer.savingRate) : zoneRate(racer);
}

/** `lastFront` is where the last of the front group is, or below zero if none of it is racing. */
export function effortOf(racer: Racer, rules: Rules, lastFront: number): number {
  if (!rules.hasPhases) return oneLap(racer, rules);
  if (racer.x < rules.positioningEnd) return positioning(racer);
  if (racer.x >= rules.formationEnd) return strategy(racer);
  return racer.isFront ? positioning(racer) : holdingBehind(racer, rules, lastFront);
}

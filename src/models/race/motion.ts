import type { Racer } from './racer';
import { lerp, type Rules } from './rules';
import { composureOf } from './slipstream';

const LEAST_SPEED = 0.1;

export function move(racer: Racer, { settings, length, field }: Rules, isBursting: boolean): void {
  const progress = racer.x / length;
  let bonus =
    1 +
    racer.boost +
    racer.draftBonus * racer.draft * lerp(settings.cpMinEfficiency, 1, composureOf(racer, settings));
  if (progress < settings.earlyBonusFadeEnd)
    bonus += racer.earlyBonus * (1 - progress / settings.earlyBonusFadeEnd);
  let wanted = racer.cruisingSpeed * bonus + racer.noise;
  if (progress < settings.formationPhaseEnd && field > 1) {
    const behind = (racer.rank - 1) / (field - 1) - racer.formationTarget;
    wanted *= 1 + settings.formationCorrectionStrength * behind * (1 - progress / settings.formationPhaseEnd);
  }
  wanted = Math.max(LEAST_SPEED, isBursting ? wanted * settings.luckCritBoost : wanted);
  if (racer.slowTicks > 0) {
    racer.slowTicks--;
    wanted *= racer.slowFactor;
  }
  if (racer.slingshotTicks > 0) {
    racer.slingshotTicks--;
    wanted *= racer.slingshotFactor;
  }
  racer.speed += (wanted - racer.speed) * Math.min(1, settings.raceSpeedLerp * settings.dt);
  racer.x += racer.speed * settings.dt;
}

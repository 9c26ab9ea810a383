// The noise in a racer's speed, and its lucky bursts.
import type { Stream } from 'steelyard/model';
import type { Racer } from './racer';
import { lerp, type Rules } from './rules';
import { composureOf } from './slipstream';

export function drawNoise(racer: Racer, { settings }: Rules, random: Stream): void {
  const stability = Math.min(1, racer.hp / (racer.fullHp * settings.hpUnstableThreshold));
  const reach =
    racer.noiseReach *
    lerp(settings.cpLowNoiseMul, 1, composureOf(racer, settings)) *
    lerp(settings.hpLowNoiseMul, 1, stability);
  racer.noise = (2 * random.next() - 1) * reach;
  racer.noiseSeconds = 0.5 + random.next();
}

/** Returns whether a burst begins. */
export function rollLuck(racer: Racer, rules: Rules, random: Stream): boolean {
  racer.luckTicks = rules.ticks(rules.settings.luckCheckInterval);
  if (!random.chance(racer.burstChance)) return false;
  racer.burstTicks = rules.ticks(rules.settings.luckCritDuration);
  return true;
}

// The noise in a racer's speed, and its lucky bursts.
import type { Stream } from 'steelyard/model';
import type { Observer } from './observer';
import type { Racer } from './racer';
import { lerp, NEVER, type Rules } from './rules';
import { composureOf } from './slipstream';

export class Chance {
  private readonly noise: Stream;
  private readonly luck: Stream;
  private readonly ticksPerSecond: number = NaN;
  private readonly noiseWithoutCalm: number = NaN;
  private readonly noiseWithoutHp: number = NaN;
  /** In ticks, with its fraction, so that no rounding builds up. A tick has at most one roll. */
  private readonly rollInterval: number = NaN;
  private readonly burstTicks: number = 0;

  constructor(rules: Rules, noise: Stream, luck: Stream) {
    const { settings } = rules;
    this.noise = noise;
    this.luck = luck;
    this.ticksPerSecond = 1 / settings.dt;
    this.noiseWithoutCalm = settings.cpLowNoiseMul;
    this.noiseWithoutHp = settings.hpLowNoiseMul;
    this.rollInterval = Math.max(1, settings.luckCheckInterval / settings.dt);
    this.burstTicks = rules.ticks(settings.luckCritDuration);
  }

  /** Racers draw in turn order and not by place, so that each gets the same numbers in two variants. */
  draw(tick: number, inTurn: readonly Racer[], racing: number, observer: Observer | null): void {
    for (let at = 0; at < racing; at++) {
      const racer = inTurn[at]!;
      if (racer.nextNoise <= tick) this.drawNoise(tick, racer);
      if (racer.nextRoll <= tick && this.rollLuck(tick, racer)) observer?.burst(racer);
    }
  }

  private drawNoise(tick: number, racer: Racer): void {
    const stability = Math.min(1, racer.hp / racer.stableHp);
    const reach =
      racer.noiseReach *
      lerp(this.noiseWithoutCalm, 1, composureOf(racer)) *
      lerp(this.noiseWithoutHp, 1, stability);
    racer.noise = (2 * this.noise.next() - 1) * reach;
    const ticks = Math.ceil((0.5 + this.noise.next()) * this.ticksPerSecond);
    racer.nextNoise = tick + (Math.min(NEVER, ticks) | 0);
  }

  /** Returns whether a burst begins. The wait for the next roll starts when it is over. */
  private rollLuck(tick: number, racer: Racer): boolean {
    const bursts = this.luck.chance(racer.burstChance);
    if (bursts) racer.burstUntil = tick + this.burstTicks;
    racer.nextRoll += (bursts ? this.burstTicks : 0) + this.rollInterval;
    return bursts;
  }
}

// The race as its rules read, with an object for each racer and nothing worked out beforehand. It shares only its
// random numbers with the model. The tests hold the model to it, and the benchmark measures the model against it.
import { RandomStream } from '../../src/core/stats/random.ts';

/** @typedef {import('../../src/models/race/declaration').Inputs} Inputs */
/** @typedef {import('../../src/models/race/declaration').Params} Params */

const lerp = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ share) =>
  from + (to - from) * share;

/**
 * Returns a function that plays one race.
 * @param {{ inputs: Inputs, params: Params }} input
 * @param {number} seed
 */
export function plainRace({ inputs, params }, seed) {
  const settings = /** @type {Inputs['settings'][number]} */ (inputs.settings[0]);
  const { dt, lapLength } = settings;
  const { laps, field } = params;
  const length = laps * lapLength;
  const ticks = (/** @type {number} */ seconds) => Math.round(seconds / dt);
  const cut = (/** @type {number} */ share) => Math.max(1, Math.ceil(field * share - 1e-9));
  const typeCalled = (/** @type {string} */ name) => inputs.types.find(({ key }) => key === name);
  const random = {
    field: new RandomStream(seed, 'field'),
    noise: new RandomStream(seed, 'noise'),
    luck: new RandomStream(seed, 'luck'),
    collisions: new RandomStream(seed, 'collisions'),
  };

  /** @param {Inputs['racers'][number]} stats */
  function racerOf(stats) {
    const type = /** @type {Inputs['types'][number]} */ (typeCalled(stats.type));
    const nominal = settings.globalSpeedMultiplier * (0.8 + 0.01 * stats.speed);
    const overReference = Math.max(1, laps / settings.hpLapReference);
    const fullHp = (settings.hpBase + settings.hpPerEndurance * stats.endurance) * overReference;
    const growth = type.growsInLongRaces ? settings.longRaceLateBoostAmp * (overReference - 1) : 0;
    return {
      stats,
      type,
      nominal,
      fullHp,
      cruising: lerp(nominal, 0.905 * settings.globalSpeedMultiplier, settings.hpSpeedCompress),
      peak: type.peakBoost * (1 + growth),
      x: 0,
      speed: nominal / 2,
      hp: fullHp,
      calm: settings.cpMultiplier * stats.calm,
      composure: 1,
      spent: 0,
      boost: 0,
      draft: 0,
      noise: 0,
      rank: 1,
      slow: 0,
      timers: { noise: 0, luck: 1, burst: 0, slow: 0, slingshot: 0 },
      bookings: /** @type {number[]} */ ([]),
      /** @type {Map<object, number>} */
      barredUntil: new Map(),
    };
  }
  /** @typedef {ReturnType<typeof racerOf>} Racer */

  function drawField() {
    const table = inputs.racers;
    const pool = Array.from({ length: Math.ceil(field / table.length) }, () => table).flat();
    const drawInto = (/** @type {number} */ at, /** @type {number} */ end) => {
      const other = at + random.field.below(end - at);
      pool.splice(at, 1, ...pool.splice(other, 1, ...pool.slice(at, at + 1)));
    };
    for (let at = pool.length - table.length; at < field; at++) drawInto(at, pool.length);
    for (let at = 0; at < field; at++) drawInto(at, field);
    return pool.slice(0, field).map(racerOf);
  }

  /**
   * @param {Racer} racer
   * @param {Racer[]} racing
   */
  function lookAhead(racer, racing) {
    let gap = Infinity;
    racer.rank = 1;
    for (const other of racing) {
      if (other.x <= racer.x) continue;
      racer.rank++;
      gap = Math.min(gap, other.x - racer.x);
    }
    const goal = Math.max(0, 1 - gap / (settings.universalSlipstreamRange * length));
    const most = dt / settings.slipstreamFadeTime;
    racer.draft += Math.max(-most, Math.min(most, goal - racer.draft));
    const drain = settings.cpBasicDrain + settings.cpSlipstreamDrain * racer.draft;
    racer.calm = Math.max(0, racer.calm - drain * dt);
    const steady = settings.cpMultiplier * racer.stats.calm * settings.cpWeakThreshold;
    racer.composure = Math.min(1, racer.calm / steady);
  }

  /**
   * @param {Racer} racer
   * @param {number} lastFront Where the last of the front group stood as the tick began.
   */
  function effortOf({ type, rank, x, hp, fullHp }, lastFront) {
    const [saving, chasing, sprinting] = [
      type.inZoneRate,
      type.outZoneRate || type.inZoneRate,
      type.activeRate,
    ];
    const isWithin = (/** @type {number} */ share) => type.ignoresRank || rank <= cut(share);
    const zoneRate = isWithin(type.targetZone) ? saving : chasing;
    const isSpurting = type.spurtStart > 0 && x / length >= 1 - type.spurtStart;
    const ramp = (x / length - 1 + type.spurtStart) / type.spurtStart;
    if (laps < 2 || !params.strategy) {
      const isTooTired = type.spurtNeedsHP && hp / fullHp < settings.leaderSpurtMinHP;
      return isSpurting && !isTooTired ? lerp(zoneRate, sprinting, ramp) : zoneRate;
    }
    const lap = x / lapLength;
    if (lap < settings.positioningLapEnd || (lap < settings.formationHoldLapEnd && type.group === 'front'))
      return isWithin(type.posTarget) ? saving : sprinting;
    if (lap < settings.formationHoldLapEnd) {
      const gap = lastFront / lapLength - lap;
      if (rank <= Math.floor(field / 2)) return (typeCalled(type.heldBackLike) ?? type).inZoneRate;
      if (gap > settings.formationGapMax) return sprinting;
      return gap < settings.formationGapMin || isWithin(type.posTarget) ? saving : chasing;
    }
    if (type.alwaysSprints) return sprinting;
    return isSpurting ? lerp(saving, sprinting, ramp) : zoneRate;
  }

  /** @param {Racer} racer */
  function stirNoise(racer) {
    racer.timers.noise -= dt;
    if (racer.timers.noise > 0) return;
    const stability = Math.min(1, racer.hp / (racer.fullHp * settings.hpUnstableThreshold));
    const reach =
      ((settings.noiseFactor * settings.globalSpeedMultiplier) / racer.stats.calm) *
      lerp(settings.cpLowNoiseMul, 1, racer.composure) *
      lerp(settings.hpLowNoiseMul, 1, stability);
    racer.noise = lerp(-reach, reach, random.noise.next());
    racer.timers.noise = lerp(0.5, 1.5, random.noise.next());
  }

  /**
   * @param {Racer} racer
   * @param {number} lastFront
   */
  function spend(racer, lastFront) {
    const { type, stats } = racer;
    if (racer.hp > 0) {
      const pace = Math.sqrt(Math.max(0.1, Math.min(2, racer.speed / racer.nominal)));
      const rate = Math.max(effortOf(racer, lastFront), settings.basicConsumptionRate);
      const cost = rate * (1 + settings.boostHPDrainCoeff * Math.max(0, racer.boost)) * pace * dt;
      racer.spent += Math.min(racer.hp, cost);
      racer.hp -= Math.min(racer.hp, cost);
      if (racer.rank <= settings.leadPaceTaxRank)
        racer.hp = Math.max(0, racer.hp - settings.leadPaceTaxRate * pace * dt);
    }
    const [used, threshold] = [racer.spent / racer.fullHp, settings.boostThreshold];
    const rise = type.accelExp / (1 + (settings.powerAccelCoeff * stats.power) / 20);
    if (used <= threshold) racer.boost = racer.peak * (used / threshold) ** rise;
    else if (racer.hp > 0)
      racer.boost = racer.peak * (Math.max(0, 1 - used) / (1 - threshold)) ** type.decelExp;
    else racer.boost = type.exhaustionFloor;
  }

  /** @param {Racer} racer */
  function luckFactor({ timers, stats }) {
    if (timers.burst > 0) {
      timers.burst--;
      return settings.luckCritBoost;
    }
    if (--timers.luck > 1e-6) return 1;
    timers.luck += Math.max(1, settings.luckCheckInterval / dt);
    if (!random.luck.chance(stats.luck * settings.luckCritChance)) return 1;
    timers.burst = ticks(settings.luckCritDuration);
    return settings.luckCritBoost;
  }

  /** @param {Racer} racer */
  function move(racer) {
    const { type, timers } = racer;
    const progress = racer.x / length;
    const early = type.earlyBonus * Math.max(0, 1 - progress / settings.earlyBonusFadeEnd);
    const efficiency = lerp(settings.cpMinEfficiency, 1, racer.composure);
    const draft = settings.universalSlipstreamBonus * type.slipstreamMult * racer.draft * efficiency;
    const behind = field > 1 ? (racer.rank - 1) / (field - 1) - type.formationTarget : 0;
    const correction =
      settings.formationCorrectionStrength * behind * Math.max(0, 1 - progress / settings.formationPhaseEnd);
    const cruising = racer.cruising * (1 + racer.boost + early + draft) + racer.noise;
    let wanted = Math.max(0.1, cruising * (1 + correction) * luckFactor(racer));
    if (timers.slow > 0) {
      timers.slow--;
      wanted *= 1 - racer.slow;
    }
    if (timers.slingshot > 0) {
      timers.slingshot--;
      wanted *= 1 + Math.min(settings.slingshotMaxBoost, racer.stats.brave * settings.slingshotFactor);
    }
    racer.speed += (wanted - racer.speed) * Math.min(1, settings.raceSpeedLerp * dt);
    racer.x += racer.speed * dt;
  }

  /**
   * Returns how many collisions were not dodged.
   * @param {Racer[]} racing
   * @param {number} tick
   */
  function collide(racing, tick) {
    const isNear = (/** @type {Racer} */ a, /** @type {Racer} */ b) =>
      Math.abs(a.x - b.x) < settings.collisionRange;
    const weightOf = (/** @type {number} */ own, /** @type {number} */ other) =>
      own > other ? own * (1 + own / (own + other)) : own;
    let count = 0;
    racing.forEach((first, at) => {
      if (first.timers.slow > 0) return;
      for (const second of racing.slice(at + 1)) {
        if (second.timers.slow > 0 || !isNear(first, second)) continue;
        if ((first.barredUntil.get(second) ?? 0) > tick) continue;
        const isCrowded = racing.filter((other) => isNear(first, other)).length >= settings.crowdThreshold;
        if (random.collisions.next() >= settings.collisionChance * (isCrowded ? settings.crowdDampen : 1))
          continue;
        first.barredUntil.set(second, tick + ticks(settings.collisionCooldown));
        const firstWeight = weightOf(first.stats.power, second.stats.power);
        const weights = firstWeight + weightOf(second.stats.power, first.stats.power);
        const [winner, loser] =
          random.collisions.next() * weights < firstWeight ? [first, second] : [second, first];
        if (random.collisions.chance(loser.stats.luck * settings.luckDodgeChance)) continue;
        count++;
        winner.slow = settings.collisionBasePenalty / 2;
        winner.timers.slow = ticks(settings.winnerPenaltyDuration);
        loser.slow = settings.collisionBasePenalty;
        loser.timers.slow = ticks(settings.loserPenaltyDuration);
        const behind = first.x <= second.x ? first : second;
        behind.bookings.push(tick + behind.timers.slow);
      }
    });
    for (const racer of racing)
      if (racer.bookings.includes(tick)) racer.timers.slingshot = ticks(settings.slingshotDuration);
    return count;
  }

  return (/** @type {number} */ trial) => {
    for (const stream of Object.values(random)) stream.startTrial(trial);
    let racing = drawField();
    /** @type {Racer[]} */
    const finished = [];
    let collisions = 0;
    for (let tick = 1; racing.length > 0 && tick <= ticks(settings.maxSeconds); tick++) {
      let lastFront = Infinity;
      for (const racer of racing) {
        lookAhead(racer, racing);
        if (racer.type.group === 'front') lastFront = Math.min(lastFront, racer.x);
      }
      for (const racer of racing) {
        stirNoise(racer);
        spend(racer, lastFront === Infinity ? -Infinity : lastFront);
        move(racer);
      }
      const timePast = (/** @type {Racer} */ { x, speed }) => (x - length) / speed;
      finished.push(...racing.filter(({ x }) => x >= length).sort((a, b) => timePast(b) - timePast(a)));
      racing = racing.filter(({ x }) => x < length);
      if (params.collisions && tick >= ticks(settings.collisionSettlingTime))
        collisions += collide(racing, tick);
    }
    finished.push(...racing.sort((a, b) => b.x - a.x));
    return { order: finished.map(({ stats, x, hp }) => ({ ...stats, x, hp })), collisions };
  };
}

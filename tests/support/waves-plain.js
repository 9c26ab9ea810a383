// The waves game as a game would run it, one frame after another. It shares only its random numbers with the model.
// The tests hold the model to it, and the benchmark measures the model against it.
import { RandomStream } from '../../src/core/stats/random.ts';

/** @typedef {import('../../src/models/waves/declaration').Inputs} Inputs */
/**
 * A stage of single triggers, in which no number is missing.
 * @typedef {{ [Name in keyof Inputs]: Filled<Inputs[Name][number]>[] }} Rows
 */
/**
 * @template Row
 * @typedef {{ [Field in keyof Row]: Exclude<Row[Field], ''> }} Filled
 */
/** @typedef {Rows['enemies'][number]} EnemyRow */
/**
 * @typedef {object} Watcher
 * @property {(frame: number, name: string) => void} event
 * @property {(state: Record<string, number>) => void} state After each frame's spawns, and again at its end.
 */

const ROUNDING = 1e-9;

/**
 * Returns a function that plays one trial, with the default filler formula.
 * @param {{ inputs: Rows, params: Record<string, any> }} input
 * @param {number} seed
 */
export function plainGame({ inputs, params }, seed) {
  const [stage, player, director] = [inputs.stage[0], inputs.player[0], inputs.director[0]];
  if (!stage || !player || !director) throw new Error('A stage, a player and a director are needed.');
  const { fps, hardCap, swarmBatch, swarmGapFrames, boostSec, fillerSec, unitsPerDensity } = director;
  const { avoid, collect, expBoost, boostsStack, overflow } = params;
  const { levels } = inputs;
  const frameAt = (/** @type {number} */ seconds) => Math.max(0, Math.ceil(seconds * fps - 1e-6));

  const endFrame = frameAt(stage.durationSec);
  const phaseOf = (/** @type {Omit<Rows['phases'][number], 'key' | 'bgmCue'>} */ row) => ({
    name: row.name,
    frame: frameAt(row.startSec),
    diffMult: row.diffMult,
    cap: Math.min(row.maxEnemyCount, hardCap),
    fillerFrames: Math.max(1, ((fillerSec * row.spawnIntervalMult) / row.diffMult) * fps),
  });
  const neutral = phaseOf({
    name: '',
    startSec: 0,
    diffMult: 1,
    spawnIntervalMult: 1,
    maxEnemyCount: hardCap,
  });
  const phases = inputs.phases.toSorted((a, b) => a.startSec - b.startSec).map(phaseOf);
  const triggers = inputs.triggers
    .toSorted((a, b) => a.triggerSec - b.triggerSec)
    .map((row) => ({ row, frame: frameAt(row.triggerSec), boostFrame: frameAt(row.triggerSec - boostSec) }));
  const spikes = triggers.filter(({ row }) => row.isSpike);
  const fillerTypes = inputs.enemies.filter(({ fillerWeight }) => fillerWeight > 0);
  const totalWeight = fillerTypes.reduce((sum, { fillerWeight }) => sum + fillerWeight, 0);
  const attackFrames = player.attackSec * fps;
  const fullHp = player.hp;
  const recoveryPerFrame = player.recovery / fps;

  const builds = new RandomStream(seed, 'build');
  const fillers = new RandomStream(seed, 'fillers');
  const hits = new RandomStream(seed, 'hits');
  const gems = new RandomStream(seed, 'gems');

  function missesInARow() {
    const roll = hits.next();
    return avoid === 1 ? Infinity : avoid === 0 ? 0 : Math.floor(Math.log(1 - roll) / Math.log(avoid));
  }

  function pickFiller() {
    let roll = fillers.next() * totalWeight;
    return fillerTypes.find(({ fillerWeight }) => (roll -= fillerWeight) < 0);
  }

  /** @type {(row: EnemyRow, frame: number, diffMult: number) => { row: EnemyRow, hp: number, damage: number, attackFrame: number, misses: number }} */
  const newEnemy = (row, frame, diffMult) => ({
    row,
    hp: row.hp * (1 - ROUNDING) * diffMult,
    damage: row.damage * diffMult,
    attackFrame: frame + row.approachSec * fps,
    misses: missesInARow(),
  });

  return (/** @type {number} */ trial, /** @type {Watcher | undefined} */ watcher = undefined) => {
    for (const stream of [builds, fillers, hits, gems]) stream.startTrial(trial);
    const luck = 1 + player.buildSpread * (2 * builds.next() - 1);
    /** @type {ReturnType<typeof newEnemy>[]} */
    let enemies = [];
    /** @type {{ row: EnemyRow, left: number, isSwarm: boolean, hasBegun: boolean }[]} */
    const queue = [];
    /** @type {boolean[]} */
    const arrivedEvolved = [];
    let phase = neutral;
    let phasesBegun = 0;
    let boostsBegun = 0;
    let triggersFired = 0;
    let [duePhase, dueSpike, due] = [phases[0], spikes[0], triggers[0]];
    let nextBatchFrame = 0;
    let lastFillerFrame = 0;
    let attackFrame = attackFrames;
    let hp = fullHp;
    let exp = 0;
    let expSpent = 0;
    let level = 1;
    let reward = 0;
    let peakEnemies = 0;

    for (let frame = 0; frame < endFrame; frame++) {
      hp += recoveryPerFrame;
      if (hp > fullHp) hp = fullHp;

      const before = phase;
      while (duePhase && duePhase.frame <= frame) {
        phase = duePhase;
        duePhase = phases[++phasesBegun];
      }
      if (phase !== before && phase.name !== before.name) watcher?.event(frame, 'STAGE_TRANSITION');

      while (dueSpike && dueSpike.boostFrame <= frame) {
        if (frame < dueSpike.frame) watcher?.event(frame, 'EXP_DENSITY_BOOST');
        dueSpike = spikes[++boostsBegun];
      }

      for (; due && due.frame <= frame; due = triggers[++triggersFired]) {
        const { enemyType, density, isSpike, eventEffect, comms, shake } = due.row;
        if (isSpike) arrivedEvolved.push(level >= player.evolutionLevel);
        if (comms) watcher?.event(frame, 'COMMS');
        if (shake > 0) watcher?.event(frame, 'SCREEN_SHAKE');
        const row = inputs.enemies.find(({ key }) => key === enemyType);
        const left = Math.round(density * unitsPerDensity);
        if (!row || left === 0) continue;
        watcher?.event(frame, 'SCRIPTED_SPAWN');
        queue.push({ row, left, isSwarm: eventEffect === 'SWARM_BURST', hasBegun: false });
      }

      for (let order; queue.length > 0 && (order = queue[0]); queue.shift()) {
        if (enemies.length === hardCap && overflow === 'wait') break;
        if (order.isSwarm && frame < nextBatchFrame) break;
        if (order.isSwarm) nextBatchFrame = frame + swarmGapFrames;
        if (order.isSwarm && !order.hasBegun) watcher?.event(frame, 'SPAWN_MODE');
        order.hasBegun = true;
        for (let unit = 0; order.left > 0 && (!order.isSwarm || unit < swarmBatch); unit++) {
          if (enemies.length < hardCap) enemies.push(newEnemy(order.row, frame, phase.diffMult));
          else if (overflow === 'wait') break;
          order.left--;
        }
        if (order.left > 0) break;
        if (order.isSwarm) watcher?.event(frame, 'SPAWN_MODE');
      }

      // Timers keep their fractions of a frame, and go off once they are no later than this.
      const now = frame + 1e-6;
      if (lastFillerFrame + phase.fillerFrames <= now) {
        lastFillerFrame = Math.max(phase.frame, lastFillerFrame + phase.fillerFrames);
        const row = pickFiller();
        if (row && queue.length === 0 && enemies.length < phase.cap)
          enemies.push(newEnemy(row, frame, phase.diffMult));
      }
      peakEnemies = Math.max(peakEnemies, enemies.length);
      watcher?.state({
        frame,
        enemies: enemies.length,
        queued: unitsIn(queue),
        diffMult: phase.diffMult,
        level,
        hp,
      });

      while (attackFrame <= now) {
        attackFrame += attackFrames;
        const boosts = boostsBegun - arrivedEvolved.length;
        const isEvolved = level >= player.evolutionLevel;
        const damage =
          player.damage *
          luck *
          (levels[level - 1]?.damageMult ?? 1) *
          (isEvolved ? player.evolutionDamageMult : 1);
        for (const enemy of enemies.slice(0, player.targets + (isEvolved ? player.evolutionTargets : 0))) {
          enemy.hp -= damage;
          if (enemy.hp > 0) continue;
          if (gems.next() < collect)
            exp += enemy.row.exp * expBoost ** (boostsStack ? boosts : Math.min(boosts, 1));
          if (!enemy.row.isBoss) continue;
          reward += enemy.row.reward;
          watcher?.event(frame, 'PERMANENT_REWARD');
        }
        enemies = enemies.filter((enemy) => enemy.hp > 0);
        while (level < levels.length) {
          const needed = expSpent + (levels[level - 1]?.expToNext ?? Infinity);
          if (exp < needed * (1 - ROUNDING)) break;
          expSpent = needed;
          watcher?.event(frame, 'LEVEL_UP');
          if (++level === player.evolutionLevel) watcher?.event(frame, 'EVOLUTION');
        }
      }

      // By index, which is a third faster than for…of here: the benchmark should not be flattered.
      for (let at = 0; at < enemies.length; at++) {
        const enemy = /** @type {(typeof enemies)[number]} */ (enemies[at]);
        while (enemy.attackFrame <= now) {
          enemy.attackFrame += enemy.row.attackSec * fps;
          if (enemy.misses-- > 0) continue;
          hp -= enemy.damage;
          enemy.misses = missesInARow();
        }
      }
      const dies = hp <= fullHp * ROUNDING;
      if (dies) hp = 0;
      watcher?.state({
        frame,
        enemies: enemies.length,
        queued: unitsIn(queue),
        diffMult: phase.diffMult,
        level,
        hp,
      });
      if (dies) {
        watcher?.event(frame, 'DEATH');
        return { deathFrame: frame, peakEnemies, level, reward, arrivedEvolved };
      }
    }
    return { deathFrame: null, peakEnemies, level, reward, arrivedEvolved };
  };
}

/** @param {{ left: number }[]} queue */
const unitsIn = (queue) => queue.reduce((sum, { left }) => sum + left, 0);

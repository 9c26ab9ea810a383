import type { SpawnCursor, Stream } from 'steelyard/model';
import type { Enemy, Inputs, Params } from './declaration';
import { Evasion } from './evasion';
import { Fillers } from './fillers';
import { frameOf, inFrames, NEVER } from './frames';
import { Growth } from './growth';
import { Health } from './health';
import { Horde } from './horde';
import type { Observer } from './observer';
import type { Phase } from './phases';
import type { Cue, Script } from './script';
import { SpawnQueue } from './spawn-queue';

/** Plays a stage by jumping from each frame in which something happens to the next. */
export class Run {
  readonly horde: Horde;
  readonly queue: SpawnQueue;
  readonly growth: Growth;
  readonly health: Health;
  phase: Phase;
  reward = 0;
  fillersSkipped = 0;
  /** `NEVER` for a player who survived. */
  deathFrame = NEVER;
  /** How many spikes the player has reached, and how many of them before evolving. Those are always the earliest. */
  spikesMet = 0;
  spikesMetUnevolved = 0;

  private readonly script: Script;
  private readonly enemies: readonly Enemy[];
  private readonly fillers: Fillers;
  private readonly gems: Stream;
  private readonly collect: number;
  private readonly attackFrames: number = NaN;
  private expMult = 1;

  constructor(
    script: Script,
    spawns: SpawnCursor<Enemy>,
    rows: Inputs,
    params: Params,
    stream: (name: string) => Stream,
  ) {
    const [director, player] = [script.director, rows.player[0]!];
    this.script = script;
    this.enemies = script.kinds.enemies;
    this.phase = script.phases[0]!;
    this.horde = new Horde(this.enemies, director.fps, new Evasion(params.avoid, stream('hits')));
    this.queue = new SpawnQueue(spawns, script, this.horde, params.overflow);
    this.fillers = new Fillers(script.fillers, stream('fillers'));
    this.growth = new Growth(player, rows.levels, stream('build'));
    this.health = new Health(player, director.fps);
    this.gems = stream('gems');
    this.collect = params.collect;
    this.attackFrames = inFrames(player.attackSec, director.fps);
  }

  play(observer: Observer | null): void {
    const { horde, queue, fillers, health, growth, attackFrames } = this;
    const { cues, endFrame } = this.script;
    this.reset();
    let nextCue = 0;
    let cueFrame = 0;
    let nextAttack = 1;
    let attackFrame = frameOf(attackFrames);
    for (let frame = 0; frame < endFrame;) {
      if (observer !== null) observer.frameStarts(frame);
      while (cueFrame === frame) {
        this.applyCue(cues[nextCue++]!, observer);
        cueFrame = cues[nextCue]!.frame;
      }
      if (queue.dueFrame === frame) queue.fill(frame);
      if (queue.nextFrame === frame) queue.release(frame, this.phase, observer);
      if (fillers.nextFrame === frame) {
        const filler = fillers.take();
        if (horde.count < this.phase.fillerCap && queue.units === 0) horde.spawn(filler, frame, this.phase);
        else this.fillersSkipped++;
      }
      if (observer !== null) observer.sample();

      let hasKilled = false;
      while (attackFrame === frame) {
        attackFrame = frameOf(++nextAttack * attackFrames);
        const kills = horde.strike(growth);
        if (kills === 0) continue;
        hasKilled = true;
        this.collectLoot(kills, observer);
        queue.wake(frame + 1);
      }
      const isHit = horde.nextHitFrame === frame;
      const dies = isHit && !horde.hit(frame, health);
      if (observer !== null && (isHit || hasKilled)) observer.sample();
      if (dies) {
        this.deathFrame = frame;
        return;
      }
      frame = Math.min(
        cueFrame,
        queue.dueFrame,
        queue.nextFrame,
        fillers.nextFrame,
        attackFrame,
        horde.nextHitFrame,
      );
    }
  }

  private reset(): void {
    this.horde.reset();
    this.queue.reset();
    this.fillers.reset();
    this.growth.reset();
    this.health.reset();
    this.reward = this.fillersSkipped = this.spikesMet = this.spikesMetUnevolved = 0;
    this.expMult = 1;
    this.deathFrame = NEVER;
  }

  private applyCue(cue: Cue, observer: Observer | null): void {
    const { phase, boost, trigger } = cue;
    if (phase !== null) this.fillers.enter((this.phase = phase));
    if (boost !== null) this.expMult = boost.expMult;
    if (trigger?.isSpike) {
      this.spikesMet++;
      if (!this.growth.isEvolved) this.spikesMetUnevolved++;
    }
    observer?.cue(cue);
  }

  private collectLoot(kills: number, observer: Observer | null): void {
    let exp = 0;
    for (let kill = 0; kill < kills; kill++) {
      const enemy = this.enemies[this.horde.killed[kill]!]!;
      exp += enemy.exp * +(this.gems.next() < this.collect);
      if (enemy.isBoss === false) continue;
      this.reward += enemy.reward;
      observer?.bossKilled(enemy);
    }
    this.growth.gain(exp * this.expMult, observer);
  }
}

// The lines of a traced run. Each step keeps its most extreme moment, so that a short swarm still shows.
import { say, type Curve, type Grid, type Outputs, type Text } from 'steelyard/model';
import type { Director, Params } from './declaration';
import { frameAt, NEVER } from './frames';
import type { Run } from './run';

/** A replay is drawn this much finer than the bands. More would exceed the points that a line may have. */
const SLICES_PER_STEP = 4;

const TIME = { label: say('Time', '시간'), unit: 'seconds' } as const;

interface Quantity {
  slices: Float64Array;
  /** Combines the values of two slices into one. */
  fold(earlier: number, later: number): number;
  series: Curve;
  track: Curve;
}

export class Curves {
  private readonly run: Run;
  private readonly director: Director;
  private readonly tensionFormula: Params['tension'];
  private readonly tensionInputs = { diffMult: NaN, densityFactor: NaN, backlog: NaN, hpShare: NaN };
  private lastTension = NaN;

  /** Where each slice starts. The last is the grid's last point, and holds how the stage ended. */
  private readonly seconds: number[];
  private readonly firstFrames: Int32Array;
  private readonly quantities: Quantity[] = [];
  private readonly enemies: Float64Array;
  private readonly backlog: Float64Array;
  private readonly tension: Float64Array;
  private readonly level: Float64Array;
  private readonly hp: Float64Array;
  private slice = -1;
  private isBlank = true;

  constructor(outputs: Outputs, run: Run, grid: Grid, director: Director, tension: Params['tension']) {
    this.run = run;
    this.director = director;
    this.tensionFormula = tension;
    const length = Math.ceil(grid.end / grid.step) * SLICES_PER_STEP + 1;
    this.seconds = Array.from({ length }, (_, at) =>
      Number(((at / SLICES_PER_STEP) * grid.step).toPrecision(12)),
    );
    this.firstFrames = Int32Array.from([...this.seconds.map((at) => frameAt(at, director.fps)), NEVER]);
    const declare = (name: string, label: Text, fold: Quantity['fold']) => {
      const spec = { label, x: TIME, y: { label }, lines: [label] };
      const [series, track] = [outputs.series(name, { ...spec, grid }), outputs.tracks(`run.${name}`, spec)];
      const slices = new Float64Array(length);
      this.quantities.push({ slices, fold, series, track });
      return slices;
    };
    this.enemies = declare('enemies', say('Enemies alive', '살아 있는 적'), Math.max);
    this.backlog = declare('backlog', say('Spawn backlog', '스폰 대기'), Math.max);
    this.tension = declare('tension', say('Tension', '긴장도'), Math.max);
    this.level = declare('playerLevel', say('Player level', '플레이어 레벨'), Math.min);
    this.hp = declare('hp', say('Player HP', '플레이어 체력'), Math.min);
  }

  start(): void {
    this.slice = -1;
  }

  /** Fills the slices that start before this frame with the state that has held since the last event. */
  advance(frame: number): void {
    const { firstFrames } = this;
    while (firstFrames[this.slice + 1]! <= frame) {
      const first = firstFrames[++this.slice]!;
      this.isBlank = true;
      if (first < frame) this.sample(first);
    }
  }

  sample(frame: number): void {
    const { horde, queue, growth, health } = this.run;
    const { slice, isBlank, enemies, backlog, tension, level, hp } = this;
    const waiting = queue.backlog;
    const hpNow = health.at(frame);
    const tensionNow = this.tensionOf(waiting, hpNow);
    if (isBlank || horde.count > enemies[slice]!) enemies[slice] = horde.count;
    if (isBlank || waiting > backlog[slice]!) backlog[slice] = waiting;
    if (isBlank || tensionNow > tension[slice]!) tension[slice] = tensionNow;
    if (isBlank || hpNow < hp[slice]!) hp[slice] = hpNow;
    if (isBlank) level[slice] = growth.level;
    this.isBlank = false;
  }

  finish(endFrame: number): void {
    const died = this.run.deathFrame !== NEVER;
    if (!died) this.holdToEnd(endFrame - 1);
    for (const quantity of this.quantities) {
      this.fillFrameless(quantity.slices);
      this.drawTrack(quantity);
      this.drawSeries(quantity, died);
    }
  }

  private holdToEnd(lastFrame: number): void {
    this.advance(lastFrame);
    this.sample(lastFrame);
    while (this.slice < this.seconds.length - 1) {
      this.slice++;
      this.isBlank = true;
      this.sample(lastFrame);
    }
  }

  /** A slice so short that no frame starts in it shows the frame before. */
  private fillFrameless(slices: Float64Array): void {
    const { firstFrames } = this;
    for (let at = 1; at <= this.slice; at++)
      if (firstFrames[at] === firstFrames[at + 1]) slices[at] = slices[at - 1]!;
  }

  private drawTrack({ slices, track }: Quantity): void {
    for (let at = 0; at <= this.slice; at++)
      if (slices[at] !== slices[at - 1] || at === this.slice) track.record(0, this.seconds[at]!, slices[at]!);
  }

  private drawSeries({ slices, fold, series }: Quantity, died: boolean): void {
    let first = 0;
    for (; first <= this.slice; first += SLICES_PER_STEP) {
      let value = slices[first]!;
      const last = Math.min(first + SLICES_PER_STEP - 1, this.slice);
      for (let at = first + 1; at <= last; at++) value = fold(value, slices[at]!);
      series.record(0, this.seconds[first]!, value);
    }
    if (died && first < this.seconds.length) series.record(0, this.seconds[first]!, NaN);
  }

  /** The formula is slow and its inputs seldom change between samples, so the last result is cached. */
  private tensionOf(backlog: number, hp: number): number {
    const { run, tensionInputs: inputs } = this;
    const { diffMult } = run.phase;
    const densityFactor = run.horde.count / this.director.hardCap;
    const hpShare = hp / run.health.full;
    const isSame =
      densityFactor === inputs.densityFactor &&
      hpShare === inputs.hpShare &&
      backlog === inputs.backlog &&
      diffMult === inputs.diffMult;
    if (isSame) return this.lastTension;
    inputs.diffMult = diffMult;
    inputs.densityFactor = densityFactor;
    inputs.backlog = backlog;
    inputs.hpShare = hpShare;
    return (this.lastTension = this.tensionFormula(inputs));
  }
}

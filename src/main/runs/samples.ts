// A sample is the summed trials of one run, or of two runs on the same seeds. It can grow by more trials.
import { mergePaired, type PairedSummary } from '../../core/runner/pairs';
import type { Declarations } from '../../core/runner/recorders';
import type { PlayedTrials } from '../../core/runner/result';
import { chunksOf, mergeSummaries, type Chunk, type Summary } from '../../core/runner/summary';
import { differencesOf } from '../../core/studies/differences';
import type { Difference } from '../../core/studies/results';
import { awaitLater, throttled } from './async-helpers';
import type { PreparedRun, ScenarioRunner } from './scenario-runner';

export type Side = 'before' | 'after';

interface GrowOptions {
  /** Set it for trials that nobody will ask for again, such as one point of a search, to spare the cache. */
  isOneOff?: boolean;
  /** Is called a few times a second, while the sample holds the trials that have been played so far. */
  onProgress?(): void;
}

/** The one place where trials are spread over the pool. Trial i depends only on the seed and on i. */
abstract class GrowingSample<Sums extends object> {
  protected readonly runner: ScenarioRunner;
  protected sums?: Sums;
  readonly #trialsPerChunk: number;
  #key: string;

  constructor(runner: ScenarioRunner, runs: PreparedRun[]) {
    this.runner = runner;
    this.#trialsPerChunk = Math.min(...runs.map(({ trialsPerChunk }) => trialsPerChunk));
    this.#key = runs.map(({ inputKey }) => inputKey).join(' ');
  }

  abstract get trials(): number;
  protected abstract playChunk(chunk: Chunk): Promise<Sums>;
  protected abstract merge(earlier: Sums, later: Sums): Sums;

  /** Plays on until the sample has `trials` trials in all, unless the cache has their sums. */
  async grow(trials: number, { isOneOff, onProgress }: GrowOptions = {}): Promise<this> {
    if (trials <= this.trials) return this;
    // Each stop cuts a chunk short, which changes how the sums are rounded. So the key lists every stop.
    this.#key += ` ${this.trials}-${trials}`;
    this.sums = await this.runner.cached(this.#key, () => this.#playUpTo(trials, onProgress), isOneOff);
    return this;
  }

  /** Chunks are merged in their own order, not as they finish, so the number of workers changes no digit. */
  async #playUpTo(trials: number, onProgress?: () => void): Promise<Sums> {
    const chunks = chunksOf(trials, this.#trialsPerChunk, this.trials);
    const pending: Promise<Sums>[] = [];
    const topUp = () => {
      // Two chunks for each worker keep them all busy, and keep memory flat however many trials there are.
      for (let next; pending.length < this.runner.pool.size * 2 && !(next = chunks.next()).done;)
        pending.push(awaitLater(this.playChunk(next.value)));
    };
    let { sums } = this;
    const report =
      onProgress &&
      throttled(() => {
        this.sums = sums;
        onProgress();
      });
    topUp();
    while (pending.length > 0) {
      const next = await pending.shift()!;
      topUp();
      sums = sums ? this.merge(sums, next) : next;
      if (pending.length > 0) report?.();
    }
    return sums!;
  }
}

export class Sample extends GrowingSample<Summary> implements PlayedTrials {
  readonly prepared: PreparedRun;
  readonly declared: Declarations;
  protected merge = mergeSummaries;

  constructor(runner: ScenarioRunner, prepared: PreparedRun) {
    super(runner, [prepared]);
    [this.prepared, this.declared] = [prepared, prepared.outline.declared];
  }

  /** It exists only once the sample has grown. */
  get summary(): Summary {
    return this.sums!;
  }

  get trials(): number {
    return this.sums?.trials ?? 0;
  }

  protected playChunk(chunk: Chunk): Promise<Summary> {
    return this.runner.task('play', { run: this.prepared.run, chunk });
  }
}

export class PairedSample extends GrowingSample<PairedSummary> {
  readonly before: PreparedRun;
  readonly after: PreparedRun;
  protected merge = mergePaired;
  /** Every progress report reads the differences of every sample, so they are kept until the sums change. */
  #last: { sums?: PairedSummary; differences: Difference[] } = { differences: [] };

  constructor(runner: ScenarioRunner, before: PreparedRun, after: PreparedRun) {
    super(runner, [before, after]);
    [this.before, this.after] = [before, after];
  }

  /** Whether both sides read the same values, so that their trials are identical. */
  get isSame(): boolean {
    return this.before.inputKey === this.after.inputKey;
  }

  get trials(): number {
    return this.sums?.after.trials ?? 0;
  }

  /** Call it only once the sample has grown. */
  played(side: Side): PlayedTrials {
    return { declared: this[side].outline.declared, summary: this.sums![side] };
  }

  get differences(): Difference[] {
    const { sums, before, after } = this;
    const declared = { before: before.outline.declared, after: after.outline.declared };
    if (sums && sums !== this.#last.sums)
      this.#last = { sums, differences: differencesOf(sums, declared, this.isSame) };
    return this.#last.differences;
  }

  protected playChunk(chunk: Chunk): Promise<PairedSummary> {
    return this.runner.task('playPaired', { before: this.before.run, after: this.after.run, chunk });
  }
}

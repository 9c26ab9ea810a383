// Trials of one case, or of one case in two states, that can be added to.
import { differenceOf, isDetectable, mergePaired, type PairedSummary } from '../../core/runner/pairs';
import type { Declarations } from '../../core/runner/recorders';
import { isHeadline, figureOf, metricsOf } from '../../core/runner/result';
import { chunksOf, mergeSummaries, type Summary } from '../../core/runner/summary';
import type { Interval } from '../../core/stats/intervals';
import type { Difference } from '../../core/studies/results';
import type { Output, Pool } from '../pool/pool';
import { playChunks } from './async-helpers';
import type { RunRef } from './tasks';
import type { ScenarioRunner } from './scenario-runner';

const KEPT_SUMS = 200;

export interface Opened extends Output<'outline'> {
  run: RunRef;
}

/** What figures are read from. */
export interface Played {
  declared: Declarations;
  summary: Summary;
}

export const openRun = async (runner: ScenarioRunner, run: RunRef): Promise<Opened> => ({
  ...(await runner.task('outline', run)),
  run,
});

/** By what was read, so that after an edit only the scenarios that read it are played again. */
const keptByPool = new WeakMap<Pool, Map<string, unknown>>();

async function remembering<Sum>(
  { pool }: ScenarioRunner,
  key: string,
  work: () => Promise<Sum>,
): Promise<Sum> {
  const kept = keptByPool.get(pool) ?? keptByPool.set(pool, new Map()).get(pool)!;
  const sum = (kept.get(key) as Sum | undefined) ?? (await work());
  kept.delete(key);
  kept.set(key, sum);
  if (kept.size > KEPT_SUMS) kept.delete(kept.keys().next().value!);
  return sum;
}

export class Sample implements Played {
  readonly opened: Opened;
  readonly declared: Declarations;
  /** Only once it has grown. */
  summary!: Summary;
  readonly #lab: ScenarioRunner;
  #history: string;

  constructor(runner: ScenarioRunner, opened: Opened) {
    [this.#lab, this.opened, this.declared, this.#history] = [
      runner,
      opened,
      opened.outline.declared,
      opened.inputKey,
    ];
  }

  /** `isPassing` is for trials that nobody will ask for again. */
  async grow(trials: number, { isPassing = false } = {}): Promise<this> {
    const { run, trialsPerChunk } = this.opened;
    const played = this.summary?.trials ?? 0;
    if (trials <= played) return this;
    const play = () =>
      playChunks(this.#lab.pool, chunksOf(trials, trialsPerChunk, played), {
        play: (chunk) => this.#lab.task('play', { run, chunk }),
        merge: mergeSummaries,
        before: this.summary,
      });
    this.summary = await (isPassing ? play() : remembering(this.#lab, (this.#history += ` ${trials}`), play));
    return this;
  }
}

export class PairedSample {
  readonly before: Opened;
  readonly after: Opened;
  paired?: PairedSummary;
  readonly #lab: ScenarioRunner;
  #history: string;

  constructor(runner: ScenarioRunner, before: Opened, after: Opened) {
    [this.#lab, this.before, this.after, this.#history] = [
      runner,
      before,
      after,
      `${before.inputKey} ${after.inputKey}`,
    ];
  }

  get isSame(): boolean {
    return this.before.inputKey === this.after.inputKey;
  }

  #told?: { paired?: PairedSummary; differences: Difference[] };

  get trials(): number {
    return this.paired?.after.trials ?? 0;
  }

  async grow(trials: number, { isPassing = false, onPartial = () => {} } = {}): Promise<this> {
    if (trials <= this.trials) return this;
    const trialsPerChunk = Math.min(this.before.trialsPerChunk, this.after.trialsPerChunk);
    const runs = { before: this.before.run, after: this.after.run };
    const play = () =>
      playChunks(this.#lab.pool, chunksOf(trials, trialsPerChunk, this.trials), {
        play: (chunk) => this.#lab.task('playPaired', { ...runs, chunk }),
        merge: mergePaired,
        before: this.paired,
        onPartial: (paired) => ((this.paired = paired), onPartial()),
      });
    this.paired = await (isPassing ? play() : remembering(this.#lab, (this.#history += ` ${trials}`), play));
    return this;
  }

  played(side: 'before' | 'after'): Played | undefined {
    return this.paired && { declared: this[side].outline.declared, summary: this.paired[side] };
  }

  /** Of the metrics that both sides have. */
  get differences(): Difference[] {
    const { paired } = this;
    if (!this.#told || this.#told.paired !== paired)
      this.#told = { paired, differences: this.#findDifferences() };
    return this.#told.differences;
  }

  #findDifferences(): Difference[] {
    const { paired } = this;
    const declared = { before: this.before.outline.declared, after: this.after.outline.declared };
    return metricsOf(declared.after).flatMap(({ name, label, unit, ...spec }) => {
      if (!paired || !Object.hasOwn(paired.shared, name)) return [];
      const [before, after] = (['before', 'after'] as const).map((side) =>
        figureOf(this.played(side)!, { metric: name, statistic: 'mean' }),
      ) as [Interval, Interval];
      const delta =
        this.isSame && after.value !== null
          ? { value: 0, low: 0, high: 0, isExact: after.isExact }
          : differenceOf(paired, declared, name);
      // Where only one side ever records it, as when nobody wins any more, there is no difference to give but much to tell.
      const hasVanished = (before.value === null) !== (after.value === null);
      return {
        name,
        label,
        unit,
        isHeadline: isHeadline(spec),
        before,
        after,
        delta,
        isDetectable: hasVanished || isDetectable(delta, after.value ?? 0),
      };
    });
  }
}

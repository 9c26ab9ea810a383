// A study on screen: its settings as they are being edited, and its last result. It outlasts the tab.
import type { CallOptions } from '../../../core/base/rpc';
import type { Study, StudyKind } from '../../../core/project/study';
import { nameProblem, studyProblems } from '../../../core/studies/field-problems';
import type { Comparison } from '../../../main/studies/compare';
import type { Sensitivity } from '../../../main/studies/sensitivity';
import type { Sweep } from '../../../main/studies/sweep';
import type { Tuning, TuningProgress } from '../../../main/studies/tune';
import { api } from '../../backend/api';
import { app, refreshProject } from '../../state/app.svelte';
import { Job } from '../../state/job.svelte';

interface Jobs {
  tune: Job<Tuning, TuningProgress>;
  sweep: Job<Sweep>;
  sensitivity: Job<Sensitivity>;
  compare: Job<Comparison>;
}

export class StudyEditor {
  study: Study;
  /** As it is in the project, if it is. */
  saved = $state('');
  /** The settings as they were when it was last opened or saved. */
  unedited = $state('');
  /** The point of a sweep that was chosen, and the knobs that it is of. */
  chosen = $state.raw<{ addresses: string; at: number[] }>();
  readonly jobs: Jobs = { tune: new Job(), sweep: new Job(), sensitivity: new Job(), compare: new Job() };
  /** The project and the settings that the result is of. */
  ranOn = $state.raw({ simulated: '', question: '' });
  isStopping = $state(false);
  /** The project as applying the tuning left it. */
  appliedAs = $state('');
  readonly #lane = crypto.randomUUID();

  constructor(study: Study) {
    this.study = $state(study);
  }

  get job(): Jobs[StudyKind] {
    return this.jobs[this.study.kind];
  }

  /** All that a result depends on. Which metric is shown is not part of it. */
  get question(): string {
    const { name, description, metric, statistic, ...question } = this.study;
    return JSON.stringify(question);
  }

  get isComplete(): boolean {
    const { kind, knobs, targets, scenario } = this.study;
    if (kind === 'tune') return knobs.length > 0 && targets.length > 0;
    return scenario !== undefined && (kind !== 'sweep' || knobs.length > 0);
  }

  get problems() {
    return studyProblems(this.study);
  }

  get isValid(): boolean {
    return !Object.values(this.problems).some(Boolean);
  }

  get canBeSaved(): boolean {
    return this.isValid && !nameProblem(this.study.name);
  }

  get isUnsaved(): boolean {
    return JSON.stringify(this.study) !== this.unedited;
  }

  /** Returns its id in the project, which is a new one where `id` is below zero. */
  async save(id: number): Promise<number> {
    const saved = await api.saveStudy({ id: id > 0 ? id : undefined, study: this.#settings() });
    this.unedited = JSON.stringify(this.study);
    await refreshProject();
    return saved.id;
  }

  #settings(): Study {
    const study = $state.snapshot(this.study);
    return { ...study, constraints: study.constraints.filter((formula) => formula.trim() !== '') };
  }

  get isOutdated(): boolean {
    return this.ranOn.simulated !== app.project?.simulated || this.ranOn.question !== this.question;
  }

  run(): Promise<unknown> {
    const {
      kind,
      knobs,
      targets,
      constraints,
      aim,
      budget,
      trials,
      segment,
      scenario = '',
      sides,
    } = this.#settings();
    [this.ranOn, this.isStopping] = [{ simulated: app.project!.simulated, question: this.question }, false];
    this.appliedAs = '';
    const turning = { scenario, knobs, state: { trials, segment } };
    const calls = {
      tune: (options: CallOptions<TuningProgress>) =>
        api.tune({ knobs, targets, constraints, aim, budget, state: { trials }, lane: this.#lane }, options),
      sweep: (options: CallOptions<Sweep>) => api.sweep(turning, options),
      sensitivity: (options: CallOptions<Sensitivity>) => api.sensitivity(turning, options),
      compare: (options: CallOptions<Comparison>) => api.compare({ scenario, trials, ...sides }, options),
    };
    return (this.job as Job<unknown, unknown>).start(calls[kind]);
  }

  /** A tuning goes on to verify its best so far. Stopping that too gives up on it. */
  async stop(): Promise<void> {
    if (this.study.kind !== 'tune' || this.isStopping) return this.job.stop();
    this.isStopping = true;
    await api.stopTuning({ lane: this.#lane });
  }
}

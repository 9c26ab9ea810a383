// The state of an open study: its settings as edited, and its last result. It is kept after the tab closes.
import type { CallOptions } from '../../../core/base/rpc';
import type { Study, StudyKind } from '../../../core/project/study';
import { nameProblem, studyProblems } from '../../../core/project/field-problems';
import type { Comparison } from '../../../main/studies/compare';
import type { Sensitivity } from '../../../main/studies/sensitivity';
import type { Sweep } from '../../../main/studies/sweep';
import type { Tuning } from '../../../core/studies/results';
import type { TuningProgress } from '../../../main/studies/tune';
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
  /** The study as the project stores it, in JSON. It is empty if the study has never been saved. */
  saved = $state('');
  /** The settings in JSON as they were when the study was last opened or saved. */
  lastSavedJson = $state('');
  /** The sweep point that the user chose, and the addresses of the knobs that it belongs to. */
  chosen = $state.raw<{ addresses: string; at: number[] }>();
  readonly jobs: Jobs = { tune: new Job(), sweep: new Job(), sensitivity: new Job(), compare: new Job() };
  /** The state of the project and the settings that the last run started from. */
  ranOn = $state.raw({ simulated: '', settingsJson: '' });
  isStopping = $state(false);
  /** The state of the project just after the tuning was applied. */
  appliedAs = $state('');
  readonly #lane = crypto.randomUUID();

  constructor(study: Study) {
    this.study = $state(study);
  }

  get job(): Jobs[StudyKind] {
    return this.jobs[this.study.kind];
  }

  /** The settings that affect the result, in JSON. The choice of which metric to show is left out. */
  get settingsJson(): string {
    const { name, description, metric, statistic, ...settings } = this.study;
    return JSON.stringify(settings);
  }

  get isComplete(): boolean {
    const { kind, knobs, targets, scenario, cells } = this.study;
    if (kind === 'tune') return knobs.length > 0 && targets.length > 0;
    return (scenario ?? cells) !== undefined && (kind !== 'sweep' || knobs.length > 0);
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
    return JSON.stringify(this.study) !== this.lastSavedJson;
  }

  /** Saves the study and returns its id. A negative `id` means that it is new, and the project assigns one. */
  async save(id: number): Promise<number> {
    const saved = await api.saveStudy({ id: id > 0 ? id : undefined, study: this.#settings() });
    this.lastSavedJson = JSON.stringify(this.study);
    await refreshProject();
    return saved.id;
  }

  #settings(): Study {
    const study = $state.snapshot(this.study);
    return { ...study, constraints: study.constraints.filter((formula) => formula.trim() !== '') };
  }

  get isOutdated(): boolean {
    return this.ranOn.simulated !== app.project?.simulated || this.ranOn.settingsJson !== this.settingsJson;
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
      cells,
      sides,
    } = this.#settings();
    this.ranOn = { simulated: app.project!.simulated, settingsJson: this.settingsJson };
    this.isStopping = false;
    this.appliedAs = '';
    const request = { scenario, cells, knobs, state: { trials, segment } };
    const calls = {
      tune: (options: CallOptions<TuningProgress>) =>
        api.tune({ knobs, targets, constraints, aim, budget, state: { trials }, lane: this.#lane }, options),
      sweep: (options: CallOptions<Sweep>) => api.sweep(request, options),
      sensitivity: (options: CallOptions<Sensitivity>) => api.sensitivity(request, options),
      compare: (options: CallOptions<Comparison>) =>
        api.compare({ scenario, cells, trials, ...sides }, options),
    };
    return (this.job as Job<unknown, unknown>).start(calls[kind]);
  }

  /** Stops the study. A tuning first verifies its best values so far, and a second stop cancels that too. */
  async stop(): Promise<void> {
    if (this.study.kind !== 'tune' || this.isStopping) return this.job.stop();
    this.isStopping = true;
    await api.stopTuning({ lane: this.#lane });
  }
}

import type { CellRef } from '../../../core/base/cell-ref';
import { validate } from '../../../core/i18n/validate';
import type { Params } from '../../../core/project/settings';
import { studySchema, type KnobSpec, type Study, type StudyKind } from '../../../core/project/study';
import { freeName } from '../../../core/tables/names';
import { roundTo } from '../../../core/tables/numbers';
import type { Subject } from '../../../main/studies/knob-study';
import { api } from '../../backend/api';
import { app } from '../../state/app.svelte';
import { showDialog } from '../../state/dialogs.svelte';
import { lastResult } from '../../state/last-result';
import { notify } from '../../state/notices.svelte';
import { runOf } from '../../state/runs.svelte';
import { closeTab, openTab, tabs } from '../../state/tabs.svelte';
import { t } from '../../state/words.svelte';
import { likelyCells } from '../targets/likely-cells';
import CloseStudyDialog from './CloseStudyDialog.svelte';
import { StudyEditor } from './editor.svelte';
import { openStudies } from './open-studies.svelte';

function scenarioOnScreen() {
  const { kind, id = NaN } = tabs.active ?? {};
  const studied = kind === 'studies' ? openStudies.get(id)?.study.scenario : undefined;
  return app.project!.scenarios.find((scenario) =>
    kind === 'scenarios' || kind === 'timelines' ? scenario.id === id : scenario.name === studied,
  );
}

/** Opens a new study in a tab. It is not stored in the project until the user saves it. */
export function newStudy(given: Partial<Study> & { kind: StudyKind }): void {
  const { scenarios, targets, studies, baseline, tables } = app.project!;
  const taken = [...studies, ...[...openStudies.values()].map(({ study }) => study)];
  const name = freeName(t(`study.${given.kind}`), (wanted) => taken.some((other) => other.name === wanted));
  const cells =
    given.cells ??
    (scenarios.length > 0
      ? undefined
      : (targets.find((target) => target.cells)?.cells ?? likelyCells(tables)));
  if (given.kind === 'sensitivity') lastResult.address = cells;
  const shown = cells === undefined ? scenarioOnScreen() : undefined;
  const scenario = cells === undefined ? (shown ?? scenarios[0])!.name : undefined;
  const { segment, params } = shown ? runOf(shown).whatIf : {};
  const own = targets.filter((target) => shown && target.scenario === shown.name);
  const defaults = {
    tune: { targets: (own.length > 0 ? own : targets).map((target) => target.name) },
    compare: {
      scenario,
      cells,
      sides: { before: { version: baseline.id, segment, params }, after: { segment, params } },
    },
    sweep: { scenario, cells, segment },
    sensitivity: { scenario, cells, segment },
  };
  if (given.kind !== 'compare' && Object.keys(params ?? {}).length > 0)
    notify({ level: 'warning', message: t('study.notKept') });
  const id = Math.min(0, ...openStudies.keys()) - 1;
  openStudies.set(id, new StudyEditor(validate(studySchema, { name, ...defaults[given.kind], ...given })));
  openTab({ kind: 'studies', id });
}

/** Closes a study's tab, and first asks about settings that are not saved. */
export async function closeStudy(id: number): Promise<void> {
  const editor = openStudies.get(id);
  const isUnsaved = editor?.isUnsaved;
  if (isUnsaved && !(await showDialog(CloseStudyDialog, { editor, id }))) return;
  closeTab({ kind: 'studies', id });
  if (!isUnsaved) return;
  editor.job.stop();
  openStudies.delete(id);
}

/** Returns a knob's default range: from a quarter of its value to twice its value, in round numbers. */
export function boundsAround(
  value: number,
  { min = -Infinity, max = Infinity }: { min?: number; max?: number } = {},
) {
  if (value === 0) return { min: Math.max(min, 0), max: Math.min(max, 1) };
  const step = 10 ** Math.floor(Math.log10(Math.abs(value)) - 1);
  const [low, high] = [value / 4, value * 2]
    .map((bound) => roundTo(bound, Number.isInteger(value) ? Math.max(1, step) : step))
    .sort((a, b) => a - b);
  return { min: Math.max(min, low!), max: Math.min(max, high!) };
}

export const FACTOR_BOUNDS = { min: 0.5, max: 2 };

/** Returns every number that a scenario reads or that cells rest on, or none if that cannot be worked out. */
export const numbersReadBy = (subject: Subject & { state?: { params: Params } }) =>
  api.describeKnobs(subject).then(
    ({ knobs }) => knobs,
    () => [],
  );

/** Opens a tuning for one target, whose knobs are the numbers that a scenario reads from some cells. */
export async function tuneTarget(wanted: {
  target: string;
  scenario: string;
  params: Params;
  cells: CellRef[];
}) {
  const placeOf = ({ table, row, column }: CellRef) => `${table} ${row} ${column}`;
  const places = new Set(wanted.cells.map(placeOf));
  const { scenario, params } = wanted;
  const numbers = places.size > 0 ? await numbersReadBy({ scenario, state: { params } }) : [];
  const knobs = numbers
    .filter(({ cell }) => cell && places.has(placeOf(cell)))
    .map(({ address, start }) => ({ address, ...boundsAround(start) }));
  newStudy({ kind: 'tune', knobs, targets: [wanted.target] });
}

/** Opens a study of knobs picked in a table, and preselects the scenarios that read them and their targets. */
export async function newStudyOfKnobs(
  kind: 'tune' | 'sweep',
  knobs: KnobSpec[],
  isRead: (cell: CellRef) => boolean,
) {
  const { scenarios, targets } = app.project!;
  const reads = async (subject: Subject) =>
    (await numbersReadBy(subject)).some(({ cell }) => cell && isRead(cell));
  const isReader = await Promise.all(scenarios.map(({ name }) => reads({ scenario: name })));
  const readers = scenarios.filter((_, at) => isReader[at]).map(({ name }) => name);
  const isReached = await Promise.all(
    targets.map(async ({ scenario, cells }) =>
      cells ? reads({ cells }) : scenario === undefined || readers.includes(scenario),
    ),
  );
  const reached = targets.filter((_, at) => isReached[at]);
  const scenario = reached.find((target) => target.scenario)?.scenario ?? readers[0];
  if (kind === 'tune') return newStudy({ kind, knobs, targets: reached.map(({ name }) => name) });
  if (scenario) return newStudy({ kind, knobs, scenario });
  const preferred = [lastResult.address, ...reached.map(({ cells }) => cells)].filter(
    (cells) => cells !== undefined,
  );
  newStudy({ kind, knobs, cells: await api.findResult({ knobs, preferred }) });
}

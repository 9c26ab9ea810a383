// Keeps a stored metric such as `wave6.hp` on its wave when waves come, go or move.
import type { ModelInfo } from '../../sdk';
import { problem, unlessRefused } from '../base/problems';
import { pickEntries } from '../base/records';
import { columnsReadBy } from '../binding/field-sources';
import { findModel, resolveParams } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { changedTables, diffTable } from '../project/changed-rows';
import type { Draft } from '../project/draft';
import { ROW_FILTER } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { problemsOfStage, readStage } from '../spawns/bind';
import type { Case } from '../targets/case';
import { DELETED_WAVE } from '../targets/measures';
import { isTimeline } from '../timelines/view/timeline';
import { waveNamersIn, type WaveNamer } from '../usages/wave-names';

export interface RowCrossing {
  before: Snapshot;
  after: Snapshot;
  models: readonly ModelInfo[];
  /** For each row of an earlier table: its index in the later one. It is undefined if the table is unchanged. */
  destinationsOf(head: TableHead): (number | undefined)[] | undefined;
}

/** The waves of a case, each as the indexes of its rows. The scenario and the segment are those of `settings`. */
function readWaves(tables: Snapshot, settings: Snapshot, models: readonly ModelInfo[], played: Case) {
  return unlessRefused(() => {
    const scenario = settings.scenario(played.scenario);
    if (!isTimeline(models, scenario)) return undefined;
    const segment = settings
      .all('segments')
      .find(({ name }) => name === (played.segment ?? scenario.segment));
    const model = modelAsBound(findModel(models, scenario.model), scenario.binding);
    const params = resolveParams(model, [scenario.params, segment?.params ?? {}, played.params ?? {}]);
    const read = readStage(tables, model, scenario.binding, params);
    const sheet = read.rows.waves?.sheet;
    const indexes = new Map(sheet?.rows.map(({ id }, index) => [id, index]));
    const waves = read.plan.waves.map(({ rows }) => rows.map((id) => indexes.get(id)!));
    return sheet && { head: sheet.head, size: indexes.size, waves, faults: problemsOfStage(read).length };
  });
}

/** The later number of each wave of a case. A wave that cannot be followed has none. */
function laterNumbers(crossing: RowCrossing, settings: Snapshot, [was, is]: [Case, Case]) {
  const { before, after, models } = crossing;
  const old = readWaves(before, before, models, was);
  const destinations = old && crossing.destinationsOf(old.head);
  const now = destinations && readWaves(after, settings, models, is);
  // A mistyped cell may hide a wave until it is mended, which is no reason to move anything.
  if (!old || !destinations || !now || (old.faults !== now.faults && old.size === now.size)) return [];
  const numberOfRow = new Map(now.waves.flatMap((rows, at) => rows.map((row) => [row, at + 1])));
  const kept = old.waves.map((rows) => rows.flatMap((row) => destinations[row] ?? []));
  const numbers = kept.map((rows) => rows.map((row) => numberOfRow.get(row)).find(Boolean));
  // If the rows are still there but none is in the stage, it is the stage that has changed.
  const isSameStage = numbers.some(Boolean);
  return numbers.map((number, at) => number ?? (isSameStage || !kept[at]!.length ? DELETED_WAVE : undefined));
}

/** Renumbers the waves in those of the draft's texts that `before` has too, and returns the texts that changed. */
export function renumberNamedWaves(draft: Draft, crossing: RowCrossing) {
  const settings = draft.snapshot;
  const earlier = new Map(waveNamersIn(crossing.before).map((namer) => [namer.identity, namer]));
  const known = new Map<string, (number | undefined)[]>();
  const changed: (WaveNamer & { numbers: number[] })[] = [];
  for (const namer of earlier.size > 0 ? waveNamersIn(settings) : []) {
    const numbers = earlier.get(namer.identity)?.waves.map(({ number, ...was }, at) => {
      const { number: _, ...is } = namer.waves[at]!;
      const cases = JSON.stringify([was, is]);
      if (!known.has(cases)) known.set(cases, laterNumbers(crossing, settings, [was, is]));
      return known.get(cases)![number - 1] ?? number;
    });
    if (!numbers?.some((number, at) => number !== namer.waves[at]!.number)) continue;
    namer.renumber(draft, numbers);
    changed.push({ ...namer, numbers });
  }
  return changed;
}

/** A quick test, as every step of a tuning passes here. */
function mayHaveMovedWaves({ before, after }: RowCrossing): boolean {
  const changed = changedTables(before, after);
  return after.all('scenarios').some(({ binding: { waves, stage } }) =>
    changed.some(([old, head]) => {
      if (!old || !waves || head.name.normalize() !== waves.table.normalize()) return false;
      const { reordered, cells } = diffTable(after.objects, old, head);
      const fields = pickEntries(waves.fields, (name) => name === 'number' || name === ROW_FILTER);
      const placing = unlessRefused(() => columnsReadBy(after, { ...waves, fields })) ?? [];
      return reordered || [...placing, ...(stage ? head.key : [])].some((column) => cells.has(column));
    }),
  );
}

/** A target that is called after its wave, as in `Wave 6 · Enemies`, gets the wave's new number in its name too. */
function renameTargets(draft: Draft, changed: ReturnType<typeof renumberNamedWaves>): void {
  const wanted = new Map<string, string>();
  for (const { owner, waves, numbers } of changed) {
    if (owner.collection !== 'targets' || waves.length !== 1) continue;
    const spelled = new RegExp(`(?<=(?:wave|웨이브) ?)${waves[0]!.number}(?!\\d)`, 'i');
    wanted.set(
      owner.name,
      owner.name.replace(spelled, numbers[0] === DELETED_WAVE ? '$& ✕' : `${numbers[0]}`),
    );
  }
  const nameOf = (name: string) => wanted.get(name) ?? name;
  const targets = draft.snapshot.all('targets');
  if (new Set(targets.map(({ name }) => nameOf(name))).size < targets.length) return;
  for (const target of targets) draft.put('targets', target.id, { ...target, name: nameOf(target.name) });
  for (const study of draft.snapshot.all('studies'))
    draft.put('studies', study.id, { ...study, targets: study.targets.map(nameOf) });
}

/** Follows the waves through an edit, and warns of each setting whose wave the edit deletes. */
export function followWaves(draft: Draft, crossing: RowCrossing): void {
  if (!mayHaveMovedWaves(crossing)) return;
  const changed = renumberNamedWaves(draft, crossing);
  for (const { owner, waves, numbers } of changed) {
    const gone = waves[numbers.indexOf(DELETED_WAVE)];
    if (gone) draft.warnings.push(problem('namedWaveDeleted', { name: owner.name, wave: gone.number }));
  }
  if (changed.length > 0) renameTargets(draft, changed);
}

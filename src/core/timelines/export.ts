// Exports timelines as JSON or as a TypeScript module that a game can include.
import type { ModelInfo } from '../../sdk';
import { UserError, refuse } from '../base/problems';
import { pickEntries } from '../base/records';
import { findModel } from '../binding/field-values';
import type { Params } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { freeName } from '../tables/names';
import { itemsOf, scheduleFor, type ItemValues } from './view/items';
import { readTimeline, timelineScenario } from './view/read';
import type { Part } from './view/timeline';

export const TIMELINE_FORMATS = ['json', 'ts'] as const;
export type TimelineFormat = (typeof TIMELINE_FORMATS)[number];

const MODULE_HEADER =
  '// Exported by Steelyard. Change the timeline there: the next export replaces this file.';

/** The fields of an exported phase and trigger, in order, each with its value in a model that does not have it. */
const FIELDS = {
  phases: { name: '', startSec: 0, diffMult: 1, spawnIntervalMult: 1, maxEnemyCount: 30, bgmCue: '' },
  triggers: {
    triggerSec: 0,
    enemyType: '',
    density: 1,
    isSpike: false,
    eventEffect: '',
    comms: '',
    shake: 0,
  },
};
const HELD: Partial<Record<Part, object>> = { ...FIELDS, stage: { durationSec: 0 } };

interface Exported {
  mode: string;
  durationSec: number;
  phases: (typeof FIELDS.phases)[];
  triggers: (typeof FIELDS.triggers)[];
}

/** Enemies are not exported, so a bad cell among them stops nothing. */
function readWithoutEnemies(snapshot: Snapshot, models: readonly ModelInfo[], name: string, params?: Params) {
  const scenario = timelineScenario(snapshot, models, name, params);
  const model = findModel(models, scenario.model);
  const isKept = (input: string) => input !== 'enemies';
  const narrowed = { ...model, inputs: pickEntries(model.inputs, isKept) };
  return {
    model,
    timeline: readTimeline(snapshot, [narrowed], {
      ...scenario,
      binding: pickEntries(scenario.binding, isKept),
    }),
  };
}

function exported(snapshot: Snapshot, models: readonly ModelInfo[], name: string, params?: Params): Exported {
  const { model, timeline } = readWithoutEnemies(snapshot, models, name, params);
  for (const [part, { columns, fixed }] of Object.entries(timeline.tables)) {
    const [input, held] = [model.inputs[part]!, HELD[part as Part]];
    const lost = Object.keys({ ...columns, ...fixed }).find((field) => !held || !(field in held));
    if (!held || lost)
      refuse('shapeNotExported', { name, label: held ? (input.fields[lost!]?.label ?? lost) : input.label });
  }
  if (timeline.problems.length > 0) throw new UserError(timeline.problems);
  const rowsOf = <Name extends keyof typeof FIELDS>(part: Name) =>
    itemsOf(timeline)
      .filter((item) => item.part === part)
      .map((item) => {
        // A row with no count brings one batch, and one that names no enemy brings none.
        const count = item.kind === 'group' &&
          item.values.density === '' && { density: item.group.mix.length && item.group.count };
        const values: ItemValues = { ...item.values, ...count };
        const fields = Object.entries(FIELDS[part]).map(([field, usual]) => [field, values[field] ?? usual]);
        return Object.fromEntries(fields) as (typeof FIELDS)[Name];
      });
  return {
    mode: timeline.mode,
    durationSec: scheduleFor(timeline).lengthSec,
    phases: rowsOf('phases'),
    triggers: rowsOf('triggers'),
  };
}

const literal = (value: unknown) => JSON.stringify(value);
const union = (texts: string[]) => [...new Set(texts)].map(literal).join(' | ') || 'never';

function listOf(records: object[]): string {
  const line = (record: object) =>
    Object.entries(record)
      .map(([field, value]) => `${field}: ${literal(value)}`)
      .join(', ');
  return `[\n${records.map((record) => `    { ${line(record)} },\n`).join('')}  ]`;
}

function moduleOf(timelines: Exported[]): string {
  const names: string[] = [];
  for (const { mode } of timelines) {
    const stem = mode
      .toUpperCase()
      .replace(/[^A-Z0-9가-힣]+/g, '_')
      .replace(/^\d/, '_$&');
    names.push(freeName(`${stem}_TIMELINE`, (name) => names.includes(name)));
  }
  const constants = timelines.map(
    ({ mode, durationSec, phases, triggers }, at) => `export const ${names[at]}: CombatTimeline = {
  mode: ${literal(mode)},
  durationSec: ${durationSec},
  phases: ${listOf(phases)},
  triggers: ${listOf(triggers)},
};`,
  );
  return `${MODULE_HEADER}

export type StageMode = ${union(timelines.map(({ mode }) => mode))};
export type EnemyType = ${union(timelines.flatMap(({ triggers }) => triggers.map(({ enemyType }) => enemyType)))};

export interface DifficultyPhase {
  name: string;
  startSec: number;
  diffMult: number;
  spawnIntervalMult: number;
  maxEnemyCount: number;
  bgmCue: string;
}

export interface WaveTrigger {
  triggerSec: number;
  enemyType: EnemyType;
  density: number;
  isSpike: boolean;
  eventEffect: string;
  comms: string;
  shake: number;
}

/** Both lists are in order of time. */
export interface CombatTimeline {
  mode: StageMode;
  durationSec: number;
  phases: readonly DifficultyPhase[];
  triggers: readonly WaveTrigger[];
}

${constants.join('\n\n')}

export function getTimeline(mode: StageMode): CombatTimeline {
  switch (mode) {
${timelines.map(({ mode }, at) => `    case ${literal(mode)}:\n      return ${names[at]};`).join('\n')}
  }
}

export function getActivePhase(timeline: CombatTimeline, currentSec: number): DifficultyPhase | undefined {
  return timeline.phases.filter((phase) => phase.startSec <= currentSec).pop();
}

/** Those after \`previousSec\` and up to \`currentSec\`. Pass a negative \`previousSec\` on the first frame. */
export function collectDueTriggers(timeline: CombatTimeline, previousSec: number, currentSec: number): WaveTrigger[] {
  return timeline.triggers.filter((trigger) => trigger.triggerSec > previousSec && trigger.triggerSec <= currentSec);
}
`;
}

export function writeTimelines(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  names: string[],
  format: TimelineFormat,
  params?: Params,
): string {
  const byMode = new Map<string, Exported>();
  for (const name of names) {
    const timeline = exported(snapshot, models, name, params);
    // Two scenarios may play one timeline with other settings.
    if (literal(byMode.get(timeline.mode) ?? timeline) !== literal(timeline))
      refuse('sameMode', { name: timeline.mode });
    byMode.set(timeline.mode, timeline);
  }
  if (byMode.size === 0) refuse('noTimelines');
  return format === 'ts'
    ? moduleOf([...byMode.values()])
    : `${JSON.stringify(Object.fromEntries(byMode), null, 2)}\n`;
}

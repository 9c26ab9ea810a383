import type { Command } from 'commander';
import { findNamed } from '../../core/base/problems';
import { describeFigure } from '../../core/i18n/figures';
import { parseKnob } from '../../core/project/knob-address';
import { describeChange, describePoints } from '../../core/studies/describe';
import {
  scaledDelta,
  isScaled,
  metricThatMoves,
  movesMetric,
  rankKnobs,
  sideNote,
  SIDES,
  type Nudge,
} from '../../core/studies/rank-knobs';
import type { KnobStudyInfo } from '../../main/studies/knob-study';
import { collect } from '../common/options';
import { english, print, printJson, printTable, printWarnings } from '../common/output';
import type { ProjectInfo } from '../common/session';
import {
  simulationCommand,
  stateOf,
  SUBJECT,
  subjectOf,
  warnOfIllustrative,
  withShareProgress,
  type SimulationOptions,
} from '../common/simulation';

type VaryOptions = SimulationOptions & { vary?: string[]; metric?: string };

export const VARY = [
  '--vary <ADDRESS=MIN:MAX[:STEP]>',
  'a cell, a @parameter, or a factor on Table[*].column or Table[where …].column; repeatable',
  collect,
] as const;

const requestOf = (project: ProjectInfo, subject: string, options: VaryOptions) => ({
  ...subjectOf(subject, project),
  knobs: (options.vary ?? []).map(parseKnob),
  state: stateOf(options),
});

const metricNamed = ({ metrics }: KnobStudyInfo, name?: string) =>
  name === undefined ? undefined : findNamed(metrics, name, 'unknownMetric', { target: '--metric' });

const printHead = (about: KnobStudyInfo) => print(`${about.scenario}: ${describePoints(about, english)}\n`);

export function addSweepCommands(program: Command): void {
  simulationCommand(
    program,
    'sweep',
    'play a scenario, or work out a cell, across the range of one value, or two',
    "example:deckbuilder boss-10002 --vary 'MonsterList[10002].n_HP=5:30'",
    "game.steelyard 'Weapons[sword].DPS' --vary 'Weapons[sword].Damage=10:40'",
  )
    .argument('<scenario>', SUBJECT)
    .requiredOption(...VARY)
    .option('--metric <NAME>', 'print only this metric')
    .projectAction(async ({ api, project }, scenario: string, options: VaryOptions) => {
      const swept = await withShareProgress((progress) =>
        api.sweep(requestOf(project, scenario, options), progress),
      );
      await warnOfIllustrative(api, options, [scenario]);
      const { seed, trials, knobs, points } = swept;
      const only = metricNamed(swept, options.metric);
      const failed = points.filter(({ problems }) => problems.length > 0);
      printWarnings(
        failed.slice(0, 1).flatMap(({ problems }) => problems),
        () => `(Points that cannot be played: ${failed.length}.)`,
      );
      const metricsAt = ({ figures }: (typeof points)[number]) =>
        Object.entries(figures).flatMap(([name, { mean, ...percentiles }]) => {
          const values = Object.entries(percentiles).map(([percentile, { value }]) => [percentile, value]);
          return only && name !== only.name
            ? []
            : [
                [
                  name,
                  { mean: mean!.value, low: mean!.low, high: mean!.high, ...Object.fromEntries(values) },
                ],
              ];
        });
      const addresses = knobs.map(({ address }) => address);
      if (options.json)
        return printJson({
          scenario,
          seed,
          trials,
          knobs: addresses,
          points: points.map((point) => ({ at: point.at, metrics: Object.fromEntries(metricsAt(point)) })),
        });
      const shown = only
        ? [only]
        : swept.metrics.filter(
            (metric) => !('alert' in metric && metric.alert) && !('table' in metric && metric.table),
          );
      printHead(swept);
      printTable(
        [...addresses, ...shown.map(({ name }) => name)],
        points.map(({ at, figures }) => [
          ...at.map(String),
          ...shown.map(({ name, unit }) =>
            figures[name]?.mean ? describeFigure(figures[name].mean, unit, english) : '–',
          ),
        ]),
      );
    });

  simulationCommand(
    program,
    'sensitivity',
    'rank numbers by how much they change a metric or a cell (default: every number that it rests on)',
    'example:deckbuilder boss-10001-unguarded --metric win',
    "game.steelyard 'Weapons[sword].DPS'",
  )
    .argument('<scenario>', SUBJECT)
    .option(...VARY)
    .option('--metric <NAME>', 'the metric to rank by (default: the first that changes)')
    .projectAction(async ({ api, project }, scenario: string, options: VaryOptions) => {
      const found = await withShareProgress((progress) =>
        api.sensitivity(requestOf(project, scenario, options), progress),
      );
      await warnOfIllustrative(api, options, [scenario]);
      const { name: metric, unit } =
        metricNamed(found, options.metric) ?? metricThatMoves(found.metrics, found.knobs)!;
      const ranked = rankKnobs(found.knobs, metric);
      const notesOn = (knob: (typeof ranked)[number]) =>
        SIDES.flatMap((side) => sideNote(knob, side, english) ?? []);
      if (options.vary)
        printWarnings(ranked.flatMap(({ down, up }) => [down, up].flatMap((nudge) => nudge?.problems ?? [])));
      const nudgeJson = (nudge?: Nudge) => {
        const { value: delta, low, high, isDetectable } = nudge?.deltas[metric] ?? {};
        return delta === undefined
          ? null
          : { at: nudge!.value, delta, low, high, detectable: isDetectable, scale: nudge!.scale };
      };
      if (options.json) {
        const knobs = ranked.map((knob) => ({
          address: knob.address,
          value: knob.start,
          down: nudgeJson(knob.down),
          up: nudgeJson(knob.up),
          notes: notesOn(knob),
        }));
        return printJson({
          scenario,
          seed: found.seed,
          trials: found.trials,
          metric,
          base: found.base[metric],
          knobs,
        });
      }
      const cellsOf = (nudge?: Nudge) => {
        const delta = scaledDelta(nudge, metric);
        if (!nudge || !delta) return nudge ? [`${nudge.value}`, english.t('study.unplayable')] : ['–', ''];
        const mark = nudge.scale !== 1 && delta.isDetectable ? ' *' : '';
        return [`${nudge.value}`, describeChange({ delta, unit, ...delta }, english) + mark];
      };
      printHead(found);
      printTable(
        ['Value', 'Now', 'Lowered', metric, 'Raised', metric],
        ranked.map(({ address, start, down, up }) => [address, `${start}`, ...cellsOf(down), ...cellsOf(up)]),
      );
      const notes = ranked.flatMap((knob) => notesOn(knob).map((note) => `${knob.address}: ${note}`));
      if (ranked.some((knob) => isScaled(knob) && movesMetric(knob, metric)))
        notes.unshift(english.t('study.scaled'));
      if (notes.length > 0) print(`\n${notes.join('\n')}`);
    });
}

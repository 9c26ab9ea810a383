import type { Command } from 'commander';
import { WORKING } from '../../core/history/graph';
import { differenceTable, targetTable } from '../../core/studies/result-tables';
import type { Difference, TargetChange } from '../../core/studies/results';
import { describeCase } from '../../core/targets/case';
import { impactSection } from '../../main/reports/sections';
import { collectPair, paramsOf, type Pairs } from '../common/options';
import { english, print, printBlocks, printJson } from '../common/output';
import { withProgress } from '../common/progress';
import { withProject, type ProjectInfo } from '../common/session';
import {
  simulationCommand,
  stateOf,
  SUBJECT,
  subjectOf,
  targetJson,
  warnOfIllustrative,
  withShareProgress,
  type SimulationOptions,
} from '../common/simulation';

interface SideOptions extends SimulationOptions {
  afterSegment?: string;
  afterParam?: Pairs;
}

const withSides = (command: Command) =>
  command
    .argument(
      '[A]',
      'the earlier version, or git:REV (default: the last one, or B itself if --set or an --after flag is given)',
    )
    .argument('[B]', 'the later version (default: working)')
    .option('--after-segment <NAME>', 'play side B as this kind of player')
    .option('--after-param <NAME=VALUE>', 'set a parameter on side B only; repeatable', collectPair);

/** Returns the two states to compare. `--set` and the `--after-…` flags apply only to the later one, side B. */
function sidesOf(
  { variants, variant }: ProjectInfo,
  [first, second]: (string | undefined)[],
  options: SideOptions,
) {
  const { assignments, version = WORKING, ...shared } = stateOf(options);
  const { afterSegment, afterParam } = options;
  const later = second ?? version;
  const earlier =
    first ??
    ((assignments ?? afterSegment ?? afterParam)
      ? later
      : variants.find(({ name }) => name === variant)!.head);
  return {
    before: { ...shared, version: earlier },
    after: {
      ...shared,
      version: later,
      assignments,
      segment: afterSegment ?? shared.segment,
      params: { ...shared.params, ...paramsOf(afterParam) },
    },
  };
}

const metricsJson = (differences: Difference[]) =>
  Object.fromEntries(
    differences.map(({ name, before, after, delta: { value: delta, low, high }, isDetectable }) => [
      name,
      { before: before.value, after: after.value, delta, low, high, detectable: isDetectable },
    ]),
  );

export const targetChangeJson = ({ before, after }: TargetChange) => ({
  ...targetJson(after),
  before: targetJson(before),
});

const printTargets = (targets: TargetChange[]) =>
  targets.length > 0 && (print(''), printBlocks([targetTable(targets, english)]));

export function addCompareCommands(program: Command): void {
  withSides(
    simulationCommand(
      program,
      'compare',
      'play a scenario before and after a change, with the same seeds, and show the differences',
      "example:deckbuilder boss-10001-unguarded --set 'MonsterList[10001].n_HP=21'",
      'game.steelyard fight Monday working',
    ).argument('<scenario>', SUBJECT),
  ).action(
    (
      target: string,
      scenario: string,
      first: string | undefined,
      second: string | undefined,
      options: SideOptions,
    ) =>
      withProject(
        target,
        { ...options, alsoPlays: [first ?? null, second ?? WORKING] },
        async (api, project) => {
          const request = {
            ...subjectOf(scenario, project),
            ...sidesOf(project, [first, second], options),
            trials: options.trials,
            seed: options.seed,
          };
          const { trials, seed, differences, targets } = await withProgress((update) =>
            api.compare(request, { onProgress: (partial) => update(partial.trials / partial.plannedTrials) }),
          );
          await warnOfIllustrative(api, { version: second }, [scenario]);
          if (options.json)
            return printJson({
              scenario,
              seed,
              trials,
              metrics: metricsJson(differences),
              targets: targets.map(targetChangeJson),
            });
          if (trials > 0)
            print(`${scenario}: ${english.t('report.trialsAndSeed', { trials, seed: String(seed) })}\n`);
          printBlocks([differenceTable(differences, english)]);
          printTargets(targets);
        },
      ),
  );

  withSides(
    simulationCommand(
      program,
      'impact',
      'show what a change does to every scenario and target that it reaches',
      "example:deckbuilder --set 'MonsterList[10001].n_HP=30'",
      'game.steelyard git:main',
    ),
  )
    .option('--every-segment', 'play each scenario as every kind of player too')
    .action(
      (
        target: string,
        first: string | undefined,
        second: string | undefined,
        options: SideOptions & { everySegment?: boolean },
      ) =>
        withProject(
          target,
          { ...options, alsoPlays: [first ?? null, second ?? WORKING] },
          async (api, project) => {
            const request = {
              ...sidesOf(project, [first, second], options),
              everySegment: options.everySegment,
            };
            const impact = await withShareProgress((progress) => api.measureImpact(request, progress));
            await warnOfIllustrative(
              api,
              { version: second },
              impact.cases.map(({ scenario }) => scenario),
            );
            const scenarios = impact.cases.map((which) => ({
              name: describeCase(which),
              trials: which.trials,
              metrics: metricsJson(which.differences),
              fails: which.failure?.side,
            }));
            if (options.json) return printJson({ scenarios, targets: impact.targets.map(targetChangeJson) });
            printBlocks(impactSection(impact, english));
            printTargets(impact.targets);
          },
        ),
    );
}

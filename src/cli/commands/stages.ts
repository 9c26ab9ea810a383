import type { Command } from 'commander';
import { explain } from '../../core/i18n/explain';
import { formatExact } from '../../core/i18n/figures';
import type { StageAmount, StageFigure } from '../../core/timelines/view/stages';
import { formatClock } from '../../core/timelines/view/timeline';
import type { JsonOption } from '../common/options';
import { english, print, printJson, printTable, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';

/** Each figure has the name of the metric that `run` gives for it. */
const METRICS: Record<StageFigure, string> = {
  count: 'spawned',
  hp: 'spawnedHp',
  damageNeeded: 'peakDamageNeeded',
  exp: 'spawnedExp',
  gold: 'spawnedGold',
};

const spell = (amount?: StageAmount) => (amount ? formatExact(amount.value, undefined, english) : '');

function markOf(figure: StageFigure, { outlier }: Partial<StageAmount> = {}): string[] {
  if (outlier === undefined) return [];
  return [
    `${outlier > 1 ? '▲' : '▼'} ${english.t(`stageStrip.${figure}`)} ×${Number(outlier.toPrecision(2))}`,
  ];
}

export function addStagesCommand(program: Command): void {
  projectCommand(
    program,
    'stages',
    "list the exact figures of all of a timeline's stages, and mark those that stand out",
    'game.steelyard campaign',
  )
    .argument('<scenario>', "the timeline's scenario")
    .projectAction(async ({ api }, scenario: string, { json }: JsonOption) => {
      const { figures, stages } = await api.readStages({ scenario });
      if (json)
        return printJson({
          scenario,
          stages: stages.map(
            ({ name, params, lengthSec = null, cutOff = null, illustrative, amounts, problems }) => {
              const each = (part: 'value' | 'outlier') =>
                Object.fromEntries(figures.map((figure) => [METRICS[figure], amounts[figure]?.[part]]));
              return {
                name,
                params,
                lengthSec,
                ...each('value'),
                cutOff,
                illustrative: Boolean(illustrative?.length),
                outliers: each('outlier'),
                problems: problems.map((found) =>
                  [found.place, explain(found, english)].filter(Boolean).join(': '),
                ),
              };
            },
          ),
        });
      printWarnings(stages.flatMap(({ problems }) => problems.slice(0, 1)));
      printWarnings(stages.find(({ illustrative }) => illustrative?.length)?.illustrative ?? []);
      printTable(
        ['Stage', 'Length', ...figures.map((figure) => english.t(`stageStrip.${figure}`)), ''],
        stages.map(({ name, lengthSec, cutOff, amounts }) => [
          name,
          lengthSec === undefined ? '' : formatClock(lengthSec),
          ...figures.map((figure) => spell(amounts[figure])),
          lengthSec === undefined
            ? 'cannot be read'
            : [
                ...figures.flatMap((figure) => markOf(figure, amounts[figure])),
                ...(cutOff ? [`${formatExact(cutOff, undefined, english)} more cut off by its end`] : []),
              ].join(', '),
        ]),
      );
      if (stages.some(({ amounts }) => Object.values(amounts).some(({ outlier }) => outlier !== undefined)))
        print('\n▲ and ▼ mark a figure that is so many times what the stages beside it suggest.');
    });
}

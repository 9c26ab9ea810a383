// A timeline's checks are ordinary rules on its phases and triggers, which can be changed, waived or deleted like any other.
import type { ModelInfo } from '../../sdk';
import { fromUnit } from '../binding/units';
import type { Translator } from '../i18n/translator';
import { columnOf, type Draft } from '../project/draft';
import type { Rule } from '../project/rule';
import type { ColumnUnit, Params } from '../project/settings';
import { spellKey, spellName } from '../syntax/tokens';
import { freeName } from '../tables/names';
import { keyOf } from '../tables/table';
import { scheduleFor } from '../timelines/view/items';
import { readTimeline, timelineScenario } from '../timelines/view/read';
import type { Part, Timeline } from '../timelines/view/timeline';
import { saveRule } from './rules';

const LONGEST_QUIET_SECONDS = '90';

type Wanted = Omit<Rule, 'name' | 'table' | 'value'> & {
  about: string;
  part: Part;
  value?: string;
  /** Whether the rule compares all of the table's rows. It is skipped where a row filter shows only some of them. */
  isAcrossRows?: boolean;
};

const inOwnUnit = (formula: string, unit?: ColumnUnit) =>
  fromUnit(1, unit) === 1 ? formula : `${formula} * ${fromUnit(1, unit)}`;

function wantedRules({ snapshot }: Draft, timeline: Timeline, { t }: Translator): Wanted[] {
  const column = (part: Part, field: string) => {
    const { table, columns, under } = timeline.tables[part] ?? {};
    // A child table holds every stage's rows, and a wave's groups count their times from the wave.
    if (table === undefined || under || (part === 'triggers' && timeline.tables.waves)) return undefined;
    const { id, unit } = columns![field] ?? {};
    const name = id === undefined ? undefined : spellName(columnOf(snapshot.head(table), id).name);
    return name && inOwnUnit(name, unit);
  };
  const setting = (name: keyof Timeline['cells']) => {
    const cell = timeline.cells[name];
    const table = cell && snapshot.table(cell.table);
    if (!table || table.key.length === 0) {
      const value = name === 'durationSec' ? timeline.plan.lengthSec : timeline[name];
      return value === null ? undefined : String(value);
    }
    const key = keyOf(
      table,
      table.rows.find(({ id }) => id === cell.row)!,
    );
    const { name: column } = columnOf(snapshot.head(table.id), cell.column);
    return inOwnUnit(
      `${spellName(table.name)}[${key.map(spellKey).join(', ')}].${spellName(column)}`,
      cell.unit,
    );
  };
  const [P, T] = (['phases', 'triggers'] as const).map(
    (part) => timeline.tables[part] && spellName(snapshot.head(timeline.tables[part].table).name),
  );
  const [start, time, spike] = [
    column('phases', 'startSec'),
    column('triggers', 'triggerSec'),
    column('triggers', 'isSpike'),
  ];
  const [end, boost, quiet] = [setting('durationSec'), setting('boostSec'), LONGEST_QUIET_SECONDS];
  // A gap between two rows is quiet only if each row is a single burst, and nothing else spawns.
  const isBursts =
    !timeline.tables.rates && scheduleFor(timeline).groups.every(({ interval }) => interval === 0);
  const burst = isBursts ? time : undefined;
  const errors: Omit<Wanted, 'severity'>[] = [
    {
      about: t('timelineRule.firstPhase'),
      part: 'phases',
      kind: 'range',
      value: start,
      max: '0',
      isAcrossRows: true,
      where: `${start} = min(${P}.${start})`,
    },
    { about: t('timelineRule.phaseNames'), part: 'phases', kind: 'unique', value: column('phases', 'name') },
    { about: t('timelineRule.phaseTimes'), part: 'phases', kind: 'range', value: start, min: '0', max: end },
    {
      about: t('timelineRule.triggerTimes'),
      part: 'triggers',
      kind: 'range',
      value: time,
      min: '0',
      max: end,
    },
  ];
  const spikesBefore = `count(${T} where ${T}.${spike} and ${T}.${time} <= ${time} and ${T}.${time} > ${time} - ${boost})`;
  const warnings: Omit<Wanted, 'severity'>[] = [
    { about: t('timelineRule.phaseOrder'), part: 'phases', kind: 'rising', value: start, strict: true },
    { about: t('timelineRule.triggerOrder'), part: 'triggers', kind: 'rising', value: time },
    {
      about: t('timelineRule.earlySpike'),
      part: 'triggers',
      kind: 'range',
      value: spike && time,
      min: boost,
      where: spike,
    },
    {
      about: t('timelineRule.overlap'),
      part: 'triggers',
      kind: 'formula',
      value: spike && time && `${spikesBefore} = 1`,
      isAcrossRows: true,
      where: spike,
    },
    {
      about: t('timelineRule.cap'),
      part: 'phases',
      kind: 'range',
      value: timeline.hardCap > 0 ? column('phases', 'maxEnemyCount') : undefined,
      max: setting('hardCap'),
    },
    { about: t('timelineRule.quiet'), part: 'triggers', kind: 'gaps', value: burst, amount: quiet },
    {
      about: t('timelineRule.quietStart'),
      part: 'triggers',
      kind: 'range',
      value: burst,
      max: quiet,
      isAcrossRows: true,
      where: `${time} = min(${T}.${time})`,
    },
    {
      about: t('timelineRule.quietEnd'),
      part: 'triggers',
      kind: 'range',
      value: end && burst,
      min: `${end} - ${quiet}`,
      isAcrossRows: true,
      where: `${time} = max(${T}.${time})`,
    },
  ];
  return [
    ...errors.map((rule) => ({ ...rule, severity: 'error' as const })),
    ...warnings.map((rule) => ({ ...rule, severity: 'warning' as const })),
  ];
}

const essence = ({ table, kind, value, where, min, max }: Omit<Rule, 'name'>) =>
  JSON.stringify([table, kind, value, where, min, max]);

/** Adds the timeline rules that its tables do not have yet, and returns how many it added. */
export function addTimelineRules(
  draft: Draft,
  models: readonly ModelInfo[],
  scenario: string,
  words: Translator,
  params?: Params,
): number {
  const timeline = readTimeline(
    draft.snapshot,
    models,
    timelineScenario(draft.snapshot, models, scenario, params),
  );
  let added = 0;
  for (const { about, part, value, isAcrossRows, ...wanted } of wantedRules(draft, timeline, words)) {
    const rules = draft.snapshot.all('rules');
    if (!value) continue;
    const { table, filter } = timeline.tables[part]!;
    const where = [filter, wanted.where].filter(Boolean).join(') and (');
    const rule = !(filter && isAcrossRows) && {
      ...wanted,
      value,
      table: draft.head(table).name,
      ...(filter && { where: `(${where})` }),
    };
    if (!rule || rules.some((other) => essence(other) === essence(rule))) continue;
    saveRule(draft, {
      name: freeName(`${scenario}: ${about}`, (name) => rules.some((other) => other.name === name)),
      ...rule,
    });
    added++;
  }
  return added;
}

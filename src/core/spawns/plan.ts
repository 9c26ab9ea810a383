// Reads one stage of a timeline from its tables.
import { scheduleOf, type PlannedWave, type SpawnPlan, type TimelineInput } from '../../sdk';
import { problem } from '../base/problems';
import type { ReadReport } from '../binding/read-rows';
import { Enemies } from './enemies';
import { groupsOfRow, hasTime, isSound, listedOnce, type DraftGroup } from './groups';
import type { AnyRows, InputRows, TimelineRows } from './input-rows';
import { Mixes } from './mixes';
import { listedWaves, rowsByWave, spawnsOfWaves, valuesOfWave } from './waves';

export interface StageSetting {
  /** The index of the stage's row, if there is a table of stages. */
  stage?: number;
  lengthSec: number | null;
  tailSec: number;
  countTimes: number;
}

type DraftWave = Omit<PlannedWave, 'groups'> & { index: number; groups: DraftGroup[] };

export class PlanReader {
  readonly #rows: TimelineRows;
  readonly #setting: StageSetting;
  readonly #report: ReadReport;
  readonly #enemies: Enemies;
  readonly #mixes: Mixes;

  constructor(rows: TimelineRows, setting: StageSetting, report: ReadReport) {
    [this.#rows, this.#setting, this.#report] = [rows, setting, report];
    this.#enemies = new Enemies(rows.enemies);
    this.#mixes = new Mixes(this.#enemies, rows.mix);
    if (setting.stage !== undefined)
      this.#mixes.roster = this.#mixes.listed(rows.stage!, setting.stage, 'roster');
  }

  /** A child table of the stages holds this stage's rows under its row. Any other table has a filter, or one stage. */
  #inStage(rows: AnyRows): number[] {
    const { stage } = this.#setting;
    return stage !== undefined && rows.isUnder(this.#rows.stage!)
      ? rows.under(this.#rows.stage!, stage)
      : rows.passing;
  }

  /** The stage's rows that say when they come. Those that do not are reported. */
  #timed<Name extends TimelineInput>(rows: InputRows<Name> | undefined, field: 'triggerSec' | 'startSec') {
    return (rows ? this.#inStage(rows) : [])
      .filter((index) => hasTime(rows!, index, field))
      .map((index) => ({ index, row: rows!.row(index).id, values: rows!.read(index) }));
  }

  #waves(): DraftWave[] {
    const { waves, triggers } = this.#rows;
    if (!waves) return [];
    const spawnsOf = triggers && spawnsOfWaves(waves, triggers, this.#inStage(triggers));
    const seen = new Set<string>();
    const [{ stage: stages }, { stage }] = [this.#rows, this.#setting];
    const isListed = stage !== undefined && stages!.isBound('waveIds');
    return (isListed ? listedWaves(waves, stages!, stage) : rowsByWave(waves, this.#inStage(waves))).flatMap(
      (rows) => {
        const [index, values] = [rows[0]!, valuesOfWave(waves, rows)];
        const hasOwnStart = waves.isBound('startSec') || waves.isBound('atShare');
        if (!isSound(values) || (hasOwnStart && !hasTime(waves, index, 'startSec'))) return [];
        const groups = [
          ...(spawnsOf?.(rows) ?? []).flatMap((at) => groupsOfRow(this.#mixes, triggers!, at)),
          ...rows.flatMap((at) => listedOnce(this.#mixes, [waves, at, 'elites'], 'elite')),
          ...rows.flatMap((at) => listedOnce(this.#mixes, [waves, at, 'bosses'], 'boss')),
        ];
        // Several waves may bring the same row of spawns, or one wave may bring it twice.
        for (const group of groups) {
          const own = group.id;
          for (let count = 1; seen.has(group.id); count++)
            group.id = `${own} in ${waves.row(index).id} ${count}`;
          seen.add(group.id);
        }
        return { index, row: waves.row(index).id, rows: rows.map((at) => waves.row(at).id), values, groups };
      },
    );
  }

  #looseGroups(): DraftGroup[] {
    const [{ waves, triggers, bosses, stage: stages }, { stage }, mixes] = [
      this.#rows,
      this.#setting,
      this.#mixes,
    ];
    return [
      ...this.#timed(waves ? undefined : triggers, 'triggerSec').flatMap(({ index }) =>
        groupsOfRow(mixes, triggers!, index),
      ),
      ...this.#timed(bosses, 'triggerSec').flatMap(({ index, values }) =>
        listedOnce(mixes, [bosses!, index, 'enemyType'], 'boss', values),
      ),
      ...(stage === undefined
        ? []
        : listedOnce(mixes, [stages!, stage, 'finalBoss'], 'boss', { atShare: 1 })),
    ];
  }

  #keyframes() {
    const [{ rates, mixKeys, hpKeys }, mixes] = [this.#rows, this.#mixes];
    this.#enemies.moveTo({ stage: this.#setting.stage });
    const withMix = <Key extends { index: number }>(rows: AnyRows, { index, ...key }: Key) => ({
      ...key,
      mix: mixes.resolve(mixes.weighted(rows, index)),
    });
    const hasPace = ({
      index,
      values,
    }: {
      index: number;
      values: { rate: number | ''; interval: number | '' };
    }) => {
      const field = rates!.isBound('rate') ? 'rate' : 'interval';
      if (values[field] === '') rates!.complain(index, field, 'emptyInput');
      return isSound(values) && values[field] !== '';
    };
    return {
      rates: this.#timed(rates, 'startSec')
        .filter(hasPace)
        .map((key) => withMix(rates!, key)),
      mixKeys: this.#timed(mixKeys, 'startSec').map((key) => withMix(mixKeys!, key)),
      hpKeys: this.#timed(hpKeys, 'startSec').map(({ index, ...key }) => ({
        ...key,
        factors: mixes.factors(hpKeys!, index),
      })),
    };
  }

  #checkLinks(): void {
    const { waves, triggers, mix, rates, mixKeys } = this.#rows;
    if (
      mix &&
      ![triggers, rates, mixKeys].some((rows) => rows && (mix.isUnder(rows) || rows.isBound('mixId')))
    )
      this.#report.problems.push(
        problem('mixNeedsId', { table: mix.sheet.head.name }, { place: 'triggers.mixId' }),
      );
    const shares = Object.values(this.#rows).find((rows) => rows.isBound('atShare'));
    if (shares && this.#setting.lengthSec === null)
      this.#report.problems.push(
        problem('shareNeedsLength', { table: shares.sheet.head.name }, { place: '@lengthSec' }),
      );
    if (
      waves &&
      triggers &&
      triggers.sheet !== waves.sheet &&
      !triggers.isUnder(waves) &&
      !triggers.isBound('wave')
    )
      this.#report.problems.push(
        problem(
          'spawnsNeedWave',
          { table: triggers.sheet.head.name, waves: waves.sheet.head.name },
          { place: 'triggers.wave' },
        ),
      );
  }

  read(): SpawnPlan {
    const { enemies, phases, triggers } = this.#rows;
    const { lengthSec, tailSec, countTimes, stage } = this.#setting;
    this.#checkLinks();
    const has = (field: string) => enemies?.isBound(field) ?? false;
    const timing = {
      lengthSec,
      ...(tailSec > 0 && { tailSec }),
      countTimes,
      has: { hp: has('hp'), speed: has('speed'), exp: has('exp'), gold: has('gold') },
      phases: this.#timed(phases, 'startSec').map(({ row, values }) => ({
        row,
        values: { ...values, diffMult: values.diffMult ?? 1 },
      })),
      waves: this.#waves(),
      groups: this.#looseGroups(),
      rates: [],
      mixKeys: [],
      hpKeys: [],
    };
    const schedule = scheduleOf(timing);
    const starts = new Map(
      schedule.groups.map(({ planned, wave, start }) => [planned, schedule.waves[wave]?.start ?? start]),
    );
    for (const { planned, isEndless } of schedule.groups)
      if (isEndless && (planned as DraftGroup).weighted?.length !== 0)
        triggers!.complain(
          (planned as DraftGroup).index,
          triggers!.isBound('rate') ? 'rate' : 'interval',
          'groupNeverEnds',
        );

    const resolve = (draft: DraftGroup, wave?: DraftWave, waveNumber?: number) => {
      const { index, weighted, ...group } = draft;
      const own = group.part === 'triggers' ? index : undefined;
      // A wave's elites are scaled as its other enemies are, where one row is both the wave and its group.
      const inWave = wave && triggers?.sheet === this.#rows.waves!.sheet ? index : undefined;
      this.#enemies.moveTo({
        stage,
        wave: wave?.index,
        group: own ?? inWave,
        waveNumber,
        waveStart: starts.get(draft),
      });
      return { ...group, mix: this.#mixes.resolve(weighted) };
    };
    const plan = {
      ...timing,
      waves: timing.waves.map((draft, at) => {
        const { index, groups, ...wave } = draft;
        return { ...wave, groups: groups.map((group) => resolve(group, draft, at + 1)) };
      }),
      groups: timing.groups.map((group) => resolve(group)),
      ...this.#keyframes(),
    };
    // A model that reads every enemy gets the others as they would be at the start.
    this.#enemies.moveTo({
      stage,
      wave: timing.waves[0]?.index,
      group: triggers?.values.keys().next().value,
    });
    return plan;
  }
}

import { say } from 'steelyard/model';
import { nameOf, type BattleSetup, type RowOf } from '../declaration';
import { noBonuses, stack, STAT, type Bonuses } from './stats';

export const SOURCES = {
  level: say('Level', '레벨'),
  awakening: say('Awakening', '각성'),
  evolution: say('Evolution', '진화'),
  equipment: say('Equipment', '장비'),
  sets: say('Sets', '세트'),
  seals: say('Seals', '인장'),
};
export type Source = keyof typeof SOURCES;
type Upgrade = RowOf<'seal'>;

export interface Loadout {
  key: string;
  name: string;
  bySource: Record<Source, Bonuses>;
  total: Bonuses;
  /** Every upgrade that must be bought for this loadout. */
  upgrades: Upgrade[];
}

function sumOf(rows: readonly Pick<Upgrade, 'stat' | 'value'>[]): Bonuses {
  const bonuses = noBonuses();
  for (const { stat, value } of rows) bonuses[STAT[stat]]! += value;
  return bonuses;
}

const upTo = (ladder: readonly Upgrade[], last = '') =>
  ladder.slice(0, ladder.findIndex(({ key }) => key === last) + 1);

const owned = <Row extends Upgrade>(rows: readonly Row[], keys: readonly string[] = []) =>
  keys.map((wanted) => rows.find(({ key }) => key === wanted)!);

/** Builds the loadout with this key. If no row has the key, the loadout has no bonuses. */
export function loadoutOf({ inputs, params }: BattleSetup, wanted: string | undefined): Loadout {
  const row = inputs.loadout.find(({ key }) => key === wanted);
  const bought = {
    level: upTo(inputs.heroLevel, row?.heroLevel),
    awakening: upTo(inputs.awakening, row?.awakening),
    evolution: upTo(inputs.evolution, row?.evolution),
    equipment: owned(inputs.equipment, row?.equipment),
    seals: owned(inputs.seal, row?.seals),
  };
  const sets = inputs.setBonus.filter(
    ({ set, pieces }) => set !== '' && bought.equipment.filter((item) => item.set === set).length >= pieces,
  );
  const bySource = Object.fromEntries(
    Object.entries({ ...bought, sets }).map(([source, rows]) => [source, sumOf(rows)]),
  );
  return {
    key: row?.key ?? '',
    name: row ? nameOf(row) : '',
    bySource: bySource as Loadout['bySource'],
    total: stack(Object.values(bySource), params.stacking === 'multiply'),
    upgrades: Object.values(bought).flat(),
  };
}

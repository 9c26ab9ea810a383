// Keeps track of the columns that seem to change HP in a way that only the game's code knows.
import { sourceText } from '../../binding/field-sources';
import type { Binding, BoundInput } from '../../project/settings';
import { spellName } from '../../syntax/tokens';

export type HpSuspect = NonNullable<BoundInput['mayScaleHp']>[number];

/** What comes before a column of each input in a formula for HP. */
const HP_SCOPES = { enemies: '', waves: 'wave.', triggers: 'group.', stage: 'stage.' };

/** A name with its dots, where each part may be in brackets. */
const NAMES = /(?:\[(?:[^\]]|\]\])*\]|[\p{L}\p{N}_.])+/gu;

/** The suspects that HP does not use. */
export function openHpDoubts(binding: Binding): (HpSuspect & { name: string })[] {
  const { fields, mayScaleHp = [] } = binding.enemies ?? {};
  if (fields?.hp === undefined) return [];
  const named: string[] =
    typeof fields.hp === 'string' ? [fields.hp] : (sourceText(fields.hp).match(NAMES) ?? []);
  return mayScaleHp.flatMap(({ input, column }) => {
    const table = binding[input]?.table;
    const isUsed = Object.entries(HP_SCOPES).some(
      ([other, scope]) =>
        binding[other]?.table === table &&
        [column, spellName(column)].some((name) => named.includes(scope + name)),
    );
    return table && !isUsed ? { input, column, name: `${table}.${column}` } : [];
  });
}

export function withoutHpDoubts(binding: Binding, dismissed: readonly HpSuspect[]): Binding {
  const { mayScaleHp: all = [], ...enemies } = binding.enemies!;
  const mayScaleHp = all.filter(
    (one) => !dismissed.some(({ input, column }) => input === one.input && column === one.column),
  );
  return { ...binding, enemies: { ...enemies, ...(mayScaleHp.length > 0 && { mayScaleHp }) } };
}

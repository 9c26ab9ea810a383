import type { InputRow, Setup, Values } from 'steelyard/model';
import { cardInputs } from './cards';
import { fighterInputs } from './fighters';
import { growthInputs } from './growth';
import { mapInputs, ruleFields } from './maps';
import { params } from './params';

export type { FighterRow } from './fighters';
export { params };

export const inputs = { ...fighterInputs, ...cardInputs, ...mapInputs, ...growthInputs };

export type BattleParams = Values<typeof params>;
export type BattleSetup = Setup<typeof inputs, typeof params>;
export type RowOf<Name extends keyof typeof inputs> = InputRow<(typeof inputs)[Name]['fields']>;
export type Rules = Values<typeof ruleFields>;

const defaults = Object.fromEntries(
  Object.entries(ruleFields).map(([name, field]) => [name, field.default]),
) as Rules;

export const rulesOf = ({ inputs }: BattleSetup): Rules => inputs.rules[0] ?? defaults;

export const nameOf = ({ name, key }: { name: string; key: string }): string => name || key;

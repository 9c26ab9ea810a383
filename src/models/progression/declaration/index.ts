import { say, type InputRow, type Setup, type Text } from 'steelyard/model';
import { accountInputs } from './account';
import { gachaInputs } from './gacha';
import { params } from './params';

export { params };

export const inputs = { ...accountInputs, ...gachaInputs };

export type ProgressionSetup = Setup<typeof inputs, typeof params>;
export type RowOf<Name extends keyof typeof inputs> = InputRow<(typeof inputs)[Name]['fields']>;

export const itemName = ({ key, name, nameKo }: RowOf<'item'>): Text =>
  say(name || nameKo || key, nameKo || name || key);

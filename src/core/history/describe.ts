import type { Translator } from '../i18n/translator';
import type { Version } from './graph';

type Described = Pick<Version, 'name' | 'message' | 'automatic'>;

export const messageOf = ({ message, automatic }: Described, { t }: Translator): string =>
  automatic ? t(`occasion.${automatic}`, { name: message }) : message;

/** A version's name, or else the first line of its message. */
export const titleOf = (version: Described, words: Translator): string =>
  version.name ?? messageOf(version, words).split('\n')[0]!;

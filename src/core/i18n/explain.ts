import type { Problem } from '../base/problems';
import type { ColumnType } from '../tables/table';
import type { Translator } from './translator';

/** A problem as a sentence, without its place. */
export function explain({ code, details, suggestion }: Problem, { t }: Translator): string {
  const type = details.type ? t(`type.${details.type as ColumnType}`) : undefined;
  const message = t(`problem.${code}`, { ...details, type });
  return suggestion === undefined ? message : `${message} ${t('common.didYouMean', { name: suggestion })}`;
}

import type { Problem } from '../base/problems';
import type { ColumnType } from '../tables/table';
import type { Translator } from './translator';

/** Puts a problem into a sentence. The caller shows the file or cell that it is about. */
export function explain({ code, details, suggestion }: Problem, { t }: Translator): string {
  const type = details.type ? t(`type.${details.type as ColumnType}`) : undefined;
  const message = t(`problem.${code}`, { ...details, type });
  return suggestion === undefined ? message : `${message} ${t('common.didYouMean', { name: suggestion })}`;
}

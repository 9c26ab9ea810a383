import { printParseErrorCode, type ParseError } from 'jsonc-parser';
import { refuse } from '../../../core/base/problems';
import { inEveryLanguage } from '../../../core/i18n/translator';
import type { en } from '../../../locales/en';

const FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, keyof typeof en.jsonFault>> = {
  CommaExpected: 'comma',
  ColonExpected: 'colon',
  PropertyNameExpected: 'name',
  ValueExpected: 'value',
  CloseBraceExpected: 'unclosed',
  CloseBracketExpected: 'unclosed',
  UnexpectedEndOfComment: 'unclosed',
  UnexpectedEndOfString: 'unclosed',
  InvalidNumberFormat: 'number',
  UnexpectedEndOfNumber: 'number',
};

export function refuseSyntax(
  text: string,
  { error, offset }: Partial<ParseError> & { offset: number },
  start = 0,
): never {
  const lines = text.slice(0, start + offset).split(/\r\n?|\n/);
  const reason = inEveryLanguage(({ t }) =>
    t(`jsonFault.${(error && FAULTS[printParseErrorCode(error)]) || 'other'}`),
  );
  return refuse('badJson', { line: lines.length, column: lines.at(-1)!.length + 1, reason });
}

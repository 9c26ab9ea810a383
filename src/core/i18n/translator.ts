import { createInstance } from 'i18next';
import { en } from '../../locales/en';
import { ko } from '../../locales/ko';
import type { Text } from '../../sdk';
import type { Details } from '../base/problems';
import { roundEndless } from '../tables/numbers';
import { chooseParticles } from './particles';

export type Language = 'en' | 'ko';

type Section = keyof typeof en;
/** A message's key. Plural forms share one: `table.rows` stands for both `rows_one` and `rows_other`. */
export type Key = {
  [
    S in Section
  ]: `${S}.${keyof (typeof en)[S] extends infer Name extends string ? (Name extends `${infer Stem}_${'one' | 'other'}` ? Stem : Name) : never}`;
}[Section];

export interface Translator {
  language: Language;
  t(key: Key, details?: Details): string;
  /** Picks this language from a text that a model supplies, such as a metric's label. */
  text(text: Text): string;
}

export function resolveLanguage(preference: string | undefined, systemLocale: string): Language {
  if (preference === 'en' || preference === 'ko') return preference;
  return systemLocale.startsWith('ko') ? 'ko' : 'en';
}

export function translator(language: Language): Translator {
  const catalogue = createInstance();
  void catalogue.init({
    lng: language,
    resources: { en: { translation: en }, ko: { translation: ko } },
    initAsync: false,
    // Screens put these strings into text nodes, never into markup.
    interpolation: { escapeValue: false },
  });
  const fixGrammar = language === 'ko' ? chooseParticles : String;
  const text = (words: Text) => (typeof words === 'string' ? words : fixGrammar(words[language] ?? words.en));
  const formatDetail = (value: Details[string]) =>
    typeof value === 'number'
      ? roundEndless(value).toLocaleString(language, { maximumFractionDigits: 12 })
      : text(value ?? '');
  return {
    language,
    text,
    t(key, details = {}) {
      const replace = Object.fromEntries(
        Object.entries(details).map(([name, value]) => [name, formatDetail(value)]),
      );
      const count = typeof details.count === 'number' ? details.count : undefined;
      return fixGrammar(catalogue.t(key, { count, replace }));
    },
  };
}

let translators: [Translator, Translator] | undefined;

/** The English translator and the Korean one. */
export const everyTranslator = () => (translators ??= [translator('en'), translator('ko')]);

/** Words a text in both languages. A problem's details need this, as its reader's language is not known yet. */
export function inEveryLanguage(say: (words: Translator) => string): Text {
  const [english, korean] = everyTranslator();
  return { en: say(english), ko: say(korean) };
}

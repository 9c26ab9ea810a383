import { resolveLanguage, translator, type Translator } from '../../core/i18n/translator';
import { app } from './app.svelte';

const language = $derived(resolveLanguage(app.info?.preferences.language, navigator.language));
const current = $derived(translator(language));

/** A translator that follows the chosen language. Anything that uses it updates when the language changes. */
export const words: Translator = {
  get language() {
    return language;
  },
  t: (key, details) => current.t(key, details),
  text: (text) => current.text(text),
};

export const { t, text } = words;

const clock = $derived(new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' }));

export const formatMoment = (time: string): string => clock.format(Date.parse(time));

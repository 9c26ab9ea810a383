// Shows a parameter by its label on screens and in reports. Names such as `@guard` are for the command line.
import type { ModelInfo, Param } from '../../sdk';
import type { Translator } from '../i18n/translator';
import type { Scenario } from '../project/settings';
import type { Case } from '../targets/case';

export interface Labelling {
  scenarios: readonly Scenario[];
  models: readonly ModelInfo[];
  words: Translator;
}

/** Finds a parameter in the models of the scenarios in `among`, or of all scenarios if none is named. */
export function findParam(
  { scenarios, models }: Labelling,
  name: string,
  among: readonly (string | undefined)[],
): Param | undefined {
  const wanted = among.filter(Boolean);
  return scenarios
    .filter((scenario) => wanted.length === 0 || wanted.includes(scenario.name))
    .flatMap(({ model }) => Object.entries(models.find((known) => known.name === model)?.params ?? {}))
    .find(([own]) => own === name)?.[1];
}

export function labelAddress(
  labelling: Labelling,
  address: string,
  among: readonly (string | undefined)[],
): string {
  const param = address.startsWith('@') && findParam(labelling, address.slice(1), among);
  return param ? labelling.words.text(param.label) : address;
}

/** Replaces a case's parameter names and choices with their labels. The result cannot be played. */
export function labelCase<Given extends Partial<Case>>(labelling: Labelling, given: Given): Given {
  const { text } = labelling.words;
  const labelled = Object.entries(given.params ?? {}).map(([name, value]) => {
    const param = findParam(labelling, name, [given.scenario]);
    const option = param?.kind === 'choice' ? param.options[String(value)] : undefined;
    return [text(param?.label ?? name), option ? text(option) : value];
  });
  return { ...given, params: Object.fromEntries(labelled) };
}

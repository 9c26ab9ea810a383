// On a screen a parameter goes by its label. `@guard` is for the command line.
import type { Param } from '../../core/model';
import type { Case } from '../../core/studies/findings';
import { placeOf, type Line } from '../../core/studies/study';
import { app } from '../state/app.svelte';
import { text } from '../state/words.svelte';

/** In the first of these scenarios whose model has it, or with none given, of the project's. */
export function paramNamed(name: string, scenarios: readonly (string | undefined)[] = []): Param | undefined {
  const wanted = scenarios.filter(Boolean);
  return app.project?.scenarios
    .filter((scenario) => wanted.length === 0 || wanted.includes(scenario.name))
    .flatMap(({ model }) => Object.entries(app.model(model)?.params ?? {}))
    .find(([own]) => own === name)?.[1];
}

export function knobName(address: string, ...scenarios: (string | undefined)[]): string {
  const param = address.startsWith('@') && paramNamed(address.slice(1), scenarios);
  return param ? text(param.label) : address;
}

export const lineName = (line: Line): string =>
  placeOf({ ...line, address: knobName(line.address, line.scenario) });

/** For describing a case, not for playing it. */
export function withLabels<Given extends Partial<Case>>(given: Given): Given {
  const labelled = Object.entries(given.params ?? {}).map(([name, value]) => {
    const param = paramNamed(name, [given.scenario]);
    const option = param?.kind === 'choice' ? param.options[String(value)] : undefined;
    return [text(param?.label ?? name), option ? text(option) : value];
  });
  return { ...given, params: Object.fromEntries(labelled) };
}

// Turns the names of the open project's parameters into their labels in the user's language.
import { placeOf, type ProposalLine } from '../../core/project/study';
import { findParam, labelAddress, labelCase, type Labelling } from '../../core/studies/labels';
import type { Case } from '../../core/targets/case';
import { app } from './app.svelte';
import { words } from './words.svelte';

const labelling = (): Labelling => ({ scenarios: app.project?.scenarios ?? [], models: app.models, words });

export const paramNamed = (name: string, scenarios: readonly (string | undefined)[]) =>
  findParam(labelling(), name, scenarios);

export const knobLabel = (address: string, ...scenarios: (string | undefined)[]): string =>
  labelAddress(labelling(), address, scenarios);

export const lineLabel = (line: ProposalLine): string =>
  placeOf({ ...line, address: knobLabel(line.address, line.scenario) });

export const withLabels = <Given extends Partial<Case>>(given: Given): Given => labelCase(labelling(), given);

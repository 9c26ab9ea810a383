// A question is something that a scenario's tables leave ambiguous, and that the user must settle before a run.
import type { ModelInfo, Text } from '../../sdk';
import type { Problem } from '../base/problems';
import type { Binding, BoundInput, Params } from '../project/settings';

/** One possible answer, with what choosing it adds to the input's binding and to the parameters. */
export interface Answer extends Partial<Pick<BoundInput, 'fields' | 'units' | 'keepsDefault'>> {
  label: Text;
  params?: Params;
}

export interface OpenQuestion {
  input: string;
  field?: string;
  problem: Problem;
  answers: Answer[];
  /** Whether only the first answer makes sense, so that a proposed binding takes it without asking. */
  isEvident?: boolean;
  /** Whether the first answer is the default, and so likely that the command line does not stop to ask. */
  isSlight?: boolean;
}

export interface ScenarioDraft {
  binding: Binding;
  params: Params;
}

export function withAnswer(
  { binding, params }: ScenarioDraft,
  { input }: OpenQuestion,
  answer: Answer,
): ScenarioDraft {
  const bound = binding[input]!;
  const units = answer.units ? { units: { ...bound.units, ...answer.units } } : {};
  const kept = answer.keepsDefault ? { keepsDefault: { ...bound.keepsDefault, ...answer.keepsDefault } } : {};
  return {
    binding: {
      ...binding,
      [input]: { ...bound, fields: { ...bound.fields, ...answer.fields }, ...units, ...kept },
    },
    params: { ...params, ...answer.params },
  };
}

export const isAboutColumn = ({ code }: Problem): boolean =>
  ['whichColumn', 'columnMisfits', 'columnUnused'].includes(code);

export const isQuestion = (problem: Problem): boolean =>
  ['whichRows', 'whichUnit', 'whichOrder', 'notPlain'].includes(problem.code) || isAboutColumn(problem);

/** The answers to a question that a model asks about a choice parameter: every option but the current one. */
export function otherOptions(model: ModelInfo, name: string, params: Params): string[] {
  const param = model.params[name];
  if (param?.kind !== 'choice')
    throw new Error(`"${name}" cannot be asked about: it is not a choice parameter.`);
  return Object.keys(param.options).filter((option) => option !== params[name]);
}

/** Finds the problems of a run that are questions from this model, and adds the possible answers to each. */
export const choiceQuestions = (model: ModelInfo, problems: readonly Problem[]): OpenQuestion[] =>
  problems.flatMap((problem) => {
    const name = String(problem.details.param);
    const param = model.params[name];
    if (problem.code !== 'whichChoice' || problem.details.model !== model.name || param?.kind !== 'choice')
      return [];
    const offered = String(problem.details.options).split(', ');
    const answers = Object.entries(param.options)
      .filter(([option]) => offered.includes(option))
      .map(([option, label]) => ({ label, params: { [name]: option } }));
    return { input: '', problem, answers };
  });

// The questions that a model asks itself. Each is answered by choosing an option of one of its parameters.
import type { ModelInfo } from '../../sdk';
import type { Problem } from '../base/problems';
import type { Params } from '../project/settings';
import type { OpenQuestion } from './questions';

/** The option that the parameter has now is the one that left the question open. */
export function otherOptions(model: ModelInfo, name: string, params: Params): string[] {
  const param = model.params[name];
  if (param?.kind !== 'choice')
    throw new Error(`"${name}" cannot be asked about: it is not a choice parameter.`);
  return Object.keys(param.options).filter((option) => option !== params[name]);
}

/** Those among a run's problems that this model asked, each with its answers. */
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

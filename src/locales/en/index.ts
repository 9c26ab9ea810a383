import { binding, bindingProblems } from './binding';
import { desktop } from './desktop';
import { documents } from './documents';
import { editor } from './editor';
import { exchange } from './exchange';
import { findings } from './findings';
import { formatProblems } from './format-problems';
import { formulas } from './formulas';
import { history } from './history';
import { mergeProblems } from './merge-problems';
import { ownGame, ownGameProblems } from './own-game';
import { problem } from './problems';
import { quantities, quantityProblems } from './quantities';
import { report } from './report';
import { results } from './results';
import { rules } from './rules';
import { shell } from './shell';
import { studies } from './studies';
import { tableProblems } from './table-problems';
import { timelines } from './timelines';
import { tuning, tuningProblems } from './tuning';
import { validation } from './validation';
import { verdicts, verdictProblems } from './verdicts';
import { versions } from './versions';

export const en = {
  problem: {
    ...problem,
    ...tableProblems,
    ...formatProblems,
    ...mergeProblems,
    ...ownGameProblems,
    ...bindingProblems,
    ...quantityProblems,
    ...verdictProblems,
    ...tuningProblems,
  },
  ...documents,
  ...editor,
  ...formulas,
  ...rules,
  ...timelines,
  ...versions,
  ...findings,
  ...history,
  ...studies,
  ...report,
  ...ownGame,
  ...shell,
  ...validation,
  ...desktop,
  ...exchange,
  ...results,
  ...binding,
  ...quantities,
  ...verdicts,
  ...tuning,
};

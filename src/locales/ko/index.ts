import type { en } from '../en';
import { binding, bindingProblems } from './binding';
import { cliProblems } from './cli';
import { common, commonProblems } from './common';
import { desktop } from './desktop';
import { diff } from './diff';
import { edits, editProblems } from './edits';
import { formats, formatProblems } from './formats';
import { formulas, formulaProblems } from './formulas';
import { importExport, importExportProblems } from './import-export';
import type { Korean } from './korean';
import { merge, mergeProblems } from './merge';
import { models, modelProblems } from './models';
import { project, projectProblems } from './project';
import { proposals, proposalProblems } from './proposals';
import { reports, reportProblems } from './reports';
import { results, resultProblems } from './results';
import { rules, ruleProblems } from './rules';
import { scenarios, scenarioProblems } from './scenarios';
import { shell, shellProblems } from './shell';
import { studies, studyProblems } from './studies';
import { sync, syncProblems } from './sync';
import { tables, tableProblems } from './tables';
import { targets, targetProblems } from './targets';
import { timelines, timelineProblems } from './timelines';
import { validation } from './validation';
import { versions, versionProblems } from './versions';

export const ko: Korean<typeof en> = {
  ...binding,
  ...common,
  ...desktop,
  ...diff,
  ...edits,
  ...formats,
  ...formulas,
  ...importExport,
  ...merge,
  ...models,
  ...project,
  ...proposals,
  ...reports,
  ...results,
  ...rules,
  ...scenarios,
  ...shell,
  ...studies,
  ...sync,
  ...tables,
  ...targets,
  ...timelines,
  ...validation,
  ...versions,
  problem: {
    ...bindingProblems,
    ...cliProblems,
    ...commonProblems,
    ...editProblems,
    ...formatProblems,
    ...formulaProblems,
    ...importExportProblems,
    ...mergeProblems,
    ...modelProblems,
    ...projectProblems,
    ...proposalProblems,
    ...reportProblems,
    ...resultProblems,
    ...ruleProblems,
    ...scenarioProblems,
    ...shellProblems,
    ...studyProblems,
    ...syncProblems,
    ...tableProblems,
    ...targetProblems,
    ...timelineProblems,
    ...versionProblems,
  },
};

// The English catalogue has one file for each feature, with its labels and its problems. The files in ../ko
// have the same names and keys. A key under `problem` is the code that `--json` prints, so it never changes.
import { binding, bindingProblems } from './binding';
import { cliProblems } from './cli';
import { common, commonProblems } from './common';
import { desktop } from './desktop';
import { diff } from './diff';
import { edits, editProblems } from './edits';
import { formats, formatProblems } from './formats';
import { formulas, formulaProblems } from './formulas';
import { importExport, importExportProblems } from './import-export';
import { merge, mergeProblems } from './merge';
import { models, modelProblems } from './models';
import { project, projectProblems } from './project';
import { proposals, proposalProblems } from './proposals';
import { reports, reportProblems } from './reports';
import { results, resultProblems } from './results';
import { rules, ruleProblems } from './rules';
import { scenarios, scenarioProblems } from './scenarios';
import { seek, seekProblems } from './seek';
import { shell, shellProblems } from './shell';
import { studies, studyProblems } from './studies';
import { sync, syncProblems } from './sync';
import { tables, tableProblems } from './tables';
import { targets, targetProblems } from './targets';
import { timelinePanels } from './timeline-panels';
import { timelineGestureProblems } from './timeline-gestures';
import { timelineSetup } from './timeline-setup';
import { timelineCurves } from './timeline-curves';
import { timelineLanes } from './timeline-lanes';
import { timelineProposalProblems } from './timeline-proposal';
import { timelines, timelineProblems } from './timelines';
import { validation } from './validation';
import { versions, versionProblems } from './versions';
import { workbooks, workbookProblems } from './workbooks';

export const en = {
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
  ...seek,
  ...shell,
  ...studies,
  ...sync,
  ...tables,
  ...targets,
  ...timelineCurves,
  ...timelineLanes,
  ...timelinePanels,
  ...timelineSetup,
  ...timelines,
  ...validation,
  ...versions,
  ...workbooks,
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
    ...seekProblems,
    ...shellProblems,
    ...studyProblems,
    ...syncProblems,
    ...tableProblems,
    ...targetProblems,
    ...timelineGestureProblems,
    ...timelineProposalProblems,
    ...timelineProblems,
    ...versionProblems,
    ...workbookProblems,
  },
};

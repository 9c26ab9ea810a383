// All the work that is too slow for the process that owns the window.
import { bundleTasks } from '../bundles/tasks';
import { editTasks } from '../edits/tasks';
import { gitTasks } from '../git/tasks';
import { ownModelTasks } from '../own-models/tasks';
import type { Tasks } from '../pool/pool';
import { reportTasks } from '../reports/tasks';
import { runTasks } from '../runs/tasks';
import { sourceTasks } from '../sources/tasks';
import { studyTasks } from '../studies/tasks';
import { versionTasks } from '../versions/tasks';

export const tasks: Tasks = {
  ...bundleTasks,
  ...editTasks,
  ...gitTasks,
  ...ownModelTasks,
  ...reportTasks,
  ...runTasks,
  ...sourceTasks,
  ...studyTasks,
  ...versionTasks,
};

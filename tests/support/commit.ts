import { commitStep } from '../../src/main/edits/commit';

/** Stores operations as they are, unchecked and unsettled, to set up a project that the API would refuse to make. */
export const commitUnchecked = (project, operations) =>
  project.write(() => commitStep(project, project.working, { label: { action: 'add' }, operations }));

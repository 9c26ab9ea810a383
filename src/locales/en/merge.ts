export const merge = {
  merge: {
    title: 'Merge {{name}} into {{into}}',
    run: 'Merge',
    done: 'Merged {{name}}.',
    upToDate: 'All of {{name}} is here already. There is nothing to merge.',
    result: 'What the merge changes here',
    safe: 'A version is saved first, and Undo takes it back.',
    theirs: 'Theirs ({{name}})',
    fromVariant: '{{name}} is on its variant "{{variant}}", so that is what comes in.',
    ownVariants: 'Any other variants of yours come along, and stay variants.',
    chooseCopy: 'Choose your colleague’s copy of the project',
    open_one: '{{count}} conflict needs your choice',
    open_other: '{{count}} conflicts need your choice',
    allSettled: 'Every conflict is settled',
    settled: 'Settled',
    restMine: 'Mine for the rest',
    restTheirs: 'Theirs for the rest',
    kept: 'Kept',
    other: 'Another value',
    otherFor: 'Another value for {{name}}',
    bothHint: 'They then share a key, which Problems reports until one is changed.',
  },
  conflict: {
    base: 'Base',
    mine: 'Mine',
    theirs: 'Theirs',
    both: 'Keep both',
    renumbered:
      'The file has renumbered the rows that this column points to. Choose mine if the column has the new numbers already, and theirs to make it follow.',
    takenBack:
      'The file has the old values again, as happens when somebody saves an older copy. Choose mine to keep your edits, and theirs to let them go. The file’s other changes come in either way.',
    whole:
      'The file would take the place of a table that has work of its own. Choose mine to leave the file out, and theirs to replace the table.',
    file: 'This table has edits, and comes from another file of the same name. Choose mine to give the new file a table of its own. Choose theirs if it is a copy of the same file: it is then merged in, and the table stays linked to the first.',
    bothChanged: 'Changed on both sides',
    deleted: 'Deleted on one side, edited on the other',
    bothAdded: 'Added on both sides with one key',
    unsureRow: 'Changed on one side. Which row is it on the other?',
    candidate: '{{side}}, row {{row}}',
    keepApart: 'Keep it separately',
    keepApartHint: 'The edited row stays as a row of its own, and none of these rows changes.',
    dropChange: 'Drop the edit',
    dropChangeHint: 'The edit is left out, and none of these rows changes.',
    deleteNone: 'Delete no row',
    deleteNoneHint: 'All of these rows stay.',
    formulas:
      'Both sides have changed this workbook, and the project can keep only one of the two. The cells of both are merged into it, but the other side’s formulas that are listed here are lost.',
    gone: 'Deleted',
    absent: 'Not there',
  },
};

export const mergeProblems = {
  mergeWithItself: '"{{name}}" is the variant in use, and cannot be merged into itself.',
  answerWrongType:
    '"{{text}}" does not fit this column\'s type ({{type}}). Give another value, or choose a side.',
  unrelatedProject:
    'This looks like another project, not a copy of this one: the two have no tables from a shared version. Everything in it counts as new, so its tables are added, and where names and keys are the same, each difference is a conflict.',
  waiverDropped: 'The waiver "{{reason}}" was left out, because what it was about is gone.',
  nameShared: 'Both sides have something called "{{wanted}}". Both stay, and one of them is now "{{name}}".',
  renameNotFollowed:
    '"{{from}}" is now "{{to}}", but what names it could not follow, as it would then read something else. Check the formulas and scenarios that use it.',
  rowKeptApart:
    'It was not clear which row this one has become, so it was kept as a row of its own. Check whether the table now has it twice.',
  rowNotDeleted:
    'It was not clear which row this deleted one has become, so no row was deleted. Delete it again if it is still there.',
  outsideDropped:
    "The two sides' changes outside the tables' cells could not be combined, and some were left out. Check the result.",
  ancestorsDisagree:
    'Each branch has merged the other before, and their common ancestors disagree about more than cells, so it cannot be told who changed what. Your file is as it was. Compare the two versions with git difftool, and merge them by hand.',
  gitFailed: '"{{command}}" failed: {{reason}}',
  lfsFailed:
    'This file is kept in Git LFS, which could not fetch or store one of its versions ({{reason}}). Your file is as it was. Check that Git LFS is installed, run "git lfs fetch --all", and merge again.',
  notInConflict:
    'Git has no conflict between two versions of this file. "git status" lists the files that have one. If a branch deleted the file, keep it with "git add" or delete it with "git rm".',
  notRecords: 'This holds a list whose items are not objects, so it cannot be merged as a table.',
};

export const merge = {
  merge: {
    title: 'Merge {{name}} into {{into}}',
    run: 'Merge',
    done: 'Merged {{name}}.',
    upToDate: 'This project already has every change from {{name}}. There is nothing to merge.',
    result: 'What the merge changes here',
    safe: 'A version is saved first, and you can undo the merge.',
    theirs: 'Theirs ({{name}})',
    fromVariant: '{{name}} is switched to its variant "{{variant}}", so that variant is merged.',
    ownVariants: 'Your other variants are copied too, and stay separate variants.',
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
    bothHint: 'The two rows will have the same key, and are listed in Problems until you change one.',
  },
  conflict: {
    base: 'Base',
    mine: 'Mine',
    theirs: 'Theirs',
    both: 'Keep both',
    renumbered:
      'The file has renumbered the rows that this column refers to. Choose mine if the column has the new numbers already, or theirs to update it to them.',
    takenBack:
      'The file has the old values again, as happens when somebody saves an older copy. Choose mine to keep your edits, or theirs to discard them. The file’s other changes are merged either way.',
    whole:
      'The file would replace a table that has been edited here. Choose mine to leave the file out, or theirs to replace the table.',
    file: 'This table has edits, and comes from another file of the same name. Choose mine to give the new file a table of its own. Choose theirs if it is a copy of the same file: it is then merged in, and the table stays linked to the first.',
    bothChanged: 'Changed on both sides',
    deleted: 'Deleted on one side, edited on the other',
    bothAdded: 'Added on both sides with the same key',
    unsureRow: 'Changed on one side. Which row is it on the other?',
    candidate: '{{side}}, row {{row}}',
    keepApart: 'Keep it separately',
    keepApartHint: 'The edited row stays as a row of its own, and none of these rows changes.',
    dropChange_mine: 'Drop my edit',
    dropChange_theirs: 'Drop their edit',
    dropChangeHint_mine: 'My edit is left out, and none of these rows changes.',
    dropChangeHint_theirs: 'Their edit is left out, and none of these rows changes.',
    deleteNone: 'Delete no row',
    deleteNoneHint: 'All of these rows stay.',
    formulas:
      'Both sides have changed this workbook, and the project can keep only one of the two. The cells of both are merged into it, but the other side’s formulas that are listed here are lost.',
    frozen: 'With "{{side}}", these cells lose their formulas and become plain values: {{cells}}',
    gone: 'Deleted',
    absent: 'Not there',
  },
};

export const mergeProblems = {
  mergeWithItself: '"{{name}}" is the variant in use, and cannot be merged into itself.',
  answerWrongType:
    '"{{text}}" does not fit this column\'s type ({{type}}). Give another value, or choose a side.',
  unrelatedProject:
    'This looks like another project, not a copy of this one, because the two share no earlier version. Its tables are added as new. Where both have the same table and row, each difference is a conflict.',
  waiverDropped: 'The waiver "{{reason}}" was left out, because what it applied to no longer exists.',
  nameShared: 'Both sides have something called "{{wanted}}". Both stay, and one of them is now "{{name}}".',
  renameNotFollowed:
    '"{{from}}" is now "{{to}}", but the places that use it were not updated, because the new name means something else there. Check the formulas and scenarios that use it.',
  rowKeptApart:
    'It was not clear which row on the other side matches this one, so it was kept as a row of its own. Check whether the table now has it twice.',
  rowNotDeleted:
    'It was not clear which row on the other side matches this deleted one, so no row was deleted. Delete it again if it is still there.',
  mergeByHand:
    'Both sides changed this file in ways that cannot be combined by cell. Your file is unchanged. Merge it by hand, or in the engine.',
  outsideDropped:
    "The two sides' changes outside the tables' cells could not be combined, and some were left out. Check the result.",
  formulasFrozen:
    'These cells have formulas only in the workbook that is not kept, so they become plain values, which may be out of date: {{cells}}. Enter their formulas again in Excel.',
  ancestorsDisagree:
    'These branches have been merged into each other before, and Steelyard cannot tell which of them changed what. Your file is as it was. Compare the two versions with git difftool, and merge them by hand.',
  gitFailed: '"{{command}}" failed: {{reason}}',
  lfsFailed:
    'This file is kept in Git LFS, which could not fetch or store one of its versions ({{reason}}). Your file is as it was. Check that Git LFS is installed, run "git lfs fetch --all", and merge again.',
  notInConflict:
    'Git has no conflict between two versions of this file. "git status" lists the files that have one. If a branch deleted the file, keep it with "git add" or delete it with "git rm".',
  notRecords: 'This holds a list whose items are not objects, so it cannot be merged as a table.',
};

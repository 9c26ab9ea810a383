export const mergeProblems = {
  mergeWithItself: '"{{name}}" is the variant in use, and cannot be merged into itself.',
  answerWrongType:
    '"{{text}}" does not fit this column\'s type ({{type}}). Give another value, or choose a side.',
  unrelatedProject:
    'This looks like another project, not a copy of this one: the two have no tables from a shared version. Everything in it counts as new, so its tables are added, and where names and keys are the same, each difference is a conflict.',
  notOnBothSides: 'This is not both in that version and in the project now. Restore its whole row or table.',
  waiverDropped: 'The waiver "{{reason}}" was left out, because what it was about is gone.',
  nameShared: 'Both sides have something called "{{wanted}}". Both stay, and one of them is now "{{name}}".',
  renameNotFollowed:
    '"{{from}}" is now "{{to}}", but what names it could not follow, as it would then read something else. Check the formulas and scenarios that use it.',
  rowKeptApart:
    'It was not clear which row this one has become, so it was kept as a row of its own. Check whether the table now has it twice.',
  rowNotDeleted:
    'It was not clear which row this deleted one has become, so no row was deleted. Delete it again if it is still there.',
};

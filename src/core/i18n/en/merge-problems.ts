export const mergeProblems = {
  mergeWithItself: '"{{name}}" is the variant in use, and cannot be merged into itself.',
  notOnBothSides: 'This is not both in that version and in the project now. Restore its whole row or table.',
  waiverDropped: 'The waiver "{{reason}}" was left out, because what it was about is gone.',
};

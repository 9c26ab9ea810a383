export const cliProblems = {
  unknownCommand: '"{{name}}" is neither a command nor a project.',
  portInUse: 'Port {{port}} cannot be used. Choose another, or leave out --port.',
  badAssignment: '"{{text}}" does not have the form Table[key].column=VALUE.',
  badAddress: '"{{text}}" does not have the form Table[key].column.',
  badList: '"{{text}}" is not a comma-separated list.',
  badRange: '"{{text}}" needs a range after its equals sign: MIN:MAX, or MIN:MAX:STEP.',
  badTarget:
    '"{{text}}" needs the form SCENARIO.METRIC=MIN:MAX, such as fight.win=0.6:0.8, or ADDRESS=GOAL, such as Weapons[sword].DPS=40.',
  whichScenario: 'Add --scenario to say which scenario the parameter @{{name}} belongs to.',
  twoTables: 'The input "{{name}}" reads one table, but both {{first}} and {{second}} are named.',
  linkOfNothing: 'Say which scenario "{{name}}" takes figures from, with --link {{name}}=SCENARIO.',
  unknownConflict: 'There is no conflict "{{name}}".',
  answerDoesNotFit:
    'This answer does not fit the conflict "{{name}}". Answer "both" only for two new rows, a value only for a cell, and a row number only where the conflict lists rows to choose from.',
  noSuchFinding: 'The rule "{{name}}" has no such finding.',
  notATuning: 'The study "{{name}}" is not a tuning study.',
  onlyWorking: 'A tuning of an earlier version cannot be applied or saved. Restore that version first.',
  appliedUnmet: 'The values were applied although they do not meet every target.',
  unknownLine: 'The proposal has no line "{{name}}".',
  reasonNeeded: '--line says which lines get a reason. Add --reason with its text.',
  copyNotKept:
    '{{name}} is a bundle or an example, which cannot be changed. Make a project from it first: steelyard new FILE --from {{name}}',
};

export const tuning = {
  tuning: {
    heldByRule: 'The rule "{{rule}}" holds it back.',
    shortOfMin:
      'Lowering {{address}} further makes no detectable difference, down to its bound of {{bound}}.',
    shortOfMax: 'Raising {{address}} further makes no detectable difference, up to its bound of {{bound}}.',
    scaled:
      '* A whole number cannot move by exactly a tenth. Its effect is scaled to a tenth, so that it compares with the others.',
    noFormula: 'no formula',
    noRow: 'no row',
    emptyRow: 'an empty row',
    computed: '{{text}} (by formula)',
    chooseLine: 'Choose {{name}}',
    chooseAll: 'Choose all lines',
    sharedReason: 'A reason for many lines',
    giveToChosen_one: 'Give to the chosen line',
    giveToChosen_other: 'Give to the {{count}} chosen lines',
    giveToRest: 'Give to all that have none',
    closeTitle: 'Save this study before closing?',
    closeHelp: 'Its settings have not been saved, and undo cannot bring them back.',
    discard: 'Close without saving',
    notSwept: 'not among these points',
    overtaken: '{{count}} overtaken by a later edit',
    isRemoved: 'Removed from the table',
    perTenth: 'For a comparable step',
    notLowered: 'Not lowered, as {{value}} is at its lower bound.',
    notRaised: 'Not raised, as {{value}} is at its upper bound.',
    notPlayed: 'Cannot be played at {{value}}. {{reason}}',
  },
};

export const tuningProblems = {
  wrongSum: 'The values add up to {{sum}}, not {{wanted}}. Rows: {{rows}}.',
  wrongGroupSum: 'The group where {{per}} is "{{group}}" adds up to {{sum}}, not {{wanted}}. Rows: {{rows}}.',
  boundsReversed: 'The lowest value, {{min}}, is above the highest, {{max}}.',
  stepNotPositive: 'The step has to be above 0.',
  nothingNearer:
    'No value within these bounds came nearer than the current one. Widen the bounds, or vary other values.',
  sumKept:
    'To keep the sum that the rule "{{rule}}" fixes, the other values of the group change too, in proportion. To choose which one does, vary that as well.',
  nothingToPropose: 'No value, formula or row differs, so there is nothing to propose.',
  notProposed:
    'A proposal holds values, formulas and rows. Other changes, such as new tables, columns or scenarios, are not in it: {{changes}}.',
  nameNeeded: 'Type a name.',
  shareOutOfRange: '{{label}} lies from 0% to 100%, so a bound cannot be {{percent}}%.',
  precisionNotPositive: 'The margin has to be above 0.',
  budgetOutOfRange: 'The effort has to be from {{min}} to {{max}} full runs.',
  trialsOutOfRange: 'Trials have to be a whole number from 1 to {{max}}.',
  reasonNeeded: '--line says which lines get a reason. Add --reason with its text.',
  bandReversed: 'The upper bound is below the lower one.',
};

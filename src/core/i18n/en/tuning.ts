export const tuning = {
  tuning: {
    heldByRule: 'The rule "{{rule}}" holds it back.',
    shortOfMin:
      'Lowering {{address}} further makes no detectable difference, down to its bound of {{bound}}.',
    shortOfMax: 'Raising {{address}} further makes no detectable difference, up to its bound of {{bound}}.',
    scaled:
      '* A whole number cannot move by exactly a tenth. Its effect is scaled to a tenth, so that it compares with the others.',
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
};

export const tuning = {};

export const tuningProblems = {
  wrongSum: 'The values add up to {{sum}}, not {{wanted}}. Rows: {{rows}}.',
  wrongGroupSum: 'The group where {{per}} is "{{group}}" adds up to {{sum}}, not {{wanted}}. Rows: {{rows}}.',
  boundsReversed: 'The lowest value, {{min}}, is above the highest, {{max}}.',
};

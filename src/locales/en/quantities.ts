export const quantities = {
  quantity: { column: 'quantity' },
  bareM: {
    label: 'The m of 5m means',
    minutes: 'Minutes',
    millions: 'Millions',
    metres: 'Metres',
    unsaid: 'Not said yet',
  },
};

export const quantityProblems = {
  rangeAsNumber:
    '"{{text}}" in {{address}} is a range, and one number is needed here. In a formula, low({{name}}) and high({{name}}) give its ends.',
  formulaUnitOrName:
    '"{{name}}" could be a unit or a name here. Put * before the name, or write the number out in digits.',
  unclearM:
    '"{{text}}" in {{table}}.{{column}} could be minutes, millions or metres. Say which the column means.',
};

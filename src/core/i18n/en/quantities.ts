export const quantities = {
  bareM: {
    label: 'The m of 5m means',
    minutes: 'Minutes',
    millions: 'Millions',
    metres: 'Metres',
    unsaid: 'Not said yet',
  },
};

export const quantityProblems = {
  unclearM:
    '"{{text}}" in {{table}}.{{column}} could be minutes, millions or metres. Say which the column means.',
};

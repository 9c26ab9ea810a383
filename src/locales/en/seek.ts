export const seek = {
  seek: {
    title: 'Goal seek',
    by: 'By changing',
    eachRow: 'each row’s own',
    scaled: 'the whole column, by one factor',
    fractions: 'Allow fractions, although this input has been a whole number so far',
    input: 'Input',
    chart: 'Each row’s result against its goal',
    applyNearest: 'Apply the nearest',
    keep: 'Keep as a target',
    kept: 'Kept as a target',
    forTarget: 'Goal seek for {{name}}',
    met: 'Changing the input to {{input}} gives {{result}}.',
    nearest: 'The goal cannot be met. The nearest is {{result}}, with the input at {{input}}.',
    nothingNearer: 'The goal cannot be met. Nothing comes nearer than the present {{result}}.',
    allMet_one: 'The row meets its goal.',
    allMet_other: 'All {{count}} rows meet their goals.',
    nearestWhole: 'The nearest that a whole number allows is {{result}}, with the input at {{input}}.',
    allNearest: 'Every row is as near its goal as whole numbers allow. Not exact: {{missed}} of {{count}}.',
    isNearest: 'Nearest',
    someMissed: 'The goal cannot be met in {{missed}} of {{count}} rows. These get the nearest values.',
  },
};

export const seekProblems = {
  seekNeedsCells:
    'Goal seek works on a cell or a column, such as Weapons[sword].DPS=40. For this, use the tuner.',
  seekNeedsColumn:
    'One cell cannot give each row its own goal. Choose a column to change, or keep the goal as a target and tune this cell for it.',
  seekComputedInput:
    'A formula works this out, so goal seek will not type over it. Choose one of the inputs behind it.',
  seekStaysWhole:
    '"{{name}}" is declared to hold whole numbers. Change the column’s type to allow fractions.',
  seekNoOwnInputs: 'No row has a typed number of its own in this column. Choose another input.',
  seekTooManyRows: 'Goal seek takes at most {{most}} such rows at once. Choose fewer rows.',
  seekNoOwnInput: 'This row has no typed number of its own in the input column.',
  seekNoNumber: 'No value of the input makes this a number. Mend its formula or its other inputs.',
  seekNoEffect: 'The input has no effect on this result. Choose another input.',
  seekNoWholeNumber:
    'The goal lies between the results of two whole numbers. Allow a tolerance to accept the nearest.',
  seekJumps: 'The result jumps past the goal in one step. Allow a tolerance to accept the nearest.',
  seekAtBound: 'The input stops at {{bound}}, before the goal is reached. Choose another input.',
  seekOutOfReach: 'The result levels off or turns back before the goal. Choose another input.',
};

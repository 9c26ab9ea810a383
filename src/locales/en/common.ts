export const common = {
  common: {
    name: 'Name',
    save: 'Save',
    cancel: 'Cancel',
    close: 'Close',
    dismiss: 'Dismiss',
    delete: 'Delete',
    more: 'More actions',
    andMore: '… and {{count}} more',
    didYouMean: 'Did you mean "{{name}}"?',
    progress: '{{label}} {{percent}}%',
    timeLeft: 'about {{time}} left',
    seconds: 's',
    range: '{{from}} to {{to}}',
    atMost: 'at most {{bound}}',
    atLeast: 'at least {{bound}}',
    tooFewTrials: 'too few trials for an interval',
    apply: 'Apply',
    choices: 'Choices',
    typeToSearch: 'Type to search',
  },
};

export const commonProblems = {
  unexpected: 'Something went wrong inside Steelyard: {{message}}',
  invalid: '{{reason}}',
  cancelled: 'Cancelled.',
  nameNeeded: 'Type a name.',
  nameInUse: 'The name "{{name}}" is in use.',
  changedSince: 'What this would change has been changed elsewhere since, so nothing was done.',
};

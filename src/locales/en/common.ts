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
  nameInUse: 'The name "{{name}}" is in use. Choose another.',
  changedSince:
    'Something has changed in the meantime, so nothing was done. Check the current state, and try again.',
};

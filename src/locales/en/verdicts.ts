export const verdicts = {
  doubt: {
    fewValues: 'too few values',
    rareOutcomes: 'rare large outcomes could carry it',
    heavyTail: 'a few extreme values could carry it',
    linkedFigures: 'a linked figure is not sure enough',
  },
  sampling: {
    exact: 'exact',
    simulated: 'Simulated',
    mayMiss: 'may miss what is rarer than 1 in {{odds}}',
    missable:
      'This mean is of {{count}} values. An outcome that is rarer than about 1 in {{odds}} may be missing from them, however large it is.',
  },
};

export const verdictProblems = {
  fewValues:
    'Too few trials recorded this for it to be judged: a handful of values may be alike, or all low, by chance. Play more trials.',
  rareOutcomes:
    'The model has rare, large outcomes that could carry this mean, and these trials met too few of them to judge it. Play more trials.',
  heavyTail:
    'A few extreme values carry much of this mean, so more extreme ones may not have come up yet. Play more trials, or set the target on a percentile.',
  linkedFigures:
    'This rests on a sampled figure of another scenario, and changes within that figure’s interval. More trials of this scenario will not settle it.',
  playUnread: '“{{text}}” cannot be read as {{label}}, so this play is left out of that figure.',
  morePlaysUnread: 'More plays are left out of {{label}} for the same reason: {{count}}.',
};

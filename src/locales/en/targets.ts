export const targets = {
  target: {
    title: 'Target',
    list: 'Targets',
    add: 'Add target',
    edit: 'Edit this target',
    elsewhere:
      'This scenario’s targets are for other parameters or segments. Their verdicts are in the Overview.',
    none: 'No target yet. Add one to get a verdict.',
    metric: 'Metric',
    statistic: 'Measured by',
    min: 'At least',
    max: 'At most',
    ofMetric: '{{label}} ({{statistic}})',
    summary: '{{metric}}: {{value}}, wanted {{band}}',
    defaultName: 'Target of {{scenario}}',
    about:
      'A target says what a number should be, such as a win rate of 60 to 80%. Each is checked again after every change.',
    met: '{{count}} met',
    missed: '{{count}} missed',
    unsure: '{{count}} unsure',
    pending: 'Working…',
    wanted: 'wanted {{band}}',
    trials: 'From {{count}} trials',
    dragBand: 'Drag an edge of the band, or draw a new one',
    dragForTarget: 'Drag across to make a target',
    tuneFor: 'Tune for {{name}}',
    measures: 'What it measures',
    oneMetric: 'One metric',
    formula: 'Formula',
    formulaHelp:
      'Name a metric as scenario.metric, such as geared.dps / anchor.dps - 1. Add .p90 for a percentile.',
    unit: 'Shown as',
    plain: 'A plain number',
    share: 'A percentage',
    seconds: 'Seconds',
    precision: 'Precise enough at ±',
    precisionHelp: 'Trials stop once the ± margin is this small, even if the verdict is still unsure.',
    params: 'With other parameters',
    across: 'Targets by {{label}}',
    acrossHint: 'Bars are the bands. Dots are the results, with their intervals.',
  },
  verdict: {
    met: 'Met',
    missed: 'Missed',
    unsure: 'Unsure',
  },
  doubt: {
    fewValues: 'too few values',
    rareOutcomes: 'rare large outcomes could change it',
    heavyTail: 'a few extreme values could change it',
    linkedFigures: 'a linked figure is not sure enough',
  },
};

export const targetProblems = {
  unknownTarget: 'There is no target "{{name}}".',
  unknownMetric: 'The target "{{target}}" is about "{{name}}", which this scenario does not measure.',
  targetUnknownName: 'There is no scenario, table or constant "{{name}}".',
  targetOfNothing:
    'The target "{{target}}" measures nothing. It needs a scenario and a metric, or a formula that names one, such as fight.win.',
  targetSkipped: 'The target "{{name}}" is not judged: with these settings its metric is not measured.',
  noPercentiles:
    'The target "{{target}}" asks for a percentile, but its metric is a share, such as a win rate. Use the mean.',
  badBand:
    'The target "{{target}}" needs a lower or an upper bound, and the lower may not be above the upper.',
  bandReversed: 'The upper bound is below the lower one.',
  shareOutOfRange: '{{label}} is always from 0% to 100%, so a bound cannot be {{percent}}%.',
  precisionNotPositive: 'The margin has to be above 0.',
  stillUnsure: 'The verdict is still unsure after {{trials}} trials.',
  tooFewToJudge:
    '{{trials}} trials are too few to judge this: the result may lie on either side of the band’s edge. About {{needed}} would be enough.',
  onTheEdge:
    'This lies so near the band’s edge that {{trials}} trials cannot judge it, and many more may not either.',
  fewValues:
    'Too few trials recorded this for it to be judged: a handful of values may be alike, or all low, by chance. Run more trials.',
  rareOutcomes:
    'The model has rare, large outcomes that could change this mean a lot, and too few of them came up in these trials to judge it. Run more trials.',
  heavyTail:
    'A few extreme values make up much of this mean, and more extreme ones may not have come up yet. Run more trials, or set the target on a percentile.',
  linkedFigures:
    'This depends on a figure from another scenario, and that figure is too uncertain for a verdict. More trials of this scenario will not settle it.',
};

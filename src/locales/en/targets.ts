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
      'A target says what a number should be, such as a column that follows a curve, or a win rate of 60 to 80%. Each is checked again after every change.',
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
    rowsMet_one: '{{met}} of {{count}} row',
    rowsMet_other: '{{met}} of {{count}} rows',
    cells: 'Cells',
    rows: 'Rows',
    row: 'Row',
    everyRow: 'Every row',
    oneRow: 'One row',
    someRows: 'Rows that meet a condition',
    condition: 'Condition',
    goal: 'Should be',
    goalHint: 'Such as 120 or 40h',
    curveHint: 'A number, a column or a formula',
    tolerance: 'Give or take',
    toleranceHint: 'Such as 2 or 5%. Empty is exact',
    useBand: 'Use a range',
    useGoal: 'Use one value',
    oneMetric: 'One metric',
    formula: 'Formula',
    formulaHelp:
      'Read tables, as in sum(Items.Price), or name a metric as scenario.metric, such as geared.dps / anchor.dps - 1. Add .p90 for a percentile.',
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
  waveIsGone:
    'The wave that "{{target}}" was about has been deleted. Choose another wave for it, or delete it.',
  namedWaveDeleted:
    '"{{name}}" is about wave {{wave}}, which is now deleted. Undo, or choose another wave for it.',
  unknownMetric: 'The target "{{target}}" is about "{{name}}", which this scenario does not measure.',
  targetUnknownName: 'There is no scenario, table or constant "{{name}}".',
  targetOfNothing:
    'The target "{{target}}" measures nothing. It needs cells, a scenario and a metric, or a formula that names a table or a metric, such as fight.win.',
  targetSkipped: 'The target "{{name}}" is not judged: with these settings its metric is not measured.',
  noPercentiles:
    'The target "{{target}}" asks for a percentile, but its metric is a share, such as a win rate. Use the mean.',
  badBand:
    'The target "{{target}}" needs a lower or an upper bound, and the lower may not be above the upper.',
  badCellBand: 'This needs a goal or a bound, and the lower bound may not be above the upper.',
  badTolerance: '"{{text}}" is not a tolerance. Write an amount or a share, such as 2, 10min or 5%.',
  targetOfNoCells: 'No row here has both a value and a goal. Check the condition and the goal’s formula.',
  timeUnitUnclear:
    '"{{name}}" does not say which unit its numbers are in, and they are too small to be seconds. Write {{text}} as a plain number like those in the column, or name the unit in the column’s name, as in "Time (hours)".',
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

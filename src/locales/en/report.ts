export const report = {
  report: {
    title: '{{name}}: balance report',
    version: 'Version "{{title}}" ({{id}})',
    whatIf: 'with {{assignment}}',
    wanted: 'Wanted',
    verdict: 'Verdict',
    trialsAndSeed: '{{trials}} trials, seed {{seed}}',
    assumptions: 'Assumptions',
    bullets: 'The green band is the target. The dot is the result, and its line the 95% interval.',
    bulletsBefore:
      'The green band is the target. The ring is the result before, and the dot after, with its 95% interval.',
    firstRows: 'Only the first {{rows}} changed rows of each table are listed.',
    onlyLines: 'Both sides are the project as it is now, and differ only by the lines above.',
    onlyStanding:
      'Lines that were rejected or overtaken by a later edit, or whose cells are gone, are not measured.',
  },
};

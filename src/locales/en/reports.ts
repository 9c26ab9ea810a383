export const reports = {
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
    onlyLines: '"Before" and "after" are both the current project, and differ only by the lines above.',
    onlyStanding:
      'Lines that were rejected or overtaken by a later edit, or whose cells are gone, are not measured.',
  },
  share: {
    diff: 'Share',
    diffName: 'changes',
    publish_ko: 'Publish in Korean',
    publish_en: 'Publish in English',
    copy_md: 'Copy as Markdown',
    copy_html: 'Copy with formatting',
    save_md: 'Save as Markdown',
    save_html: 'Save as HTML',
    save_xlsx: 'Save for Excel',
    copied: 'Copied.',
    report: 'Report',
  },
};

export const reportProblems = {
  reportFormat: 'A report is a .html or .md file.',
  nothingToPublish: 'The scenario "{{name}}" has no table that is meant for players.',
  unknownFigures: 'This scenario has no table of exact figures named "{{name}}".',
};

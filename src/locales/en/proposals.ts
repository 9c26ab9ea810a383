export const proposals = {
  proposal: {
    defaultName: 'Proposal',
    export: 'Export proposal',
    rationaleHint: 'What is wrong today, and what this is meant to do',
    lines: 'Changes',
    open: '{{count}} still open',
    decided: 'All decided',
    acceptRest: 'Accept the rest',
    rejectRest: 'Reject the rest',
    decision: 'Decision',
    accepted: 'Accept {{name}}',
    rejected: 'Reject {{name}}',
    reasonFor: 'Reason for {{name}}',
    gone: 'No longer there',
    overtaken: 'Now {{text}}',
    inPlace: 'In the table',
    help: 'Accepting a line puts its value into the project. Rejecting one takes it out again if it is there.',
    impact: 'Impact on each kind of player',
  },
  status: {
    open: 'Open',
    accepted: 'Accepted',
    overtaken: 'Overtaken',
    rejected: 'Rejected',
  },
};

export const proposalProblems = {
  unknownProposal: 'There is no proposal "{{name}}".',
  nothingToPropose: 'No value, formula or row differs, so there is nothing to propose.',
  notProposed:
    'A proposal holds values, formulas and rows. Other changes, such as new tables, columns or scenarios, are not in it: {{changes}}.',
  lineIsGone: 'This is no longer in the project. Reject the line, or bring it back.',
  lineOvertaken: 'This has been changed to "{{text}}" since it was proposed. Decide on this line by itself.',
};

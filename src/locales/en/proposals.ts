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
    help: 'Accepting a line puts its value into the project. Rejecting a line puts the old value back, if the new one is already in place.',
    impact: 'Impact on each kind of player',
    noFormula: 'no formula',
    noRow: 'no row',
    emptyRow: 'an empty row',
    computed: '{{text}} (by formula)',
    chooseLine: 'Choose {{name}}',
    chooseAll: 'Choose all lines',
    sharedReason: 'A reason for many lines',
    giveToChosen_one: 'Give to the chosen line',
    giveToChosen_other: 'Give to the {{count}} chosen lines',
    giveToRest: 'Give to all that have none',
    overtakenCount: '{{count}} overtaken by a later edit',
    isRemoved: 'Removed from the table',
    current: 'Current',
    proposed: 'Proposed',
    rationale: 'Rationale',
    tunedFor: 'Found by the tuner, for: {{targets}}.',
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
  lineIsGone:
    'What this line changes is no longer in the project. Reject the line, or restore what was deleted.',
  lineOvertaken:
    'This has been changed to "{{text}}" since it was proposed. Accept or reject this line separately.',
};

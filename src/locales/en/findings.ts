export const findings = {
  finding: {
    shareDelta: '{{amount}} points',
    secondsDelta: '{{amount}} s',
    noChange: 'no detectable change',
    current: 'Current',
    proposed: 'Proposed',
    rationale: 'Rationale',
    tunedFor: 'Found by the tuner, for: {{targets}}.',
    atMin: '{{address}} is at its lowest, {{bound}}.',
    atMax: '{{address}} is at its highest, {{bound}}.',
    heldBy: 'The constraint {{constraint}} holds it back.',
  },
  status: {
    open: 'Open',
    accepted: 'Accepted',
    overtaken: 'Overtaken',
    rejected: 'Rejected',
  },
};

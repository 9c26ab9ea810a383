export const verdicts = {};

export const verdictProblems = {};

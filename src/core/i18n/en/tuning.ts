export const tuning = {};

export const tuningProblems = {};

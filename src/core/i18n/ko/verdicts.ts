import type * as en from '../en/verdicts';

export const verdicts: typeof en.verdicts = {};

export const verdictProblems: typeof en.verdictProblems = {};

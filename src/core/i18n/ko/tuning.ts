import type * as en from '../en/tuning';

export const tuning: typeof en.tuning = {};

export const tuningProblems: typeof en.tuningProblems = {};

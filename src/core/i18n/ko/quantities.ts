import type * as en from '../en/quantities';

export const quantities: typeof en.quantities = {};

export const quantityProblems: typeof en.quantityProblems = {};

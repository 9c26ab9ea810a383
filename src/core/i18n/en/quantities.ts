export const quantities = {};

export const quantityProblems = {};

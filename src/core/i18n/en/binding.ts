export const binding = {};

export const bindingProblems = {};

import type * as en from '../en/binding';

export const binding: typeof en.binding = {};

export const bindingProblems: typeof en.bindingProblems = {};

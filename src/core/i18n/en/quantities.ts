export const quantities = {};

export const quantityProblems = {
  unclearM:
    '"{{text}}" in {{table}}.{{column}} could be minutes, millions or metres. Say which the column means.',
};

export const documents = {
  diffDocument: {
    title: 'Changes',
    working: 'Working state',
    table: 'Table',
    row: 'Row',
    column: 'Column',
    change: 'Change',
    percent: 'Percent',
    changed: 'Changed cells',
    filled: 'Cells of new columns',
    respelled: 'Cells only spelled differently',
    added: 'Added rows',
    removed: 'Removed rows',
    moved: 'Moved rows',
    from: 'From row',
    to: 'To row',
  },
};

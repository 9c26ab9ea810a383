export const importExport = {
  import: {
    title: 'Import tables',
    action_one: 'Import {{count}} table',
    action_other: 'Import {{count}} tables',
    done_one: 'Imported {{count}} table.',
    done_other: 'Imported {{count}} tables.',
    unreadable_one: '{{count}} file cannot be read, and will be left out.',
    unreadable_other: '{{count}} files cannot be read, and will be left out.',
    reading: 'Reading',
    found: 'Tables found',
    sample: 'The first rows',
    updates: 'Merges with your edits',
    replaces: 'Replaces the table',
    overwrite: 'Replace my edits',
    include: 'Import this table',
    detectAgain: 'Forget my choices',
    guess: 'Guess',
    comma: 'Comma',
    tab: 'Tab',
    semicolon: 'Semicolon',
    bar: 'Vertical bar',
    space: 'Space',
    headerHelp: '0 if the file has no header',
    apostrophesOff: 'Remove them',
    apostrophesKept: 'Keep them as text',
    noComments: 'None',
    keyFor: '{{name}} is part of the key',
    typeFor: 'Type of {{name}}',
    headerRow: 'Header',
  },
  leftOut: {
    ignored: 'Ignored by git',
    cache: 'Caches and builds',
    package: 'Packages and plug-ins',
    settings: 'Editor and tool settings',
    art: 'Art and sound',
    map: 'Maps and events',
    prose: 'Plain text',
    unsupported: 'Formats that cannot be read',
    excluded: 'Left out by you',
  },
  importState: {
    unreadable: 'Unreadable',
    check: 'Check',
    skipped: 'Left out',
  },
  export: {
    title: 'Export tables',
    folder: 'To the folder',
    browse: 'Choose…',
    goesTo: 'The files go into {{folder}}',
    format: 'Format',
    all: 'All',
    onlyEdited: 'Only edited',
    done_one: 'Wrote {{count}} file to {{folder}}.',
    done_other: 'Wrote {{count}} files to {{folder}}.',
    faithful:
      'Each file keeps its original form, and only the cells that you edited change. The game’s folders are kept.',
    converted: 'Tables from other formats become new files.',
    overwrite_one: 'Replace {{count}} file that holds somebody else’s changes, and lose them',
    overwrite_other: 'Replace {{count}} files that hold somebody else’s changes, and lose them',
    overwriteHelp: 'To keep those changes, sync or import first: {{names}}',
    apostrophes_one: 'Put an apostrophe before {{count}} text that starts with =, +, - or @',
    apostrophes_other: 'Put an apostrophe before {{count}} texts that start with =, +, - or @',
    apostrophesHelp:
      'It stops Excel from running the text as a formula. Turn it off for a file that the game reads.',
    describe: 'Add a row with the columns’ descriptions to files that have none',
    asImported: 'As each table came in',
  },
  exportState: {
    new: 'New file',
    same: 'No change',
    changed: 'Changes',
    unseen: 'Changed outside',
  },
};

export const importExportProblems = {
  emptyFolder: 'There are no table files in this folder.',
  nothingImported: 'There was no table to import.',
  fileSkipped: 'This file was left out.',
  unknownSheet: 'There is no sheet "{{name}}".',
  nameTaken: 'Another table is already called {{wanted}}, so this one is named {{name}}.',
  replacesEdits: 'The file replaces edits that were made to {{name}} in Steelyard.',
  replacesColumns: 'These columns are not in the file, so they will be removed from {{name}}: {{columns}}.',
  leftBehind:
    '{{name}} is no longer read from this file. It stays in the project, but is not linked to a file.',
  keptAsOverrides:
    'In {{name}}, some values in the file differ from what the formulas give, and were kept as overrides. Cells: {{cells}}.',
  unknownExportFormat: 'Tables cannot be exported as "{{name}}". The formats are: {{formats}}.',
  apostrophesAdded:
    'Text that starts with =, +, - or @ gets an apostrophe in front, so that a spreadsheet does not run it. Cells: {{cells}}.',
  resultsCleared:
    'Your edits made some of Excel’s formula results ({{cells}}) stale, so they were cleared. Open and save the workbook in Excel before the game reads it.',
  staleExported: 'Some of Excel’s formula results ({{cells}}) are stale, and were written as they were.',
  misfitsExported:
    'Cells that do not fit the column’s type were written as they are: {{cells}}. The game may not read them.',
  tbdExported: 'Cells that are still TBD were written as they are: {{cells}}.',
  errorsExported:
    'Cells in which the formula fails were written as errors: {{cells}}. The game will not read them.',
  writtenTwice:
    'Two different files would both be written here. Export them one at a time, to different folders.',
  folderTooLarge:
    'This folder holds more than {{limit}} files and folders, which is the limit. Choose the folder that holds the game’s data.',
  tooManyFiles:
    'This folder holds more than {{limit}} table files, which is the limit. Choose a smaller folder, or leave some out.',
  sameDataTwice:
    '{{name}} holds the same data as {{other}}, from {{file}}. If one file is made from the other, edit only the original: an edit to one does not reach the other.',
  fileWouldBeDeleted:
    'Writing would delete {{name}}, because its row was deleted or its file was renamed. Confirm this, or undo the change.',
};

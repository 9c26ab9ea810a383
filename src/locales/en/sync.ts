export const sync = {
  sync: {
    button: 'Sync',
    title: 'Sync with the game’s files',
    changedOutside: 'Changed outside Steelyard: {{names}}',
    review: 'See what changed',
    incoming_one:
      '{{count}} file was changed outside Steelyard. Pulling merges its changes with your edits here.',
    incoming_other:
      '{{count}} files were changed outside Steelyard. Pulling merges their changes with your edits here.',
    outgoing_one: 'Writing back changes {{count}} file, like this.',
    outgoing_other: 'Writing back changes {{count}} files, like this.',
    pull: 'Pull changes',
    pulled_one: 'Pulled the changes of {{count}} file.',
    pulled_other: 'Pulled the changes of {{count}} files.',
    write: 'Write back',
    written_one: 'Wrote {{count}} file.',
    written_other: 'Wrote {{count}} files.',
    inStep_one: '{{count}} file matches the project.',
    inStep_other: '{{count}} files match the project.',
    noFiles:
      'No table is linked to a file on this computer. Import the files from their folder to link them, or use Export.',
    notFound: 'Not found: {{names}}',
    missing_one: '{{count}} file is not where it was. It may have been moved, renamed or deleted.',
    missing_other: '{{count}} files are not where they were. They may have been moved, renamed or deleted.',
    locate: 'Locate…',
    locateFolder: 'Locate the folder…',
    whereIs: 'Where is {{name}} now?',
    relinkToXlsx: 'Relink {{name}} to an .xlsx…',
    whereIsXlsx: 'Choose the .xlsx that {{name}} was saved as',
    writeAgain: 'Write it again',
    force_one: 'Write this cell anyway',
    force_other: 'Write these {{count}} cells anyway',
    onlyForm: 'The file differs, but its cells read the same.',
    theFile: 'Theirs (the file)',
    faithful: 'Only these cells change. The rest of each file stays as it is.',
    deletes_one: 'This deletes {{count}} file, because no row has its name any more:',
    deletes_other: 'This deletes {{count}} files, because no row has their names any more:',
    agreeToDelete_one: 'Delete this file',
    agreeToDelete_other: 'Delete these {{count}} files',
    deleteHelp: 'If you undo a row’s deletion and write again, its file comes back.',
    members: 'Files that change',
  },
  memberState: {
    added: 'New',
    removed: 'Deleted',
    renamed: 'Renamed',
    changed: 'Changed',
  },
};

export const syncProblems = {
  sourceChanged:
    'This file was changed outside Steelyard, and writing it would undo that. Sync to take those changes in first, or export to another folder.',
  changedAgain: 'This file has changed again since it was shown. Review its changes again.',
  unseenContent:
    'This file has content that this project has never read or written, so it may be somebody else’s work. Import it or move it away first, or choose another place.',
  editsNotWritten: 'This was not written. Open Sync to see why.',
  writeCutOff: 'Writing stopped part of the way. Written: {{written}}. Not written: {{others}}.',
  earlierWriteCutOff:
    'Steelyard was stopped while it was last writing files. Written: {{written}}. Not written: {{others}}.',
  misfitNotWritten:
    '"{{text}}" does not fit this column’s type, so the game may not be able to read it. Correct it before writing.',
  errorNotWritten:
    'The formula gives {{text}} here, which the game cannot read. Correct the formula or its inputs before writing.',
  writtenFromVariant:
    'This file was last written from the variant "{{name}}". Writing it now takes that variant’s edits out of the file. They stay in the variant.',
  partStays:
    '"{{name}}" is no longer a table of the project, but it stays in this file with all of its data. Delete it there if the game should not have it.',
  sourceMissing: 'This file is not where it was. It has been moved, renamed or deleted.',
  linkMoved: '{{name}} was read from {{old}}. From now on it is read from, and written to, this file.',
  nothingToRelink: 'None of this project’s source files is linked to this path.',
  notInNewPlace: 'These were not found here: {{names}}.',
  relinkToOtherFormat: 'This file has a different format from {{name}}. To use it instead, import it.',
  relinkToOtherSource: 'Another table of the project is read from this file already.',
};

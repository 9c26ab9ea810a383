export const project = {
  files: {
    newTitle: 'Where should the project be kept?',
    openTitle: 'Open a project',
    openBundleTitle: 'Open a bundle folder',
    copyTitle: 'Save a copy of the project',
    copySaved: 'The copy is in {{file}}. You are still working in {{name}}.',
    bundleTitle: 'Choose a folder for the bundle',
    bundleWritten: 'The bundle is in {{folder}}.',
    project: 'Open',
    newProject: 'Create',
    tables: 'Choose',
    folder: 'Choose this folder',
    wholeFolder: 'Choose all that is here',
    path: 'Path',
    up: 'Up one folder',
    projectName: 'Project name',
    nothingHere: 'No folders or matching files here.',
    dropNow: 'Drop to import tables or open a project',
    code: 'Choose',
    newCode: 'Create',
  },
  projectFile: {
    readOnly: 'This project is read-only. You can edit it as soon as it is checked out or made writable.',
    noRoom:
      'This project is open for reading only, because its disk is full. Free some space, and open it again.',
    editCopy: 'Edit a copy…',
    replaced:
      '{{original}} was replaced by another copy while it was open. Nothing is lost: your work is in {{copy}}, which you are now editing.',
    gone: '{{original}} was moved or deleted while it was open. Nothing is lost: you are now editing a copy that Steelyard keeps.',
    notMerged: 'Your own work is in {{copy}}, and has not been merged into this project yet.',
    merge: 'Merge into {{original}}…',
  },
};

export const projectProblems = {
  noProject: 'No project is open.',
  foreignProject: 'This is not a Steelyard project. It was left untouched.',
  damagedProject:
    'This project file is damaged. It was left untouched: restore it from a backup or a bundle.',
  newerProject:
    'This was made by a newer Steelyard (format {{version}}; this one reads up to {{supported}}). It was left untouched: update Steelyard to open it.',
  projectBusy: 'Another program is writing to this project. Try again in a moment.',
  projectReadOnly:
    'This project is read-only. To edit it, check it out or make it and its folder writable, or save a copy.',
  projectReplaced:
    'This file was replaced by another copy while it was open. Your work is in {{copy}}: merge the two.',
  projectGone: 'This file was moved or deleted while it was open. Your work is in {{copy}}.',
  notABundle:
    'This folder has no steelyard.json, so it is not a bundle. To bring in its tables, import it into a project.',
  outsideBundle: '"{{name}}" lies outside the folder that it belongs in.',
  unknownExample: 'There is no example "{{name}}".',
  notFound: 'There is no such file or folder.',
  notAFolder: 'A folder is needed here, but this is a file.',
  isAFolder: 'A file is needed here, but this is not a file.',
  alreadyExists: 'This file exists already, and Steelyard never overwrites a project. Choose another name.',
  noPermission: 'This is read-only, or you have no permission for it.',
  fileLocked:
    'This file is open in another program, such as Excel, or is read-only. Close it there and try again.',
  fileOpenElsewhere:
    'This file is open in Excel or LibreOffice. Close it there and try again. If it is not open, delete the leftover "{{mark}}" beside it.',
  nameTooLong: 'This name is too long for a file.',
  diskFull: 'The disk is full. Free some space and try again.',
};

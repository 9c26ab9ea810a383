export const formatProblems = {
  cannotEncode:
    'The file\'s encoding, {{encoding}}, cannot hold "{{character}}". Change the text, or export in another format.',
  nullCharacter:
    'A text file cannot hold the invisible null character (␀) in "{{text}}". Type that cell again, or export in another format.',
  apostrophesTakenOff:
    'An apostrophe before =, +, - or @ was taken as keeping a spreadsheet from running the text, and not as part of it. The file keeps its apostrophes.',
  shapeCannotHold:
    'The JSON that {{table}} came from has no place for its columns as they are now. Undo the change, or export in another format.',
  partOfArray: 'This is part of an array formula, which can only be changed as a whole, in Excel.',
  cellTooLong: 'A cell of a workbook holds at most {{limit}} characters.',
  tooManyRows: 'A sheet holds at most {{limit}} rows.',
  outsideDropped:
    "The two sides' changes outside the tables' cells could not be combined, and some were left out. Check the result.",
  ancestorsDisagree:
    'Each branch has merged the other before, and their common ancestors disagree about more than cells, so it cannot be told who changed what. Your file is as it was. Compare the two versions with git difftool, and merge them by hand.',
  gitFailed: '"{{command}}" failed: {{reason}}',
  lfsFailed:
    'This file is kept in Git LFS, which could not fetch or store one of its versions ({{reason}}). Your file is as it was. Check that Git LFS is installed, run "git lfs fetch --all", and merge again.',
  notInConflict:
    'Git has no conflict between two versions of this file. "git status" lists the files that have one. If a branch deleted the file, keep it with "git add" or delete it with "git rm".',
  notRecords: 'This holds a list whose items are not objects, so it cannot be merged as a table.',
};

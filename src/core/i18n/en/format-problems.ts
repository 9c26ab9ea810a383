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
  notRecords: 'This holds a list whose items are not objects, so it cannot be merged as a table.',
};

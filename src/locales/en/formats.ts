export const formats = {
  choice: {
    name: 'Table name',
    encoding: 'Encoding',
    delimiter: 'Delimiter',
    decimal: 'Numbers',
    headerRow: 'Header row',
    apostrophes: 'Leading apostrophes',
    dataRow: 'First data row',
    comment: 'Comments start with',
  },
  encoding: {
    'utf-8': 'UTF-8',
    'utf-16le': 'UTF-16',
    'utf-16be': 'UTF-16, big-endian',
    cp949: 'Korean (CP949)',
    cp932: 'Japanese (Shift-JIS)',
    gbk: 'Chinese (GBK)',
    'windows-1250': 'Central European (1250)',
    'windows-1251': 'Cyrillic (1251)',
    'windows-1252': 'Western (1252)',
    'windows-1253': 'Greek (1253)',
    'windows-1254': 'Turkish (1254)',
    'windows-1255': 'Hebrew (1255)',
    'windows-1256': 'Arabic (1256)',
    'windows-1257': 'Baltic (1257)',
    'windows-1258': 'Vietnamese (1258)',
  },
  syntaxFault: {
    comma: 'a comma is missing',
    colon: 'a colon is missing',
    name: 'a name in quotation marks is missing',
    value: 'a value is missing',
    unclosed: 'a bracket, a text or a comment is not closed',
    number: 'a number is not complete',
    indent: 'the indentation is wrong',
    repeated: 'this name is given twice',
    undefinedName: 'this name is not defined',
    endTag: 'the closing tag does not match',
    other: 'a character here is not allowed',
  },
};

export const formatProblems = {
  unknownFormat: 'Steelyard reads {{extensions}}. Save this file as one of those.',
  noTable: 'There is no table in this file.',
  fileTooLarge: 'This file is larger than the limit of {{limit}} MB.',
  tooManyCells: 'This has more cells than the limit of {{limit}}.',
  tooManyColumns: 'This has more columns than the limit of {{limit}}.',
  ambiguousNumber:
    'In {{column}}, "{{text}}" can be read in two ways, and nothing else in the file says which. It was read as {{value}}.',
  listOrNumber: 'In {{column}}, "{{text}}" could be a list or one number. The column was read as: {{type}}.',
  cellOfOtherType:
    '"{{text}}" does not fit the type of {{column}} ({{type}}). It is kept as it is, and marked.',
  keyNotHere: 'There is no column "{{name}}" here to be the key, so Steelyard chose the key itself.',
  keyRepeats: 'The key {{text}} is on more than one row.',
  notText:
    'This has NUL bytes in it, so it is damaged or is not text. If it is a workbook, give it the ending .xlsx. If it is UTF-16 text, choose that encoding.',
  unknownEncoding: 'Steelyard does not know the encoding "{{name}}".',
  brokenText:
    'Line {{line}} has bytes that are not {{encoding}} text, so Steelyard cannot write this file without damaging it. Repair the line, or import the file again in its right encoding.',
  guessedEncoding:
    'The file does not state its encoding. It was read as {{encoding}}, which gives "{{example}}". If that looks wrong, choose another encoding.',
  cannotEncode:
    'The file\'s encoding, {{encoding}}, cannot hold "{{character}}". Change the text, or export in another format.',
  noSuchRow: 'There is no row {{row}}: the file has {{rows}}.',
  dataAboveHeader: 'The data cannot start on row {{data}} when the header is on row {{header}}.',
  guessedHeader: 'Row {{row}} was taken as the header. Anything above it stays in the file, but is not data.',
  guessedNoHeader: 'The first row looks like data, so the file was read as having no header.',
  guessedDescription: 'Row {{row}} ({{text}}) was read as descriptions of the columns, not as data.',
  skippedComments: 'Rows that start with {{marker}} were taken as comments: {{rows}}. They stay in the file.',
  rowsSetAside:
    'These were taken as totals, headings or notes, and not as records: {{places}}. They stay in the file.',
  headingsKept:
    'These look like headings of sections: {{places}}. They were kept as rows, because the rows of different sections are named alike. To tell those apart, give the file a column for the section.',
  sheetHasNoTable:
    'The sheet {{sheet}} has only titles and captions, so it gives no table. It stays in the file.',
  cellsLeftOut:
    'These cells are in no table: {{ranges}}. They stay in the file. If they are data, give them a region.',
  sidesJoined:
    '{{left}} and {{right}} were read as one table, so deleting a row deletes it on both sides. If they are two tables, give each a region.',
  sidesParted:
    '{{left}} and {{right}} were read as two tables, so deleting or sorting rows in one leaves the other as it is. If each row is one record, give them one region.',
  regionsOverlap:
    'The regions {{other}} and {{range}} overlap. A cell can be in only one table, so make one of them smaller.',
  regionIsEmpty: 'There is nothing in {{range}}. Give the region the cells of a table, with its header.',
  regionNeedsSheet:
    'This workbook has several sheets. Say which one {{range}} is on, as in {{sheet}}!{{range}}.',
  cellsPastHeader:
    'Some rows have cells past the last column name: {{rows}}. They are kept in unnamed columns. In a text file, this can mean that a cell lacks its quotes.',
  repeatedHeaders:
    'Some column names are repeated. Here they are called {{names}}; the file keeps its own names.',
  unclosedQuote: 'The quote that opens on line {{line}}, column {{column}} is never closed.',
  strayQuote: 'A quote on line {{line}} does not enclose its cell, and was read as a plain character.',
  ambiguousDelimiter:
    'Both "{{delimiter}}" and "{{other}}" split every row evenly. "{{delimiter}}" was taken as the delimiter.',
  noDelimiter: 'No delimiter was found, so each line was read as one cell.',
  nullCharacter:
    'A text file cannot hold the invisible null character (␀) in "{{text}}". Type that cell again, or export in another format.',
  apostrophesTakenOff:
    'Apostrophes before =, +, - or @ were left out of the text, because they only stop Excel from reading it as a formula. The file keeps them.',
  damagedWorkbook: 'This is not an Excel workbook, or it is damaged.',
  lockedWorkbook: 'This workbook has a password. Save a copy without one, and import that.',
  textAsWorkbook:
    'This is text or a web page under the name of a workbook. Give it the ending .csv if it has a row on each line, or else save it from Excel as .xlsx.',
  readOnlyFormat:
    'Steelyard reads this kind of workbook, but does not write to it. To get your edits out, export it as .xlsx. To write back, save it as .xlsx in Excel and use that file.',
  notWrittenBack:
    'Your edits are not in this file, because Steelyard does not write this kind of workbook. They stay in the project. Export it as .xlsx, or save it as .xlsx in Excel and relink it to that file.',
  exportedAsXlsx:
    'Steelyard does not write this kind of workbook, so it is exported as {{name}}. That has its values, formulas, number formats and column widths, but not its fonts, colours, borders, notes, validations, charts or macros. To keep those, save it as .xlsx in Excel and relink it.',
  readOnlyMerge:
    'Both sides changed this workbook, and Steelyard does not write its format. Your file is unchanged. Merge it by hand, and keep it as .xlsx to have it merged by cell.',
  workbookTooLarge: 'Unpacked, this workbook is larger than the limit of {{limit}} MB.',
  noSavedResult:
    'The file holds no result for this formula, and Steelyard cannot calculate it, as {{reason}}. Such cells ({{cells}}) are empty here. Open and save it in Excel, then import it again.',
  partOfArray: 'This is part of an array formula, which can only be changed as a whole, in Excel.',
  regionIsFixed:
    'Only the values of {{table}} can be changed here. Change its rows and columns in the file itself, then pull it.',
  excelTableCut:
    'These changes would break up the Excel table "{{table}}". Undo them, or choose Convert to Range for that table in Excel and pull the file.',
  excelColumnName:
    'The Excel table "{{table}}" cannot have the column "{{name}}". Its names must differ by more than case, and have at most {{limit}} characters. Rename the column.',
  pairsHaveNoHeader:
    '{{table}} is written as names beside values, with no header, so its columns cannot be renamed, added to or rearranged. Undo that edit, or use a helper column.',
  cellIsGone:
    'The cell {{name}} was edited, but it goes with a column that was deleted. Undo one of the two edits.',
  labelHasNoCell:
    'Deleting {{name}} would leave no cell for the label "{{text}}". Keep the column, or move the label in the file and pull.',
  rangeWouldTear:
    'This formula reads {{range}}, and the edit would move only a part of those cells. Undo the edit, or split the range in Excel and pull.',
  mergeWouldTear:
    'These merged cells reach beyond the edited table, and the edit would cut them apart. Undo it, or unmerge them in Excel and pull.',
  lookUpWouldBreak:
    'After this edit, ={{formula}} would no longer find the same cells. Keep the column that it searches first in its range, and keep the one that it returns, or change the formula in Excel and pull.',
  tooManySheetColumns: 'A sheet holds at most {{limit}} columns.',
  cellTooLong: 'A cell of a workbook holds at most {{limit}} characters.',
  tooManyRows: 'A sheet holds at most {{limit}} rows.',
  badJson: 'This is not valid JSON at line {{line}}, column {{column}} ({{reason}}).',
  badSyntax: 'This is not valid {{format}} at line {{line}}, column {{column}} ({{reason}}).',
  valueIsFixed:
    'This value is shown as the game’s file has it, and cannot be changed here. Change it in that file.',
  listIsInherited:
    '{{heir}} inherits this list from {{name}}, so only its values can be edited here. Add, delete or move its rows in the game’s file, and then pull.',
  fileIsInUse:
    '{{name}} cannot be renamed or deleted here, because {{user}} still refers to it. Undo that edit, and do it in the engine.',
  valueNotHeld:
    'The file cannot hold "{{text}}" in {{name}}: the game would read something else. Type another value.',
  aliasUnknown:
    'Line {{line}} uses *{{name}}, but no finished value above it is marked &{{name}}. Correct the name in the file.',
  aliasesTooLarge:
    'By line {{line}}, the aliases (*name) of this file stand for too many values to read. Split the file, or leave it out.',
  aliasBreaks:
    'Other values in the file take theirs from &{{name}}, which has to stay above them. Keep that row or value where it was, or change the file itself.',
  parentsTooLarge:
    'The records of this file inherit too many values to read. Split the file, or leave it out.',
  inheritsItself:
    '{{name}} inherits from itself, through its parents. Remove one of those parents in the game’s files.',
  inheritsUnknown:
    '{{heir}} inherits from {{name}}, which was not found, so those values are missing. Import the folder that holds both.',
  parentStillNamed:
    '{{heir}} inherits from {{name}}, so that cannot be deleted or renamed. Change the parent in the game’s file first.',
  needsTwoDocuments:
    'Each row is a document of this file, and with fewer than two it would no longer be read as a list. Keep two rows, or delete them in the file itself.',
  keyNotHeld:
    'The file cannot hold the name "{{name}}": the game would read something else. Choose another name.',
  templateName:
    'A template’s name starts with ^, and no other name does. Change "{{name}}", or put it in the other table.',
  staysInherited:
    '{{name}} comes from a parent, so it cannot be removed here. Type another value, or remove it from the parent.',
  partlyUnknown:
    'Line {{line}} also takes values from {{name}}, which only the running game can work out. They are not shown, and may replace those written before them.',
  reworkedByCode:
    'Code goes on to work on a list or record that is shown, so the game may have other rows or values. Check these lines: {{lines}}.',
  rowsMadeByCode:
    'Rows that code makes are not shown ({{total}} in all), and stay in the file as they are. To change them, edit these lines: {{lines}}.',
  valuesNotShown:
    'Large lists or records inside code cannot be edited here ({{total}} in all). To change them, edit the file at these lines: {{lines}}.',
  changedByCode:
    'The code on line {{line}} may change {{name}}, so the game may use other values than those shown. Check that line.',
  codeNotRecreated:
    'This file is code, so it is not made again in its old place. Export its tables to a folder, and move the file from there.',
  codeCannotHold:
    'The code around "{{name}}" does not let it be added, moved, renamed or deleted from here. Undo that change, and make it in the file.',
  codeNeedsName:
    'Other code in the file needs {{name}} where it is, so it cannot be moved, renamed or deleted from here. Undo that change, and make it in the file.',
  notAVariable:
    '"{{name}}" would be the name of a variable in this file, and cannot be one. Use letters, digits and _, and start with a letter.',
  keyNotDeclared:
    'The keys of this table are names from the game’s code, and this file does not declare {{name}}. Add the row in the file.',
  nestedTooDeep:
    'The lists and objects in this file are nested more than {{limit}} levels deep, which is the limit.',
  itemIsEmpty: 'The list {{name}} has an empty item, which this file cannot hold. Fill it in, or delete it.',
  badXmlName:
    '"{{name}}" cannot be a name in an XML file. Rename it to start with a letter, without spaces or signs.',
  expandsTooFar:
    'The entities or the parents in this file stand for too much to read. Split the file, or leave it out.',
  parentsAbsent:
    'Some records inherit from parents that are not in this folder ({{names}}). What they inherit from those is unknown, so those cells are empty.',
  unityNotText:
    'This is not a Unity asset in text form. In Unity, choose Edit > Project Settings > Editor, set Asset Serialization to Force Text, and import it again.',
  unityNoScript: 'This file has none of the game’s own scripts, so there are no values in it to edit here.',
  unityTooManyParts:
    'The prefabs that this file is made from add more than {{limit}} components or list items, which is the limit. Leave this file out.',
  unityBaseMissing:
    'The prefab that this variant is made from (guid {{guid}}) was not found, so only its overrides are shown. Import the whole project’s folder to see the rest.',
  unityManagedUnread:
    'This variant adds or replaces [SerializeReference] objects, and those are not shown. Edit them in Unity.',
  unityMayBePacked:
    '{{name}} was read as the number {{text}}, but Unity writes a list of one whole number in the same way. Import the project with its C# scripts to settle this.',
  unityUnknownAsset:
    'No asset that {{name}} can refer to is called "{{text}}". Type an asset’s file name without its extension, or assign it in Unity.',
  unityWrongAsset: '{{name}} needs a {{type}}, and "{{text}}" is not one. Type the name of another asset.',
  unityUnknownScript:
    'No other row has the script "{{name}}". Duplicate a row that has the script you want, or create the asset in Unity.',
  unityNoComponent:
    'This prefab has no {{name}} component. Clear those cells, or add the component in Unity.',
  unityNoField:
    'The script of this row has no field {{name}} that the Inspector shows. Clear the cell, or add the field to the script.',
  unityPartsAreFixed:
    'The entries of {{name}} can be edited here, but not added, deleted or moved. Undo that change, and make it in Unity.',
  valueIsRequired: 'The game needs a value in every row of {{name}}. Type one, such as 0.',
  commaMissing:
    'A comma is missing before line {{line}}, and perhaps before later ones. The file was read anyway. If your game refuses it, add the commas.',
  repeatedProperty: '"{{name}}" appears twice in one object, on line {{line}}. The last value is used.',
  rowsAreLists: 'The rows are lists rather than objects, so each was read as one cell.',
  shapeCannotHold:
    'The columns of {{table}} no longer fit the structure of the file that it came from. Undo the change, or export in another format.',
  needsWholeNumber:
    '{{name}} takes a whole number, and cannot hold "{{text}}". Type a whole number within its range.',
  notAChoice: '{{name}} cannot be "{{text}}". Type one of these: {{choices}}.',
  notExported:
    'This record’s script does not export {{name}}, so the game would ignore it. Clear the cell, or export it in the script and pull.',
  partMissing: '{{name}} is empty, but the file needs it together with its neighbours. Type a number.',
  pointsOutOfOrder:
    'The points in {{name}} must go from the lowest x to the highest. Change x, or move the row.',
  resourceUnknown:
    'The game has no resource "{{text}}" that fits {{name}}. Type a file’s name without its folder and ending. If the file is new, write back and pull first.',
  resourceRepeats:
    'In {{name}}, "{{text}}" could be {{first}} or {{second}}. Rename one of them, or choose it in Godot.',
  resourceIsShared:
    '{{name}} is the same resource as {{first}}. Edit it there, or use Make Unique on it in Godot.',
  nodeIsHeld:
    'The node {{name}} is inherited, or other parts of its scene depend on it. Undo this change, and copy, move, rename or delete the node in Godot.',
  badNodePath:
    '"{{name}}" cannot be a new node. Give it a name that the scene does not have yet, under a node that it has, without . : @ " or %.',
  sceneNotFound:
    'This scene inherits {{name}}, which could not be read. The values that come from there are left empty.',
  tooManyTables:
    'This file would become more than {{limit}} tables, which is the limit. Import it with its nested values as single cells.',
  entryNeedsKey: 'A row of {{table}} has no key, and the file stores each row under its key. Fill it in.',
  entryRepeats:
    'Two rows of {{table}} would be stored under "{{key}}", and the game would see only one. Rename one of them.',
  badFileName:
    '"{{name}}" cannot be the name of a file. Fill in the row’s key or its file, without \\ : * ? " < > or |.',
  fieldIsGone:
    'No record in the file has "{{name}}" any more, so the rows of {{table}} cannot be written. Duplicate the table to keep them, and delete it.',
  notOneRecord: 'This file no longer holds one record.',
};

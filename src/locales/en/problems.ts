export const problem = {
  unexpected: 'Something went wrong inside Steelyard: {{message}}',
  invalid: '{{reason}}',
  cancelled: 'Cancelled.',
  disconnected:
    'Steelyard is no longer running. Everything you did is saved. Start it again, and open the address that it prints.',
  workerDied:
    'The process doing this work keeps stopping. It may have run out of memory, or a model of your own may have ended it.',
  portInUse: 'Port {{port}} cannot be used. Choose another, or leave out --port.',
  unknownCommand: '"{{name}}" is neither a command nor a project.',
  notFound: 'There is no such file or folder.',
  notAFolder: 'This has to be a folder, but there is a file in the way.',
  isAFolder: 'This has to be a file.',
  alreadyExists: 'This file exists already, and Steelyard never overwrites a project. Choose another name.',
  noPermission: 'This is read-only, or you have no permission for it.',
  fileLocked:
    'This file is open in another program, such as Excel, or is read-only. Close it there and try again.',
  fileOpenElsewhere:
    'This file is open in Excel or LibreOffice. Close it there and try again. If it is not open, delete the leftover "{{mark}}" beside it.',
  nameTooLong: 'This name is too long for a file.',
  dropNeedsPath: 'A browser does not say where a dropped project is. Use "Open project" instead.',
  noProject: 'No project is open.',
  foreignProject: 'This is not a Steelyard project. It was left untouched.',
  damagedProject:
    'This project file is damaged. It was left untouched: restore it from a backup or a bundle.',
  newerProject:
    'This was made by a newer Steelyard (format {{version}}; this one reads up to {{supported}}). It was left untouched: update Steelyard to open it.',
  projectBusy: 'Another program is writing to this project. Try again in a moment.',
  notABundle:
    'This folder has no steelyard.json, so it is not a bundle. To bring in its tables, import it into a project.',
  outsideBundle: '"{{name}}" lies outside the folder that it belongs in.',
  changedSince: 'What this would change has been changed elsewhere since, so nothing was done.',
  unknownExample: 'There is no example "{{name}}".',
  unknownVersion: 'There is no version "{{name}}".',
  unknownTable: 'There is no table "{{name}}".',
  unknownColumn: '{{table}} has no column "{{name}}".',
  unknownRow: '{{table}} has no row {{name}}.',
  unknownSheet: 'There is no sheet "{{name}}".',
  unknownScenario: 'There is no scenario "{{name}}".',
  unknownSegment: 'There is no segment "{{name}}".',
  unknownModel: 'There is no model "{{name}}".',
  unknownParam: '{{owner}} has no parameter "{{name}}".',
  unknownInput: '{{owner}} has no input "{{name}}".',
  unknownField: '{{owner}} has no field "{{name}}".',
  unknownMetric: 'The target "{{target}}" is about "{{name}}", which this scenario does not measure.',
  nameInUse: 'The name "{{name}}" is in use.',
  noSuchPosition: '{{table}} has no row {{name}}: it has {{rows}}.',
  noKey:
    '{{table}} has no key, so "{{name}}" names no row. Write #1 for the first row, or import it with a key.',
  repeatedKey: '{{table}} has more than one row {{name}}. Name it by its position: {{first}} or {{second}}.',
  badAssignment: '"{{text}}" does not have the form Table[key].column=VALUE.',
  badList: '"{{text}}" is not a comma-separated list.',
  whichScenario: 'Say with --scenario whose parameter @{{name}} is.',
  wrongType: '"{{text}}" does not fit this column\'s type ({{type}}). It is kept as typed.',
  unboundInput: 'No table is chosen for {{label}} (the input "{{name}}").',
  unboundField: '{{label}} needs a column of {{table}}, or a fixed value.',
  twoTables: 'The input "{{name}}" reads one table, but both {{first}} and {{second}} are named.',
  emptyTable: '{{table}} has no rows.',
  tooManyPicked: 'Too many rows are named for {{label}}: it takes at most {{bound}}.',
  emptyInput: '{{label}} is empty. Empty is never taken for zero.',
  tbdInput: '{{label}} is still {{text}}. Fill it in to run.',
  notANumber: '{{label}} must be a number, but is "{{text}}".',
  notWhole: '{{label}} must be a whole number, but is {{text}}.',
  notAbove: '{{label}} must be above {{bound}}, but is {{text}}.',
  belowMin: '{{label}} must be at least {{bound}}, but is {{text}}.',
  aboveMax: '{{label}} must be at most {{bound}}, but is {{text}}.',
  notAShare: '{{label}} must be from 0 to 1 (0% to 100%), but is {{text}}.',
  notABoolean: '{{label}} must be true or false, but is "{{text}}".',
  notAnOption: '"{{text}}" is not one of {{options}}.',
  minAboveMax: '{{label}} is {{text}}, which is above {{other}} ({{bound}}).',
  noPercentiles: 'The target "{{target}}" asks for a percentile of a share, which has none.',
  badBand:
    'The target "{{target}}" needs a lower or an upper bound, and the lower may not be above the upper.',
  linkCircle: 'Scenarios take figures from each other in a circle: {{names}}.',
  linkWithoutValue: 'No trial gave {{name}} a value.',
  nothingToPublish: 'The scenario "{{name}}" has no table that is meant for players.',
  unknownFigures: 'This scenario has no table of exact figures named "{{name}}".',
  linkOfNothing: 'Say which scenario "{{name}}" takes figures from, with --link {{name}}=SCENARIO.',
  targetSkipped: 'The target "{{name}}" is not judged: with these settings its metric is not measured.',
  blankFile: 'The file is empty.',
  figureOverflows:
    'A figure grew past the largest number that can be worked with, about 1.8e308. Of all that the run reads, this value is the most extreme.',
  fromModel: '{{message}}',
  idleParam: '“{{label}}” has no part in what this scenario plays.',
  alert: '{{message}} ({{hits}} of {{trials}})',
  unknownExportFormat: 'Tables cannot be exported as "{{name}}". The formats are: {{formats}}.',
  unknownFormat: 'Steelyard reads {{extensions}}. Save this file as one of those.',
  emptyFolder: 'There are no table files in this folder.',
  nothingImported: 'There was no table to import.',
  fileSkipped: 'This file was left out.',
  noTable: 'There is no table in this file.',
  notText:
    'This has NUL bytes in it, so it is damaged or is not text. If it is a workbook, give it the ending .xlsx.',
  fileTooLarge: 'This file is larger than the limit of {{limit}} MB.',
  tooManyCells: 'This has more cells than the limit of {{limit}}.',
  tooManyColumns: 'This has more columns than the limit of {{limit}}.',
  nestedTooDeep: 'This is nested deeper than the limit of {{limit}} levels.',
  unknownEncoding: 'There is no encoding "{{name}}".',
  brokenText:
    'Line {{line}} has bytes that are not {{encoding}} text. The file is damaged, or in another encoding: choose it.',
  unclosedQuote: 'The quote that opens on line {{line}}, column {{column}} is never closed.',
  badJson: 'This is not valid JSON at line {{line}}, column {{column}} ({{reason}}).',
  noSuchRow: 'There is no row {{row}}: the file has {{rows}}.',
  dataAboveHeader: 'The data cannot start on row {{data}} when the header is on row {{header}}.',
  guessedEncoding: 'The file does not state its encoding. It reads best as {{encoding}}: "{{example}}".',
  ambiguousEncoding:
    'The bytes do not settle the encoding. It was read as {{encoding}} ("{{example}}"), but could be {{other}} ("{{otherExample}}").',
  ambiguousDelimiter:
    'Both "{{delimiter}}" and "{{other}}" split every row evenly. "{{delimiter}}" was taken as the delimiter.',
  noDelimiter: 'No delimiter was found, so each line was read as one cell.',
  ambiguousNumber:
    'In {{column}}, "{{text}}" can be read in two ways, and nothing else in the file says which. It was read as {{value}}.',
  guessedHeader: 'Row {{row}} was taken as the header. Anything above it stays in the file, but is not data.',
  guessedNoHeader: 'The first row looks like data, so the file was read as having no header.',
  guessedDescription: 'Row {{row}} ({{text}}) was taken as describing the columns, not as data.',
  skippedComments: 'Rows that start with {{marker}} were taken as comments: {{rows}}. They stay in the file.',
  cellsPastHeader:
    'Some rows have cells past the last column name: {{rows}}. They are kept in unnamed columns. In a text file, this can mean that a cell lacks its quotes.',
  repeatedHeaders:
    'Some column names are repeated. Here they are called {{names}}; the file keeps its own names.',
  repeatedProperty: '"{{name}}" stands twice in one object, on line {{line}}. The last one counts.',
  strayQuote: 'A quote on line {{line}} does not enclose its cell, and was read as a plain character.',
  cellOfOtherType:
    '"{{text}}" does not fit the type of {{column}} ({{type}}). It is kept as it is, and marked.',
  keyNotHere: 'There is no column "{{name}}" here to be the key, so the key was detected.',
  keyRepeats: 'The key {{text}} is on more than one row.',
  nameTaken: 'Another table is called {{wanted}}, so this one is {{name}}.',
  replacesEdits: 'The file replaces edits that were made to {{name}} in Steelyard.',
  leftBehind: '{{name}} is no longer read from this file. It stays in the project, on its own.',
  listOrNumber: 'In {{column}}, "{{text}}" could be a list or one number. The column was read as: {{type}}.',
  damagedWorkbook: 'This is not an Excel workbook, or it is damaged.',
  lockedWorkbook:
    'This workbook has a password, or is in the old .xls format. Save it from Excel as a plain .xlsx.',
  workbookTooLarge: 'Unpacked, this workbook is larger than the limit of {{limit}} MB.',
  noSavedResult:
    'The file holds no result for this formula, so such cells are empty here. Open and save it in Excel, then import it again.',
  computedCell: 'Excel computes this cell, and a value would replace its formula.',
  staleInput:
    'Excel computes this cell, and an edit may have made its value ({{text}}) stale. The run used it as it is.',
  resultsCleared:
    'Some formula results ({{cells}}) no longer held after your edits, and were cleared. Open and save the workbook in Excel before the game reads it.',
  staleExported: 'Some values that Excel computes ({{cells}}) are stale, and were written as they were.',
  noNestedValue: 'There is nothing at "{{path}}" in this cell.',
  lastColumn: 'A table needs at least one column.',
  keyDeleted: '{{name}} was the key, so {{table}} now has none.',
  replacesColumns:
    'The file does not have these columns of {{name}}, so the table will not either: {{columns}}.',
  rowsAreLists: 'The rows are lists rather than objects, so each was read as one cell.',
  twoSettings: '{{table}} gives one setting twice: as {{first}} and as {{second}}.',
  formulaParamFails: 'The formula for {{label}} gives "{{text}}" rather than a number, where {{values}}.',
  notATimeline: 'The scenario {{name}} is not a timeline.',
  noTimelines: 'The project has no timeline.',
  notFromColumn:
    '{{label}} comes from a formula or a fixed value, not from a cell. Change it in the scenario.',
  starterTables:
    "These tables were made for the simulation, with illustrative values: {{names}}. Put in your game's own before you trust a result.",
  sameMode: 'Two different timelines have the mode {{name}}. Export them one at a time.',
  timelineFormat: 'A timeline is exported to a file that ends in .json or .ts.',
  notATime: '"{{text}}" is not a time. Write 3:20, or 200 for seconds.',
  nothingToPaste:
    'The clipboard holds no triggers or phases. Rows from Excel need their header, with triggerSec or startSec in it.',
  flagged: '{{message}} {{label}}: {{hits}} of {{trials}}.',
  sourceChanged:
    'This file was changed outside Steelyard, and writing it would undo that. Sync to take those changes in first, or export to another folder.',
  unseenContent:
    'This file holds something that this project has never read or written, so it may be somebody’s work. Import it or move it away first, or choose another place.',
  writtenTwice:
    'Two different files would both be written here. Export them one at a time, to different folders.',
  writeCutOff: 'Writing stopped part of the way. Written: {{written}}. Not written: {{others}}.',
  earlierWriteCutOff:
    'Steelyard was stopped while it was last writing files. Written: {{written}}. Not written: {{others}}.',
  misfitNotWritten:
    '"{{text}}" does not fit this column’s type, so the game may not be able to read it. Correct it before writing.',
  errorNotWritten:
    'The formula gives {{text}} here, which the game cannot read. Correct the formula or its inputs before writing.',
  writtenFromVariant:
    'This file was last written from the variant "{{name}}". Writing it now takes that variant’s edits out of the file. They stay in the variant.',
  linkMoved: '{{name}} was read from {{old}}. From now on it is read from, and written to, this file.',
  partStays:
    '"{{name}}" is no longer a table of the project, but it stays in this file with all of its data. Delete it there if the game should not have it.',
  sourceMissing: 'This file is not where it was. It has been moved, renamed or deleted.',
  nothingToRelink: 'No file of this project is, or was, in this place.',
  notInNewPlace: 'These were not found here: {{names}}.',
  relinkToOtherFormat: 'This is another kind of file than {{name}}. To use it instead, import it.',
  relinkToOtherSource: 'Another table of the project is read from this file already.',
  projectReadOnly:
    'This project is read-only. To edit it, check it out or make it and its folder writable, or save a copy.',
  projectReplaced:
    'This file was replaced by another copy while it was open. Your work is in {{copy}}: merge the two.',
  projectGone: 'This file was moved or deleted while it was open. Your work is in {{copy}}.',
  copyNotKept:
    '{{name}} is a bundle or an example, which cannot be changed. Make a project from it first: steelyard new FILE --from {{name}}',
  diskFull: 'The disk is full. Free some space and try again.',
  apostrophesAdded:
    'Text that starts with =, +, - or @ gets an apostrophe in front, so that a spreadsheet does not run it. Cells: {{cells}}.',
  changedAgain: 'This file has changed again since it was shown. Look at it once more.',
  unknownVariant: 'There is no variant "{{name}}".',
  variantInUse: '"{{name}}" is the variant in use. Switch to another first.',
  unknownTarget: 'There is no target "{{name}}".',
  unknownStudy: 'There is no study "{{name}}".',
  unknownProposal: 'There is no proposal "{{name}}".',
  targetUnknownName: 'There is no scenario, table or constant "{{name}}".',
  targetOfNothing:
    'The target "{{target}}" measures nothing. It needs a scenario and a metric, or a formula that names one, such as fight.win.',
  badRange: '"{{text}}" needs a range after its equals sign: MIN:MAX, or MIN:MAX:STEP.',
  badBounds: 'There is no value from {{min}} to {{max}} that this can take.',
  stepNotWhole:
    'This takes whole numbers, so its step cannot be {{step}}. Change the column’s type to allow fractions.',
  knobIsKey: 'A key names its row, and cannot be varied.',
  knobNotANumber: '"{{text}}" is not a number, so it cannot be varied.',
  knobOfNoCells: 'No row with a number in that column fits.',
  knobTwice: 'This is varied twice. Keep one of the two.',
  knobUnbounded: 'This needs a lowest and a highest value.',
  knobUnread: 'No scenario of these targets reads this, so varying it does nothing.',
  noKnobs: 'Choose at least one value to vary.',
  noTargets: 'There is no target to tune for. Add one first.',
  sweepKnobs: 'A sweep varies one value or two.',
  notAConstraint: 'A constraint has to be true or false, such as a <= b.',
  nothingAllowed:
    'No values within these bounds were found that the constraints, the rules and the model all allow.',
  lineIsGone: 'This is no longer in the project. Reject the line, or bring it back.',
  lineOvertaken: 'This has been changed to "{{text}}" since it was proposed. Decide on this line by itself.',
  tooFewToJudge:
    '{{trials}} trials are too few to judge this: the result may lie on either side of the band’s edge. About {{needed}} would tell.',
  onTheEdge:
    'This lies so near the band’s edge that {{trials}} trials cannot judge it, and many more may not either.',
};

/** The formats of workbooks that are read but never written. */
export const CONVERTED_EXTENSIONS = ['xls', 'xlsb', 'ods', 'fods'];

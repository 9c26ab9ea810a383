// A request to choose files, which the desktop app answers with a native dialog and a browser with its own.
export const PATH_KINDS = ['project', 'newProject', 'tables', 'folder', 'code', 'newCode'] as const;

export interface PathQuestion {
  kind: (typeof PATH_KINDS)[number];
  title: string;
  suggestedName?: string;
}

export const PROJECT_EXTENSION = '.steelyard';

/** The file extension for each kind of question that names a new file. */
export const NEW_FILE_ENDINGS: Partial<Record<PathQuestion['kind'], string>> = {
  newProject: PROJECT_EXTENSION,
  newCode: '.ts',
};

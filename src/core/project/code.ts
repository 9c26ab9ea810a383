/** A model's source files, by their paths from the model's folder. */
export interface Code {
  entry: string;
  files: Record<string, string>;
}

/** A project's own model. Its code is kept with the tables, so that versions, undo and copies have it too. */
export interface OwnModel extends Code {
  name: string;
  /** The folder in which the user edits its files, relative to the project's folder. */
  folder?: string | undefined;
}

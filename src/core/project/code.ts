/** Source text, by paths from the folder that holds it all. */
export interface Code {
  entry: string;
  files: Record<string, string>;
}

/** A project's own model. Its code is kept with the tables, so that versions, undo and copies have it too. */
export interface OwnModel extends Code {
  name: string;
  /** Where its files are edited, from the project's folder. */
  folder?: string | undefined;
}

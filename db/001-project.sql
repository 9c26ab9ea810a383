-- Immutable content, found by its hash: pages of rows, table heads, settings, snapshots, source files.
CREATE TABLE objects (
  hash TEXT PRIMARY KEY,
  data BLOB NOT NULL
) STRICT;

-- The snapshot that edits go to. One row.
CREATE TABLE working (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  snapshot TEXT NOT NULL
) STRICT;

-- The operation log. Each front end undoes its own steps.
CREATE TABLE steps (
  id INTEGER PRIMARY KEY,
  origin TEXT NOT NULL,
  label TEXT NOT NULL,
  operations TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0,
  time TEXT NOT NULL
) STRICT;

-- Finished simulations, under a hash of all that they read.
CREATE TABLE runs (
  key TEXT PRIMARY KEY,
  outcome TEXT NOT NULL
) STRICT;

-- The hashes of files that were exported, which tell an earlier export from somebody else's edit.
CREATE TABLE exports (
  hash TEXT PRIMARY KEY
) STRICT;

-- Kept snapshots. A parent comes before its children in the order of rowids.
CREATE TABLE versions (
  id TEXT PRIMARY KEY,
  snapshot TEXT NOT NULL,
  parents TEXT NOT NULL,
  variant TEXT NOT NULL,
  name TEXT UNIQUE,
  message TEXT NOT NULL,
  author TEXT NOT NULL,
  time TEXT NOT NULL,
  automatic TEXT
) STRICT;

-- Lines of versions. Each has a working state of its own: parked here, or in `working` for the one in use.
CREATE TABLE variants (
  name TEXT PRIMARY KEY,
  head TEXT NOT NULL,
  parked TEXT
) STRICT;

-- The id comes from the content, so that copies of one file still share their start.
INSERT INTO versions
SELECT lower(hex(substr(snapshot, 1, 5))), snapshot, '[]', 'main', NULL, '', '', strftime('%Y-%m-%dT%H:%M:%fZ'), 'start' FROM working;
INSERT INTO variants SELECT 'main', id, NULL FROM versions;

-- Each variant undoes its own steps. A step may also have moved the variant's head or synced files, which undo takes back.
ALTER TABLE steps ADD COLUMN variant TEXT NOT NULL DEFAULT 'main';
ALTER TABLE steps ADD COLUMN effects TEXT;

-- What each source file held when it was last read or written, by its path from the project's folder.
CREATE TABLE synced (
  path TEXT PRIMARY KEY,
  bytes TEXT NOT NULL
) STRICT;

-- A random id for each working state, by which two copies of the file tell what they have in common.
-- A state in which the file may have been copied keeps its snapshot, and the version that it came from.
CREATE TABLE trail (
  place INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  variant TEXT NOT NULL,
  head TEXT,
  snapshot TEXT
) STRICT;

DROP TABLE exports;

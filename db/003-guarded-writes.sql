-- The outside edits that a variant has yet to pull, though another variant has: a JSON list of {path, before, after}.
ALTER TABLE variants ADD COLUMN unpulled TEXT NOT NULL DEFAULT '[]';

-- Format 2 kept one record for all variants, so the pulls that a variant has missed are looked up in the steps.
WITH
  pulls AS (
    SELECT steps.id, steps.variant, file.key AS path, earlier.value AS before, file.value AS after
    FROM steps, json_each(effects, '$.synced[1]') AS file, json_each(effects, '$.synced[0]') AS earlier
    WHERE NOT undone AND earlier.key = file.key AND earlier.value != file.value
  ),
  held AS (
    SELECT name, CAST(source.data AS TEXT) ->> 'path' AS path, CAST(source.data AS TEXT) ->> 'bytes' AS bytes
    FROM variants, working
    JOIN objects AS root ON root.hash = coalesce(parked, working.snapshot)
    JOIN json_each(CAST(root.data AS TEXT), '$.sources') AS item
    JOIN objects AS source ON source.hash = item.value
  )
UPDATE variants SET unpulled = (
  SELECT json_group_array(json_object('path', path, 'before', before, 'after', after) ORDER BY id)
  FROM pulls JOIN held USING (path)
  WHERE held.name = variants.name AND pulls.variant != variants.name
    AND id > (SELECT coalesce(max(id), 0) FROM pulls AS taken WHERE taken.path = held.path AND taken.after = held.bytes)
);

-- What was last written into a source file, as JSON: {variant, tables}. Null once it has been read again.
ALTER TABLE synced ADD COLUMN written TEXT;

-- The last few writes into it, the latest first: a JSON list of {variant, before, after}.
ALTER TABLE synced ADD COLUMN writes TEXT NOT NULL DEFAULT '[]';

-- The hash of every other file that Steelyard has written or read, such as an export or a file of a bundle.
CREATE TABLE seen_files (
  path TEXT PRIMARY KEY,
  hash TEXT NOT NULL
) STRICT;

-- The write that is under way, as JSON, so that one which was killed can be accounted for. At most one row.
CREATE TABLE unfinished_write (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  files TEXT NOT NULL
) STRICT;

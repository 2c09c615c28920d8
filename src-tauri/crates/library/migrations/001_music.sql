-- Everything here can be read again from the files, except the ids of tracks and albums.
-- A later version that reads or groups tags differently runs `reindex.sql` in its migration.

-- Starts from the clock, so that a rebuilt index does not hand out a lost one's ids.
CREATE TABLE ids (next INTEGER NOT NULL) STRICT;
INSERT INTO ids VALUES (max(1, (unixepoch() - unixepoch('2026-01-01')) * 1000));

CREATE TABLE roots (
    id INTEGER PRIMARY KEY,
    node TEXT NOT NULL,
    origin TEXT NOT NULL,
    path TEXT NOT NULL,
    -- Why it could not be listed, which makes all its tracks unavailable.
    problem TEXT,
    -- JSON: what the walk left out.
    skipped TEXT,
    UNIQUE (node, origin, path)
) STRICT;

-- A folder together with its disc and format folders. No album spans two, so each is rewritten alone.
CREATE TABLE shelves (
    id INTEGER PRIMARY KEY,
    root INTEGER NOT NULL REFERENCES roots ON DELETE CASCADE,
    path TEXT NOT NULL,
    -- The mount point below the root that holds it, or ''.
    drive TEXT NOT NULL,
    -- Of the names and versions of its files. While `settled`, an equal one means nothing to do.
    digest INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    available INTEGER NOT NULL,
    -- JSON: the cover files, and the files that could not be read.
    pictures TEXT,
    skipped TEXT
) STRICT;

CREATE TABLE albums (
    id INTEGER PRIMARY KEY,
    shelf INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
    root INTEGER NOT NULL,
    title TEXT NOT NULL,
    artist TEXT,
    year INTEGER,
    compilation INTEGER NOT NULL,
    -- Every track is an episode.
    podcast INTEGER NOT NULL,
    tracks INTEGER NOT NULL,
    discs INTEGER NOT NULL,
    millis INTEGER NOT NULL,
    sort TEXT NOT NULL
) STRICT;
CREATE INDEX albums_by_shelf ON albums (shelf);
CREATE INDEX shows ON albums (podcast) WHERE podcast;
CREATE INDEX albums_in_order ON albums (sort, root, tracks);

-- The copies of one track share `track` and `position`, and the best comes first by rowid.
CREATE TABLE files (
    album INTEGER NOT NULL REFERENCES albums ON DELETE CASCADE,
    position INTEGER NOT NULL,
    track INTEGER NOT NULL,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    -- NULL if it must be read again.
    version INTEGER,
    identity INTEGER,
    -- JSON: what the file itself says, with nothing guessed.
    tags TEXT NOT NULL
) STRICT;
CREATE INDEX files_by_album ON files (album, position);
CREATE INDEX files_by_track ON files (track);

CREATE TABLE credits (
    album INTEGER NOT NULL REFERENCES albums ON DELETE CASCADE,
    artist INTEGER NOT NULL,
    root INTEGER NOT NULL,
    name TEXT NOT NULL,
    words TEXT NOT NULL,
    sort TEXT NOT NULL,
    tracks INTEGER NOT NULL,
    PRIMARY KEY (album, artist)
) STRICT, WITHOUT ROWID;

-- Folded text for search: the album's own, and a line for each position. It is scanned rather than
-- tokenised, because no tokenizer finds one Chinese character in the middle of a title.
CREATE TABLE words (
    album INTEGER PRIMARY KEY REFERENCES albums ON DELETE CASCADE,
    root INTEGER NOT NULL,
    heading TEXT NOT NULL,
    lines TEXT NOT NULL
) STRICT;

-- The ids of files that have gone, for when they turn up somewhere else.
CREATE TABLE departed (
    identity INTEGER,
    likeness INTEGER NOT NULL,
    track INTEGER NOT NULL,
    album INTEGER NOT NULL,
    at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX departed_by_identity ON departed (identity);
CREATE INDEX departed_by_likeness ON departed (likeness);

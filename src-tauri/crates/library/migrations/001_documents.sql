-- Every text and every path below a root has been scrubbed.

CREATE TABLE roots (
    id INTEGER PRIMARY KEY,
    node TEXT NOT NULL,
    path TEXT NOT NULL,
    name TEXT NOT NULL,
    -- When the last scan that finished began.
    scanned_at INTEGER,
    problem TEXT,
    -- JSON: the folders that lead to documents, and those that could not be looked into.
    folders TEXT,
    skipped TEXT,
    UNIQUE (node, path, name)
) STRICT;

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    root INTEGER NOT NULL,
    -- A digest of the real path, which may hold a secret.
    key INTEGER NOT NULL,
    path TEXT NOT NULL,
    -- NULL until all of it is in, so that the next scan reads it again.
    version INTEGER,
    size INTEGER NOT NULL,
    read_at INTEGER NOT NULL,
    problem TEXT,
    gaps TEXT,
    marks TEXT
) STRICT;
CREATE INDEX documents_by_path ON documents (root, path);
CREATE INDEX unreadable_documents ON documents (root, path) WHERE problem IS NOT NULL;

-- In order they make up a document's whole text, or else are an archive's titles.
CREATE TABLE passages (
    -- The document's id in the high 32 bits, and the passage's number in the low.
    id INTEGER PRIMARY KEY,
    -- In characters and in lines, from the document's start.
    start INTEGER NOT NULL,
    line INTEGER NOT NULL,
    article TEXT,
    text TEXT NOT NULL
) STRICT;

-- Shares its rowids with passages. It keeps no text, so a deletion must give the same terms again.
CREATE VIRTUAL TABLE words USING fts5 (terms, content = '', tokenize = 'porter ascii');

-- Times are milliseconds since the Unix epoch.

CREATE TABLE nodes (
    -- Random, so that a node added again under an old name inherits neither grants nor history.
    id              TEXT PRIMARY KEY,
    name            TEXT NOT NULL,
    -- The name without letter case, spaces or punctuation.
    name_key        TEXT NOT NULL UNIQUE,
    -- JSON: the addresses, the proxy and the pinned certificate. NULL for this computer.
    remote          TEXT,
    -- JSON: the address to try first. Only a hint, so it changes without voiding approvals.
    favourite       TEXT,
    -- Rises with every change of grants, which voids approvals asked for before it.
    grants_revision INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO nodes (id, name, name_key) VALUES ('this-computer', 'This computer', 'thiscomputer');

-- A category with no row is closed.
CREATE TABLE grants (
    node     TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    category TEXT NOT NULL,
    access   TEXT NOT NULL CHECK (access IN ('local', 'cloud')),
    PRIMARY KEY (node, category)
) STRICT, WITHOUT ROWID;

CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE chats (
    number         INTEGER PRIMARY KEY,
    id             TEXT NOT NULL UNIQUE,
    title          TEXT NOT NULL,
    agent          TEXT NOT NULL,
    model          TEXT,
    summary        TEXT,
    last_active    INTEGER NOT NULL,
    node           TEXT REFERENCES nodes ON DELETE SET NULL,
    -- For an imported chat whose node is not added yet: `removed:NAME_KEY`, as in its messages' sources.
    awaited_node   TEXT,
    deleted_at     INTEGER,
    -- It is in the bin by its age alone.
    aged_out       INTEGER NOT NULL DEFAULT 0,
    renamed_at     INTEGER,
    former_title   TEXT,
    kind           TEXT NOT NULL,

    provider       TEXT,
    turn_status    TEXT,
    context_tokens INTEGER,
    mode           TEXT NOT NULL DEFAULT 'auto',
    -- The size of the last model's context, and the id before which messages did not fit it.
    context_limit  INTEGER NOT NULL DEFAULT 0,
    trimmed_before INTEGER,
    -- The group of tools that a local model was last given.
    tool_group     TEXT,
    -- Ids from the chain of models: the one to try first, and the non-local one that the owner let it go to.
    pinned_model   TEXT,
    allowed_model  TEXT,
    -- The token that may carry it on. NULL for the owner's own.
    token          INTEGER,
    -- The process that runs the turn.
    runner         TEXT,

    session_status TEXT,
    exit_code      INTEGER,
    session_id     TEXT,
    transcript     BLOB,
    -- What the summary was made from, as for a message.
    summary_sources TEXT,

    CHECK (CASE kind
        WHEN 'native' THEN turn_status IS NOT NULL AND turn_status IN ('idle', 'running', 'interrupted')
            AND context_tokens IS NOT NULL
            AND coalesce(session_status, exit_code, session_id, transcript) IS NULL
        WHEN 'terminal' THEN session_status IS NOT NULL AND session_status IN ('active', 'ended')
            AND coalesce(provider, turn_status, context_tokens) IS NULL
        ELSE 0 END)
) STRICT;

CREATE INDEX chats_by_activity ON chats (last_active DESC, number DESC) WHERE deleted_at IS NULL;
CREATE INDEX chats_aged_out ON chats (last_active) WHERE aged_out;
CREATE INDEX chats_running ON chats (runner) WHERE runner IS NOT NULL;

CREATE TABLE messages (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    chat      TEXT NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    body      TEXT NOT NULL,
    -- What a model is told in place of the body.
    for_model TEXT,
    -- The nodes and categories that it was made from, as a JSON array of pairs.
    sources   TEXT NOT NULL
) STRICT;

CREATE INDEX messages_by_chat ON messages (chat, id);

-- A chat that is a skill's run.
CREATE TABLE skill_runs (
    chat       TEXT PRIMARY KEY REFERENCES chats (id) ON DELETE CASCADE,
    -- The skill's file as it was. NULL for a free-form question.
    skill      TEXT,
    -- JSON: the view that asked, its fields and their sources.
    asked_from TEXT NOT NULL,
    -- JSON: the latest checked result, or null.
    result     TEXT NOT NULL
) STRICT;

-- Row ids are message ids, or for a title the negated chat number. Trigrams match inside
-- words, which scripts without spaces need. Accents count: ignoring them takes an option that
-- older copies of the sqlite3 tool cannot open.
CREATE VIRTUAL TABLE search USING fts5 (text, tokenize = 'trigram');

CREATE TRIGGER index_title AFTER INSERT ON chats BEGIN
    INSERT INTO search (rowid, text) VALUES (-new.number, new.title);
END;
CREATE TRIGGER reindex_title AFTER UPDATE OF title ON chats BEGIN
    UPDATE search SET text = new.title WHERE rowid = -new.number;
END;
CREATE TRIGGER unindex_title AFTER DELETE ON chats BEGIN
    DELETE FROM search WHERE rowid = -old.number;
END;
CREATE TRIGGER index_message AFTER INSERT ON messages WHEN new.body ->> 'text' IS NOT NULL BEGIN
    INSERT INTO search (rowid, text) VALUES (new.id, new.body ->> 'text');
END;
CREATE TRIGGER unindex_message AFTER DELETE ON messages BEGIN
    DELETE FROM search WHERE rowid = old.id;
END;

-- Every write that the owner was asked about. An approved one is recorded before it is sent.
-- An `applied` one stands for the snapshot in `snapshots/ID.json`, and has no node, target or call.
CREATE TABLE writes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    at       INTEGER NOT NULL,
    node     TEXT NOT NULL,
    -- What it changes, such as an app's id.
    target   TEXT NOT NULL,
    call     TEXT NOT NULL,
    -- What the confirmation showed.
    wording  TEXT NOT NULL,
    sources  TEXT NOT NULL,
    -- The call that sets it back, or JSON's null.
    undo     TEXT NOT NULL,
    answer   TEXT NOT NULL CHECK (answer IN ('approved', 'declined', 'lapsed', 'void', 'applied')),
    message  INTEGER REFERENCES messages ON DELETE SET NULL,
    runner   TEXT NOT NULL,
    -- NULL if nothing was sent.
    state    TEXT CHECK (state IN ('working', 'done', 'failed', 'unverified')),
    detail   TEXT,
    ended_at INTEGER,
    -- The chat in which it was refused. One that was sent outlasts its chat.
    chat     TEXT REFERENCES chats (id) ON DELETE CASCADE,
    -- `note:ID` or `playlist:NAME`, which it quotes and so goes with.
    subject  TEXT
) STRICT;

CREATE UNIQUE INDEX one_write_per_target ON writes (node, target) WHERE state = 'working';
CREATE INDEX writes_by_message ON writes (message);
CREATE INDEX writes_by_chat ON writes (chat) WHERE chat IS NOT NULL;

-- Requests that left this computer. A blocked one has its reason, and no body.
CREATE TABLE departures (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    at        INTEGER NOT NULL,
    recipient TEXT NOT NULL,
    method    TEXT NOT NULL,
    url       TEXT NOT NULL,
    blocked   TEXT,
    bytes     INTEGER NOT NULL,
    -- What it quotes, and so goes with. `subject` is as for a write.
    chat      TEXT REFERENCES chats (id) ON DELETE CASCADE,
    subject   TEXT,
    -- Last, so that a listing need not read past it.
    body      TEXT
) STRICT;

CREATE INDEX departures_by_chat ON departures (chat) WHERE chat IS NOT NULL;

-- The invoice and the seller's address are in the keyring.
CREATE TABLE purchases (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    -- No reference, since a purchase outlasts its node.
    node  TEXT NOT NULL,
    -- JSON: the item, its seller and its price.
    offer TEXT NOT NULL,
    at    INTEGER NOT NULL,
    paid  INTEGER NOT NULL DEFAULT 0,
    owned INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE tokens (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    -- The SHA-256 of the token.
    hash       BLOB NOT NULL UNIQUE,
    -- JSON: its nodes, categories, powers and rate.
    scope      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    last_used  INTEGER,
    -- Once it has been given a node's data, its web searches are confirmed.
    has_read   INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A removed node's notes wait under `removed:NAME_KEY` for a node of that name.
CREATE TABLE notes (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    node       TEXT NOT NULL,
    title      TEXT NOT NULL,
    text       TEXT NOT NULL,
    changed_at INTEGER NOT NULL
) STRICT;

CREATE INDEX notes_by_node ON notes (node, changed_at DESC);

-- What a note said before each change or its deletion.
CREATE TABLE note_versions (
    version     INTEGER PRIMARY KEY AUTOINCREMENT,
    id          INTEGER NOT NULL,
    node        TEXT NOT NULL,
    title       TEXT NOT NULL,
    text        TEXT NOT NULL,
    changed_at  INTEGER NOT NULL,
    replaced_at INTEGER NOT NULL
) STRICT;

-- Every version of every playlist. The current one has no `replaced_at`, and a deleted playlist has none such.
CREATE TABLE playlists (
    version     INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The number of its first version.
    id          INTEGER,
    name        TEXT NOT NULL,
    length      INTEGER NOT NULL,
    changed_at  INTEGER NOT NULL,
    replaced_at INTEGER,
    -- JSON. Last, so that a listing need not read past it.
    items       TEXT NOT NULL
) STRICT;

CREATE TABLE resume_points (
    -- JSON.
    media         TEXT NOT NULL UNIQUE,
    position_secs REAL NOT NULL,
    duration_secs REAL NOT NULL
) STRICT;

-- One source of a node's films, images and shared files, such as a peer. `source` and `problem` are JSON.
CREATE TABLE listings (
    id         INTEGER PRIMARY KEY,
    node       TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    source     TEXT NOT NULL,
    name       TEXT NOT NULL,
    position   INTEGER,
    checked_at INTEGER,
    listed_at  INTEGER,
    problem    TEXT NOT NULL DEFAULT 'null',
    gap        TEXT,
    UNIQUE (node, source)
) STRICT;

CREATE TABLE listed_items (
    listing INTEGER NOT NULL REFERENCES listings ON DELETE CASCADE,
    id      TEXT NOT NULL,
    kind    TEXT NOT NULL,
    item    TEXT NOT NULL,
    PRIMARY KEY (listing, id)
) STRICT;

-- The latest result of a few reads, shown while the node cannot be reached.
CREATE TABLE last_known (
    node     TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    tool     TEXT NOT NULL,
    at       INTEGER NOT NULL,
    sentence TEXT NOT NULL,
    card     TEXT NOT NULL,
    sources  TEXT NOT NULL,
    PRIMARY KEY (node, tool)
) STRICT;

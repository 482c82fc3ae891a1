-- The tables of format 2. Format 1 lacks two of them. Times are milliseconds since the epoch.

CREATE TABLE rooms (
    room TEXT PRIMARY KEY,
    seq INTEGER NOT NULL,
    commit_id TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);

CREATE TABLE parts (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (room, name)
) WITHOUT ROWID;

-- A ring: a new entry takes the place of the oldest, so a commit deletes nothing.
CREATE TABLE history (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    place INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (room, place)
);

CREATE TABLE attachments (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    slot TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (room, slot)
);

-- A list can outlive its room.
CREATE TABLE lists (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL,
    name TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    UNIQUE (room, name)
);
CREATE INDEX lists_by_expiry ON lists (expires_at);

CREATE TABLE list_items (
    id INTEGER PRIMARY KEY,
    list INTEGER NOT NULL REFERENCES lists ON DELETE CASCADE,
    item BLOB NOT NULL
);
CREATE INDEX list_items_by_list ON list_items (list);

CREATE TABLE names (
    name TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX names_by_expiry ON names (expires_at);

CREATE TABLE counted_rooms (
    room TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
);
CREATE INDEX counted_rooms_by_expiry ON counted_rooms (expires_at);

CREATE TABLE records (
    name TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL,
    value BLOB NOT NULL
);
CREATE INDEX records_by_expiry ON records (expires_at);

-- AUTOINCREMENT has SQLite remember the highest position, even once its row is gone.
CREATE TABLE index_entries (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    index_name TEXT NOT NULL,
    name TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    UNIQUE (index_name, name)
);
CREATE INDEX index_entries_in_order ON index_entries (index_name, position);
CREATE INDEX index_entries_by_expiry ON index_entries (expires_at);

CREATE TABLE scores (
    ranking TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (ranking, name)
);
CREATE INDEX scores_in_order ON scores (ranking, score DESC, name);
CREATE INDEX scores_by_expiry ON scores (expires_at);

CREATE TABLE jobs (
    queue TEXT NOT NULL,
    id TEXT NOT NULL,
    due INTEGER NOT NULL,
    payload BLOB NOT NULL,
    PRIMARY KEY (queue, id)
);
CREATE INDEX jobs_by_due ON jobs (queue, due);

"""The tables of a project file. `docs/project-file.md` explains them."""

APPLICATION_ID = int.from_bytes(b"TAXO")

HIDDEN = "(SELECT id FROM steps WHERE state != 'done')"
VISIBLE = f"born NOT IN {HIDDEN} AND (died IS NULL OR died IN {HIDDEN})"
"""Rows are never changed, only born and ended by steps; so undo is one change to a step's state."""
NOT_CONFIRMING = "(verdict <= 0 OR class = 0)"


def _versioned(view: str, table: str, columns: str) -> str:
    return f"""
        CREATE TABLE {table} ({columns}, born INTEGER NOT NULL, died INTEGER);
        CREATE INDEX {table}_born ON {table} (born);
        CREATE INDEX {table}_died ON {table} (died) WHERE died IS NOT NULL;
        CREATE VIEW {view} AS SELECT * FROM {table} WHERE {VISIBLE};
    """


SEARCH_TABLE = """
    CREATE VIRTUAL TABLE search USING fts5(
        title, text, metadata, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
    );
"""

_PREFERENCE = "row INTEGER PRIMARY KEY, name TEXT NOT NULL, value TEXT NOT NULL"
_CLASS = """
    row INTEGER PRIMARY KEY, id INTEGER NOT NULL, uid TEXT NOT NULL, parent INTEGER NOT NULL,
    position REAL NOT NULL, description TEXT NOT NULL, tuning TEXT NOT NULL
"""
_DOCUMENT = """
    row INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER NOT NULL, id TEXT NOT NULL, key TEXT NOT NULL,
    title TEXT NOT NULL, fingerprint INTEGER NOT NULL, digest INTEGER NOT NULL, source TEXT NOT NULL,
    whole_file INTEGER NOT NULL
"""
_DECISION = """
    row INTEGER PRIMARY KEY, document INTEGER NOT NULL, class INTEGER NOT NULL, verdict INTEGER NOT NULL,
    origin INTEGER NOT NULL, author TEXT, time REAL, probability REAL
"""

SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE project (uid TEXT NOT NULL, revision INTEGER NOT NULL);
    INSERT INTO project VALUES (lower(hex(randomblob(16))), 0);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        state TEXT NOT NULL CHECK (state IN ('staged', 'done', 'undone', 'discarded')),
        revision INTEGER, parts INTEGER NOT NULL, label TEXT NOT NULL,
        author TEXT NOT NULL, time REAL NOT NULL
    );
    CREATE INDEX steps_hidden ON steps (state) WHERE state != 'done';
    CREATE INDEX steps_order ON steps (state, revision);
    {_versioned("preferences", "preference_rows", _PREFERENCE)}
    {_versioned("classes", "class_rows", _CLASS)}
    CREATE INDEX class_rows_id ON class_rows (id);
    {_versioned("documents", "document_rows", _DOCUMENT)}
    CREATE INDEX document_rows_id ON document_rows (id);
    CREATE INDEX document_rows_key ON document_rows (key);
    {_versioned("decisions", "decision_rows", _DECISION)}
    CREATE INDEX decision_rows_pair ON decision_rows (document, class);
    CREATE INDEX decision_rows_other ON decision_rows (verdict) WHERE {NOT_CONFIRMING};
    CREATE TABLE contents (
        row INTEGER PRIMARY KEY, metadata TEXT NOT NULL, beginning TEXT NOT NULL, text TEXT NOT NULL,
        original_format TEXT, original BLOB
    );
    CREATE TABLE fields (name TEXT NOT NULL, born INTEGER NOT NULL, UNIQUE (name, born));
    {SEARCH_TABLE}
    -- Fewer and larger merges: an import indexes a third faster.
    INSERT INTO search (search, rank) VALUES ('hashsize', 16777216), ('automerge', 16), ('crisismerge', 64);
"""

"""The tables of an index, and the steps that bring an older one to them. See docs/formats.md."""

from __future__ import annotations

import sqlite3

from storyseg.indexing import repeats
from storyseg.indexing.lexicon import Lexicon

APPLICATION = int.from_bytes(b"stry", "big")
# Each migration leads to the next format version. A new index runs them all. An index of format 1
# or 2 has `texts` as an FTS5 table, with a zero-width space on each side of Han, kana and Thai.
_MIGRATIONS = (
    f"""
    CREATE TABLE programmes (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT, date TEXT, metadata TEXT,
        table_row TEXT, digest BLOB, text_digest BLOB
    );
    CREATE TABLE stories (
        number INTEGER PRIMARY KEY, programme INTEGER NOT NULL, first_block INTEGER, start REAL,
        end REAL, kind TEXT, day INTEGER, thread INTEGER
    );
    CREATE INDEX stories_by_programme ON stories (programme);
    CREATE INDEX stories_by_thread ON stories (thread, day) WHERE kind = 'story';
    CREATE INDEX stories_by_day ON stories (day);
    CREATE TABLE signatures (story INTEGER PRIMARY KEY, signature BLOB);
    CREATE TABLE texts (title, text);
    CREATE TABLE languages (name TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE counters (threads INTEGER);
    INSERT INTO counters VALUES (0);
    PRAGMA application_id = {APPLICATION}
    """,
    """
    ALTER TABLE programmes ADD identity TEXT;
    ALTER TABLE programmes ADD signer TEXT;
    CREATE INDEX programmes_without_identity ON programmes (number) WHERE identity IS NULL;
    CREATE TABLE anchors (
        hash INTEGER, day INTEGER, programme INTEGER, PRIMARY KEY (hash, day, programme)
    ) WITHOUT ROWID;
    CREATE INDEX anchors_by_programme ON anchors (programme)
    """,
    """
    CREATE TABLE plain_texts (story INTEGER PRIMARY KEY, title TEXT, text TEXT);
    INSERT INTO plain_texts
        SELECT rowid, replace(title, char(8203), ''), replace(text, char(8203), '') FROM texts;
    DROP TABLE texts;
    ALTER TABLE plain_texts RENAME TO texts;
    CREATE VIRTUAL TABLE folded USING fts5(title, text, tags, content = '', tokenize = 'ascii');
    CREATE TABLE words (word TEXT, parts TEXT, spelling TEXT, PRIMARY KEY (word, parts)) WITHOUT ROWID;
    ALTER TABLE stories ADD repeat_of INTEGER;
    UPDATE stories SET repeat_of = 0 WHERE kind != 'story';
    CREATE INDEX stories_by_first_airing ON stories (repeat_of) WHERE repeat_of IS NOT 0;
    CREATE TABLE story_anchors (hash INTEGER, story INTEGER, PRIMARY KEY (hash, story)) WITHOUT ROWID;
    ALTER TABLE programmes ADD story_count INTEGER;
    ALTER TABLE programmes ADD story_seconds REAL
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)
SUM_UP_PROGRAMMES = """UPDATE programmes SET
    story_count = (SELECT count(*) FROM stories WHERE programme = programmes.number AND +kind = 'story'),
    story_seconds = (SELECT total(end - start) FROM stories WHERE programme = programmes.number AND +kind = 'story')"""


def version_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def upgrade(db: sqlite3.Connection) -> None:
    """Migrate to the present format in one transaction, so that a kill changes nothing."""
    db.execute("BEGIN IMMEDIATE")
    if steps := _MIGRATIONS[version_of(db) :]:
        for statement in ";".join(steps).split(";"):  # `executescript` would commit first
            db.execute(statement)
        _fill_format_3(db)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    db.commit()


def _fill_format_3(db: sqlite3.Connection) -> None:
    """Compute what format 3 adds: the search tokens, each programme's totals, and the repeats."""
    lexicon = Lexicon(db)
    for story in db.execute(
        "SELECT story, kind, title, text FROM texts JOIN stories ON number = story"
    ):
        lexicon.add(*story)
    db.execute(SUM_UP_PROGRAMMES)
    repeats.mark_new_stories(db, lambda: None)

"""Programmes as the index holds them: adding one, finding those like it, and taking it out."""

from __future__ import annotations

import datetime
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

import msgspec

from storyseg.indexing import linking, repeats
from storyseg.indexing.lexicon import Lexicon
from storyseg.indexing.schema import SUM_UP_PROGRAMMES
from storyseg.native import core
from storyseg.results.metadata import Facts
from storyseg.segmentation import Segmentation, Story

# Linking goes by days, so undated stories get made-up ones before the year 1, in the order in which
# they are indexed.
_FIRST_UNDATED_DAY, _UNDATED_IN_A_DAY = -(2**30), 100
_NO_DAY = 0
# These bound the work for one programme, however many others open with the same words.
_MOST_FOR_AN_ANCHOR, _MOST_COMPARED = 32, 8

Threads = dict[tuple[int, str], int]  # the thread of each story, by its day and its text


class IndexedStory(NamedTuple):
    first_block: int
    start: float | None
    end: float | None
    kind: str
    title: str | None
    text: str  # or the title and keywords, if the result was saved without text


class Identity(msgspec.Struct, frozen=True):
    """What a result says of itself. It shows whether a later result is of the same recording."""

    id: str
    facts: Facts  # its own date and metadata, before any table of `index --metadata`
    has_text: bool
    words: int
    keywords: tuple[str, ...]  # the first of each story
    path: str | None = None  # the real path of its source, if that could be seen


@dataclass(frozen=True)
class IndexedProgramme:
    """One programme's result in the form in which the index stores and compares it."""

    identity: Identity
    source: str | None
    table_facts: Facts | None  # from the table of `index --metadata`
    stories: list[IndexedStory]
    # These two are set only in a programme that was read from the index.
    number: int = 0
    id: str = ""

    @classmethod
    def of(
        cls, result: Segmentation, path: str | None, table_facts: Facts | None
    ) -> IndexedProgramme:
        stories = result.stories
        identity = Identity(
            result.id,
            Facts(result.date, result.metadata),
            not stories or any(story.text for story in stories),
            sum(story.word_count for story in stories),
            tuple(story.keywords[0] for story in stories if story.keywords),
            path,
        )
        return cls(identity, result.source, table_facts, list(map(_indexed, stories)))

    @property
    def facts(self) -> Facts:
        """The date and metadata that searches see."""
        own, table_facts = self.identity.facts, self.table_facts or Facts(None, {})
        return Facts(table_facts.date or own.date, own.columns | table_facts.columns)

    @property
    def days(self) -> set[int]:
        """The days under which its anchors are stored: those of its own date and the table's."""
        return {day_of(self.facts.date), day_of(self.identity.facts.date)}

    @cached_property
    def wording(self) -> core.Wording:
        return core.Wording(" ".join(story.text for story in self.stories))

    @cached_property
    def digest(self) -> bytes:
        """A digest of its source and its stories, which is equal only for the very same result."""
        return sha256(msgspec.json.encode([self.source, self.stories])).digest()

    @property
    def span(self) -> tuple[float | None, float | None]:
        return (self.stories[0].start, self.stories[-1].end) if self.stories else (None, None)

    @property
    def extent(self) -> tuple[int, float | None]:
        """Its number of words and its end time, which do not depend on where it was cut."""
        return self.identity.words, self.span[1]

    @cached_property
    def anchors(self) -> set[int]:
        """The hashes by which it is looked up. Another result of the recording shares one."""
        facts = (self.digest, self.extent, (self.source, self.identity.id))
        hashes = (sha256(msgspec.json.encode(each)).digest() for each in facts)
        return {*self.wording.anchors(), *(int.from_bytes(each[:7], "big") for each in hashes)}


def _indexed(story: Story) -> IndexedStory:
    start, end = (None if time is None else float(time) for time in (story.start, story.end))
    text = story.text or " ".join([story.title or "", *story.keywords])
    kind = "other" if story.kind == "other" else "story"
    # An index of format 1 lost its zero-width spaces, and the same result must still compare equal.
    title, text = story.title and story.title.replace("\u200b", ""), text.replace("\u200b", "")
    return IndexedStory(story.first_block, start, end, kind, title, text)


def day_of(date: str | None) -> int:
    with suppress(ValueError):
        return datetime.date.fromisoformat((date or "")[:10]).toordinal()
    return _NO_DAY


class Programmes:
    """The programmes of an open index."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._lexicon = db, Lexicon(db)

    def number_of(self, id: str) -> int | None:
        found = self._db.execute("SELECT number FROM programmes WHERE id = ?", [id]).fetchone()
        return found and found[0]

    def next_number(self) -> int:
        return self._db.execute("SELECT coalesce(max(number), 0) + 1 FROM programmes").fetchone()[0]

    def candidates_for(self, programme: IndexedProgramme) -> Iterator[IndexedProgramme]:
        """A few stored programmes that may be the same recording, by their shared anchors."""
        days = programme.days
        on_those_days = ""
        if days != {_NO_DAY}:
            on_those_days = f"AND day IN ({', '.join(map(str, days | {_NO_DAY}))})"
        query = f"""SELECT programme FROM anchors WHERE hash = ? {on_those_days}
            ORDER BY day DESC, programme DESC LIMIT {_MOST_FOR_AN_ANCHOR}"""
        shared = Counter(
            number
            for anchor in sorted(programme.anchors)
            for (number,) in set(self._db.execute(query, [anchor]))
        )
        ranked = sorted(shared, key=lambda number: (shared[number], number), reverse=True)
        return map(self._read, ranked[:_MOST_COMPARED])

    def insert(self, programme: IndexedProgramme, number: int, id: str, threads: Threads) -> None:
        """Add a programme. `threads` is what `delete` returned for the one that it replaces."""
        facts, table_facts = programme.facts, programme.table_facts
        signed = linking.signed([story.text for story in programme.stories])
        # A story that keeps its thread is not linked again, but its signature must still be
        # weighted. Leaving the signer out makes linking do that when it next needs the story.
        signer = None if threads else linking.signer_digest()
        metadata, table_row = json.dumps(facts.columns), table_facts and json.dumps(table_facts)
        self._db.execute(
            """INSERT INTO programmes (number, id, source, date, metadata, table_row, signer)
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (number, id, programme.source, facts.date, metadata, table_row, signer),
        )
        self._identify(programme, number)
        self._insert_stories(programme, number, signed, threads)
        self._db.execute(f"{SUM_UP_PROGRAMMES} WHERE number = ?", [number])

    def delete(self, number: int) -> Threads:
        """Delete a programme's rows, and return its stories' threads for its replacement."""
        own = "SELECT number FROM stories WHERE programme = ?"
        query = """SELECT day, text, thread FROM stories JOIN texts ON texts.rowid = number
            WHERE programme = ? AND thread IS NOT NULL"""
        found = self._db.execute(query, [number])
        threads = {(max(day, _NO_DAY), text): thread for day, text, thread in found}
        query = """SELECT number, kind, title, text FROM stories JOIN texts ON story = number
            WHERE programme = ?"""
        for story, kind, title, text in self._db.execute(query, [number]).fetchall():
            self._lexicon.remove(story, kind, title, text)
            repeats.forget(self._db, story, text)
        for rows in (
            f"texts WHERE rowid IN ({own})",
            f"signatures WHERE story IN ({own})",
            "stories WHERE programme = ?",
            "anchors WHERE programme = ?",
            "programmes WHERE number = ?",
        ):
            self._db.execute(f"DELETE FROM {rows}", [number])
        return threads

    def remove(self, number: int) -> None:
        """Delete a programme for good, with the search tokens that no other programme has."""
        texts = [f"{story.title or ''}\n{story.text}" for story in self._read(number).stories]
        self.delete(number)
        self._lexicon.forget_unused(texts)

    def migrate_one_of_format_1(self) -> bool:
        """Give a programme of format 1 its identity and anchors. False if none is left."""
        query = "SELECT number FROM programmes WHERE identity IS NULL LIMIT 1"
        if found := self._db.execute(query).fetchone():
            self._identify(self._read(found[0]), found[0])
        return bool(found)

    def _identify(self, programme: IndexedProgramme, number: int) -> None:
        identity = msgspec.json.encode(programme.identity).decode()
        self._db.execute("UPDATE programmes SET identity = ? WHERE number = ?", (identity, number))
        rows = ((anchor, day, number) for anchor in programme.anchors for day in programme.days)
        self._db.executemany("INSERT INTO anchors VALUES (?, ?, ?)", rows)

    def _read(self, number: int) -> IndexedProgramme:
        id, source, date, metadata, table_row, identity = self._db.execute(
            "SELECT id, source, date, metadata, table_row, identity FROM programmes WHERE number = ?",
            [number],
        ).fetchone()
        query = """SELECT first_block, start, end, kind, title, text FROM stories
            JOIN texts ON texts.rowid = number WHERE programme = ? ORDER BY number"""
        stories = [IndexedStory(*row) for row in self._db.execute(query, [number])]
        table_facts = Facts(*json.loads(table_row)) if table_row else None
        if identity:
            known = msgspec.json.decode(identity, type=Identity)
        else:
            known = _identity_in_format_1(
                id, Facts(date, json.loads(metadata)), table_facts, stories
            )
        return IndexedProgramme(known, source, table_facts, stories, number, id)

    def _insert_stories(
        self, programme: IndexedProgramme, owner: int, signed: linking.Signed, threads: Threads
    ) -> None:
        self._db.execute("INSERT OR IGNORE INTO languages VALUES (?)", [signed.language])
        (first,) = self._db.execute("SELECT coalesce(max(number), 0) + 1 FROM stories").fetchone()
        day = day_of(programme.facts.date) or _FIRST_UNDATED_DAY + first // _UNDATED_IN_A_DAY
        for at, story in enumerate(programme.stories):
            number, is_story = first + at, story.kind == "story"
            thread = threads.get((max(day, _NO_DAY), story.text)) if is_story else None
            may_repeat = is_story and programme.identity.has_text
            self._db.execute(
                "INSERT INTO stories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (number, owner, *story[:4], day, thread, None if may_repeat else 0),
            )
            self._db.execute(
                "INSERT INTO texts VALUES (?, ?, ?)", (number, story.title, story.text)
            )
            self._lexicon.add(number, story.kind, story.title, story.text)
            if is_story:
                signature = signed.signatures[at]
                self._db.execute("INSERT INTO signatures VALUES (?, ?)", (number, signature))


def _identity_in_format_1(
    id: str, facts: Facts, table_facts: Facts | None, stories: list[IndexedStory]
) -> Identity:
    """Work out an identity from format 1, which kept facts only with the table's merged in."""
    if table_facts:
        own = {
            name: value for name, value in facts.columns.items() if name not in table_facts.columns
        }
        facts = Facts(None if table_facts.date else facts.date, own)
    return Identity(id, facts, True, sum(core.count_words(story.text) for story in stories), ())

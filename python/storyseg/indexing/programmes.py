"""Programmes as the index holds them: putting one in, finding its likes, and taking it out."""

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

# Stories without a date are linked in the order in which they come, on days before the year 1.
_FIRST_UNDATED_DAY, _UNDATED_IN_A_DAY = -(2**30), 100
_NO_DAY = 0
# These bound the work for one programme, however many others open with the same words.
_LATEST_WITH_AN_ANCHOR, _MOST_COMPARED = 32, 8

Threads = dict[tuple[int, str], int]  # the thread of each story, by its day and its text


class IndexedStory(NamedTuple):
    first_block: int
    start: float | None
    end: float | None
    kind: str
    title: str | None
    text: str  # for a result without text, the title and keywords


class Identity(msgspec.Struct, frozen=True):
    """What a result said of itself, by which a later one is known to be of the same recording."""

    id: str
    facts: Facts  # its own date and metadata, before any table of `index --metadata`
    has_text: bool
    words: int
    keywords: tuple[str, ...]  # the first of each story
    path: str | None = None  # the real path of its source, if that could be seen


@dataclass(frozen=True)
class Programme:
    identity: Identity
    source: str | None
    table_facts: Facts | None
    stories: list[IndexedStory]
    number: int = 0  # this and its id in the index are set only in one that was read from there
    id: str = ""

    @classmethod
    def of(cls, result: Segmentation, path: str | None, table_facts: Facts | None) -> Programme:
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
        own, said = self.identity.facts, self.table_facts or Facts(None, {})
        return Facts(said.date or own.date, own.columns | said.columns)

    @property
    def days(self) -> set[int]:
        """Its day by its own date, and by a table's."""
        return {day_of(self.facts.date), day_of(self.identity.facts.date)}

    @cached_property
    def wording(self) -> core.Wording:
        return core.Wording(" ".join(story.text for story in self.stories))

    @cached_property
    def digest(self) -> bytes:
        """Of its source and its stories."""
        return sha256(msgspec.json.encode([self.source, self.stories])).digest()

    @property
    def span(self) -> tuple[float | None, float | None]:
        return (self.stories[0].start, self.stories[-1].end) if self.stories else (None, None)

    @property
    def extent(self) -> tuple[int, float | None]:
        """Its words and its end, which are the same however it is cut."""
        return self.identity.words, self.span[1]

    @cached_property
    def anchors(self) -> set[int]:
        """Hashes, of which another result of the same recording has at least one."""
        facts = (self.digest, self.extent, (self.source, self.identity.id))
        hashes = (sha256(msgspec.json.encode(each)).digest() for each in facts)
        return {*self.wording.anchors(), *(int.from_bytes(each[:7], "big") for each in hashes)}


def _indexed(story: Story) -> IndexedStory:
    start, end = (None if time is None else float(time) for time in (story.start, story.end))
    text = story.text or " ".join([story.title or "", *story.keywords])
    kind = "other" if story.kind == "other" else "story"
    # Format 1 could not keep zero-width spaces, and a result must still equal what it stored.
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

    def alike(self, programme: Programme) -> Iterator[Programme]:
        """A few that may be of the same recording, those that share the most anchors first."""
        days = programme.days
        on_those_days = f"AND day IN ({', '.join(map(str, days | {_NO_DAY}))})"
        query = f"""SELECT programme FROM anchors WHERE hash = ? {on_those_days if any(days) else ""}
            ORDER BY day DESC, programme DESC LIMIT {_LATEST_WITH_AN_ANCHOR}"""
        shared = Counter(
            number
            for anchor in sorted(programme.anchors)
            for (number,) in set(self._db.execute(query, [anchor]))
        )
        ranked = sorted(shared, key=lambda number: (shared[number], number), reverse=True)
        return map(self._read, ranked[:_MOST_COMPARED])

    def insert(self, programme: Programme, number: int, id: str, threads: Threads) -> None:
        """`threads` is what `delete` returned for the programme that this one replaces."""
        facts, said = programme.facts, programme.table_facts
        signed = linking.signed([story.text for story in programme.stories])
        self._db.execute(
            """INSERT INTO programmes (number, id, source, date, metadata, table_row, signer)
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (
                *(number, id, programme.source, facts.date),
                *(json.dumps(facts.columns), said and json.dumps(said)),
                None if threads else linking.signer_digest(),  # linking then signs and weights it
            ),
        )
        self._identify(programme, number)
        self._insert_stories(programme, number, signed, threads)
        self._db.execute(f"{SUM_UP_PROGRAMMES} WHERE number = ?", [number])

    def delete(self, number: int) -> Threads:
        """Returns the threads that its stories had."""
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
        """As `delete`, but for good: its own words also go from the list of all words."""
        texts = [f"{story.title or ''}\n{story.text}" for story in self._read(number).stories]
        self.delete(number)
        self._lexicon.forget_unused(texts)

    def identify_one_of_format_1(self) -> bool:
        """Give one more programme the identity and anchors that format 1 lacked, if any is left."""
        query = "SELECT number FROM programmes WHERE identity IS NULL LIMIT 1"
        if found := self._db.execute(query).fetchone():
            self._identify(self._read(found[0]), found[0])
        return bool(found)

    def _identify(self, programme: Programme, number: int) -> None:
        identity = msgspec.json.encode(programme.identity).decode()
        self._db.execute("UPDATE programmes SET identity = ? WHERE number = ?", (identity, number))
        rows = ((anchor, day, number) for anchor in programme.anchors for day in programme.days)
        self._db.executemany("INSERT INTO anchors VALUES (?, ?, ?)", rows)

    def _read(self, number: int) -> Programme:
        id, source, date, metadata, table_row, identity = self._db.execute(
            "SELECT id, source, date, metadata, table_row, identity FROM programmes WHERE number = ?",
            [number],
        ).fetchone()
        query = """SELECT first_block, start, end, kind, title, text FROM stories
            JOIN texts ON texts.rowid = number WHERE programme = ? ORDER BY number"""
        stories = [IndexedStory(*row) for row in self._db.execute(query, [number])]
        said = Facts(*json.loads(table_row)) if table_row else None
        if identity:
            known = msgspec.json.decode(identity, type=Identity)
        else:
            known = _identity_in_format_1(id, Facts(date, json.loads(metadata)), said, stories)
        return Programme(known, source, said, stories, number, id)

    def _insert_stories(
        self, programme: Programme, owner: int, signed: linking.Signed, threads: Threads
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
    id: str, facts: Facts, said: Facts | None, stories: list[IndexedStory]
) -> Identity:
    """It kept only the date and metadata that a table had been applied to."""
    if said:
        own = {name: value for name, value in facts.columns.items() if name not in said.columns}
        facts = Facts(None if said.date else facts.date, own)
    return Identity(id, facts, True, sum(core.count_words(story.text) for story in stories), ())

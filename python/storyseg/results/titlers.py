"""Written titles: asking a titler for each story's, and keeping the quoted one if that fails."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from storyseg.errors import StorysegError, UsageError
from storyseg.results.chat import CALLS_AT_ONCE, ChatTitler
from storyseg.results.local_titler import LocalTitler, is_english
from storyseg.segmentation import NOT_ENGLISH, Segmentation, Story
from storyseg.strings import printable

Titler: TypeAlias = Callable[[str], "str | None"]

_ADVERT = "Advert"  # the built-in title of an advert begins with this

_LONGEST_TITLE = 200
# A chat template may supply the opening tag, so that the reply has only the closing one.
_THOUGHT_TAG = "(?:think|thinking|thought|reasoning)"
_END_OF_THOUGHTS = rf"(?is)\A.*(?:</{_THOUGHT_TAG}>|\[/THINK\]|<\|channel\|>final<\|message\|>)"
_UNFINISHED_THOUGHTS = rf"(?is)(?:<{_THOUGHT_TAG}>|\[THINK\]|<\|).*"


class _Answer(NamedTuple):
    title: str
    cause: str  # why there is no title, or "" if the titler may decline to give one


def as_titler(titler: Titler | str | None) -> Titler | None:
    if titler == LocalTitler.model:
        return LocalTitler()
    if not (titler is None or callable(titler)):
        raise UsageError('a titler is "local", or a function from a story\'s text to its title')
    return titler


def retitled(
    result: Segmentation, titler: Titler, which: Iterable[int] | None = None
) -> Segmentation:
    """Ask the titler for the stories numbered in `which`, or for all. A failure adds a warning."""
    return with_written_titles(result, titler, which)[0]


def with_written_titles(
    result: Segmentation,
    titler: Titler,
    which: Iterable[int] | None = None,
    deadline: float = math.inf,
) -> tuple[Segmentation, list[int]]:
    """As `retitled`, but also returns the numbers of the stories that got no title.

    No answer is waited for after the `deadline`, which is a time of `time.monotonic`.
    """
    stories = list(result.stories)
    if (
        isinstance(titler, LocalTitler)
        and (text := " ".join(each.text for each in stories)).strip()
        and not is_english(text)
    ):
        return replace(result, warnings=(*result.warnings, NOT_ENGLISH)), []
    chosen = [at for at in (range(len(stories)) if which is None else which) if stories[at].text]
    answers = dict(zip(chosen, _answers(titler, [stories[at].text for at in chosen], deadline)))
    for at, answer in answers.items():
        stories[at] = stories[at].titled(_with_advert_label(answer.title, stories[at]), "written")
    warnings = result.warnings
    if failed := [at for at in chosen if not answers[at].title and answers[at].cause]:
        count = f"{len(failed)} of {len(stories) if which is not None else len(chosen)}"
        warnings += (f"{count} stories keep the built-in title: {answers[failed[0]].cause}",)
    return replace(result, stories=stories, warnings=warnings), failed


def _with_advert_label(title: str, story: Story) -> str:
    is_advert = story.kind == "other" and (story.title or "").partition(":")[0] == _ADVERT
    return f"{_ADVERT}: {title}" if title and is_advert and not title.startswith(_ADVERT) else title


def _answers(titler: Titler, texts: list[str], deadline: float) -> list[_Answer]:
    if not isinstance(titler, ChatTitler):  # a user's function may not be thread-safe
        return [_answer(titler, deadline, text) for text in texts]
    pool = ThreadPoolExecutor(CALLS_AT_ONCE)
    try:
        return list(pool.map(partial(_answer, partial(titler, deadline=deadline), deadline), texts))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _answer(titler: Titler, deadline: float, text: str) -> _Answer:
    if time.monotonic() >= deadline:
        return _Answer("", "the time for this file ran out")
    try:
        reply = titler(text)
    except Exception as error:  # the story keeps its built-in title, whatever went wrong
        cause = str(error) if isinstance(error, StorysegError) else f"the titler raised {error!r}"
        return _Answer("", printable(cause)[:200])
    cause = "" if isinstance(titler, LocalTitler) else "the titler gave no text"
    return _Answer(_one_line(reply if isinstance(reply, str) else ""), cause)


def _one_line(reply: str) -> str:
    """The headline in a reply, without a chat model's thoughts, remarks and quotation marks."""
    reply = re.sub(_UNFINISHED_THOUGHTS, "", re.sub(_END_OF_THOUGHTS, "", reply))
    lines = [" ".join(printable(line).split()) for line in reply.splitlines()]
    lines = [line for line in lines if line and not line.startswith("```")]
    line = next((each for each in lines if not each.endswith(":")), lines[0] if lines else "")
    line = re.sub(r"(?i)^#+ |^\**(?:title|headline)\**:\** ", "", line)
    if wrapped := re.fullmatch(r'["“*]+([^"“”*]*)["”*]+\.?', line):
        line = wrapped[1]
    return line[:_LONGEST_TITLE].strip()

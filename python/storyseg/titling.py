"""Titles that are written by a function of the user's, or by a chat model."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from storyseg.errors import StorysegError, UsageError
from storyseg.segmentation import Segmentation
from storyseg.strings import printable

Titler: TypeAlias = Callable[[str], "str | None"]

_LONGEST_TITLE, _LONGEST_TEXT, _LONGEST_REPLY = 200, 6000, 2**20
_CALLS_AT_ONCE = 4
_FAILURES_BEFORE_A_REST, _SECONDS_OF_REST = 8, 60
_INSTRUCTION = (
    "Write a headline of 3 to 10 words for the part of a transcript above, in its language. "
    "Reply with the headline alone."
)


def retitled(
    result: Segmentation, titler: Titler, which: Iterable[int] | None = None
) -> Segmentation:
    """With new titles for those stories, by default all. A failure leaves the title and a warning."""
    if not callable(titler):
        raise UsageError("a titler is a function from a story's text to its title")
    stories = list(result.stories)
    chosen = [at for at in (range(len(stories)) if which is None else which) if stories[at].text]
    texts, ask = [stories[at].text for at in chosen], partial(_title_or_cause, titler)
    if isinstance(titler, ChatTitler):  # any other may not be safe on threads
        pool = ThreadPoolExecutor(_CALLS_AT_ONCE)
        try:
            answers = list(pool.map(ask, texts))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    else:
        answers = list(map(ask, texts))
    for at, (title, _) in zip(chosen, answers):
        stories[at] = replace(stories[at], title=title or stories[at].title)
    causes = [cause for title, cause in answers if not title]
    warnings = [
        f"{len(causes)} of {len(chosen)} stories keep the built-in title: {cause}"
        for cause in causes[:1]
    ]
    return replace(result, stories=stories, warnings=(*result.warnings, *warnings))


def _title_or_cause(titler: Titler, text: str) -> tuple[str, str]:
    try:
        reply = titler(text)
    except Exception as error:  # whatever it is, the story still has a title
        cause = str(error) if isinstance(error, StorysegError) else f"the titler raised {error!r}"
        return "", printable(cause)[:200]
    return _one_line(reply if isinstance(reply, str) else ""), "the titler gave no text"


def _one_line(reply: str) -> str:
    """Less what chat models put around a headline."""
    reply = re.sub(r"(?s)<think>.*?(?:</think>|\Z)", "", reply)
    lines = [" ".join(printable(line).split()) for line in reply.splitlines()]
    lines = [line for line in lines if line and not line.startswith("```")]
    line = next((each for each in lines if not each.endswith(":")), lines[0] if lines else "")
    line = re.sub(r"(?i)^#+ |^\**(?:title|headline)\**:\** ", "", line)
    if wrapped := re.fullmatch(r'["“*]+([^"“”*]*)["”*]+\.?', line):
        line = wrapped[1]
    return line[:_LONGEST_TITLE].strip()


@dataclass(unsafe_hash=True)
class ChatTitler:
    """Asks an OpenAI-compatible endpoint, such as http://localhost:8080/v1, for each title.

    The key, if one is needed, is read from STORYSEG_TITLER_KEY. OPENAI_API_KEY goes to OpenAI alone.
    """

    url: str
    model: str
    timeout: float = 60  # seconds for each try

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise UsageError("the titler must be a URL such as http://localhost:8080/v1")
        if "@" in parts.netloc:
            raise UsageError("put the titler's key in STORYSEG_TITLER_KEY, and not in its URL")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._endpoint = parts._replace(path=f"{path}/chat/completions")
        self._failures, self._rests_until = 0, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return ChatTitler, (self.url, self.model, self.timeout)

    def __call__(self, text: str) -> str | None:
        """An endpoint that keeps failing is left alone for a minute, or an archive would take days."""
        if time.monotonic() < self._rests_until:
            raise StorysegError("the endpoint keeps failing")
        try:
            reply = self._ask(text)
        except StorysegError:
            self._failures += 1
            if self._failures >= _FAILURES_BEFORE_A_REST:
                self._rests_until = time.monotonic() + _SECONDS_OF_REST
            raise
        self._failures = 0
        return reply

    @cached_property
    def _client(self) -> Any:
        import urllib3

        retries = urllib3.Retry(
            3,
            read=1,
            redirect=False,  # the text and the key go to the named endpoint only
            allowed_methods=["POST"],
            status_forcelist=[408, 429, 500, 502, 503, 504],
            backoff_factor=0.5,
            raise_on_status=False,
            retry_after_max=60,
        )
        return urllib3.PoolManager(maxsize=_CALLS_AT_ONCE, retries=retries, timeout=self.timeout)

    def _key(self) -> str:
        is_openai = self._endpoint.hostname == "api.openai.com"
        names = ["STORYSEG_TITLER_KEY", *["OPENAI_API_KEY"] * is_openai]
        return next(filter(None, map(os.environ.get, names)), "").strip()

    def _ask(self, text: str) -> str | None:
        """No message quotes the server or the client, since either may repeat the key."""
        import msgspec
        import urllib3

        key, prompt = self._key(), f"{text[:_LONGEST_TEXT]}\n\n{_INSTRUCTION}"
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        try:
            with self._client.request(
                "POST",
                self._endpoint.geturl(),
                json=request | {"temperature": 0, "max_tokens": 60},
                headers={"Authorization": f"Bearer {key}"} if key else {},
                redirect=False,
                preload_content=False,
            ) as response:
                status, body = response.status, response.read(_LONGEST_REPLY)
        except (urllib3.exceptions.HTTPError, ValueError) as error:
            cause = type(getattr(error, "reason", error)).__name__
            raise StorysegError(f"the endpoint did not answer ({cause})") from None
        if status != 200:
            hint = "; is STORYSEG_TITLER_KEY right?" * (status in (401, 403))
            raise StorysegError(f"the endpoint answered with status {status}{hint}")
        try:
            reply = msgspec.json.decode(body)["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError):
            raise StorysegError("the endpoint's answer is not a chat completion") from None
        return None if len(key) > 7 and key in str(reply) else reply

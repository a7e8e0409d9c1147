"""A titler that asks an OpenAI-compatible chat endpoint."""

from __future__ import annotations

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from storyseg.errors import StorysegError, UsageError

CALLS_AT_ONCE = 4

_LONGEST_TEXT, _LONGEST_REPLY = 6000, 2**20  # characters; bytes
_FAILURES_BEFORE_A_REST, _SECONDS_OF_REST = 8, 60
_TRIES, _FIRST_PAUSE = 4, 0.5  # the pause doubles after each try
_BUSY_STATUSES, _REFUSED_STATUSES = (408, 429, 500, 502, 503, 504), (400, 422)
# The limit leaves a reasoning model room to think. OpenAI's reasoning models refuse both settings,
# so a refused request is sent again without them.
_SAMPLING = {"temperature": 0, "max_tokens": 2048}
_INSTRUCTION = (
    "Write a headline of 3 to 10 words for the part of a transcript above, in its language. "
    "Reply with the headline alone."
)


class _Part(msgspec.Struct):
    type: str
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _Busy(StorysegError):
    """A failure that may be temporary. The next try should wait at least `pause` seconds."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


@dataclass(unsafe_hash=True)
class ChatTitler:
    """A titler that asks an OpenAI-compatible chat endpoint to write each story's title.

    Pass it as the `titler` of `storyseg.segment`, `storyseg.batch` or `storyseg.export`. The first
    6,000 characters of each story are sent, four stories at a time. If a title fails, the story
    keeps its built-in title and the result gets a warning. After eight failures in a row, the
    endpoint is not asked for a minute.

    A key is read from the environment variable `STORYSEG_TITLER_KEY`, or for api.openai.com alone
    from `OPENAI_API_KEY`. It is never stored or printed. `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`
    are honoured.

    Attributes:
        url: The endpoint, such as `"http://localhost:8080/v1"`.
        model: The endpoint's name for the model that is to write the titles.
        timeout: The seconds that one title may take, including its retries.
    """

    url: str
    model: str
    timeout: float = 60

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
        self._sampling = _SAMPLING
        self._failures, self._rests_until = 0, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return ChatTitler, (self.url, self.model, self.timeout)

    def __call__(self, text: str, deadline: float = math.inf) -> str | None:
        """Ask the endpoint for one story's title.

        Args:
            text: The story's text.
            deadline: A time of `time.monotonic()` at which to give up, if that is before `timeout`.

        Returns:
            The model's reply as it came, or `None` if the reply contains the key.

        Raises:
            StorysegError: If the endpoint gives no usable answer in time.
        """
        # Waiting for a dead endpoint on every story would make an archive take days.
        if time.monotonic() < self._rests_until:
            raise StorysegError("the endpoint keeps failing")
        deadline = min(deadline, time.monotonic() + self.timeout)
        try:
            reply = _call_with_deadline(lambda: self._ask_with_retries(text, deadline), deadline)
        except StorysegError:
            self._failures += 1
            if self._failures >= _FAILURES_BEFORE_A_REST:
                self._rests_until = time.monotonic() + _SECONDS_OF_REST
            raise
        self._failures = 0
        return reply

    def _ask_with_retries(self, text: str, deadline: float) -> str | None:
        for tries in range(1, _TRIES):
            try:
                return self._ask(text, deadline)
            except _Busy as busy:
                pause = max(busy.pause, _FIRST_PAUSE * 2 ** (tries - 1))
                if time.monotonic() + pause >= deadline:
                    raise
                time.sleep(pause)
        return self._ask(text, deadline)

    def _ask(self, text: str, deadline: float) -> str | None:
        """Ask once. No error quotes the server or the HTTP client, which might repeat the key."""
        prompt, sampling = f"{text[:_LONGEST_TEXT]}\n\n{_INSTRUCTION}", self._sampling
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        status, body = self._post(request | sampling, deadline)
        if status in _REFUSED_STATUSES and sampling:
            status, body = self._post(request, deadline)
            if status == 200:
                self._sampling = {}
        if status != 200:
            hint = "; is STORYSEG_TITLER_KEY right?" if status in (401, 403) else ""
            raise StorysegError(f"the endpoint answered with status {status}{hint}")
        reply, key = _reply_in(body), self._key()
        return None if len(key) > 7 and key in reply else reply

    def _post(self, request: dict[str, Any], deadline: float) -> tuple[int, bytes]:
        import urllib3

        key, body = self._key(), b""
        try:
            with self._client.request(
                "POST",
                self._endpoint.geturl(),
                json=request,
                headers={"Authorization": f"Bearer {key}"} if key else {},
                redirect=False,  # the text and the key go to the named endpoint only
                preload_content=False,
                timeout=max(deadline - time.monotonic(), 0.001),
            ) as response:
                while len(body) < _LONGEST_REPLY and (part := response.read1(_LONGEST_REPLY)):
                    body += part
                    if time.monotonic() > deadline:
                        raise urllib3.exceptions.TimeoutError
        except (urllib3.exceptions.HTTPError, ValueError) as error:
            raise _Busy(f"the endpoint did not answer ({type(error).__name__})") from None
        if response.status in _BUSY_STATUSES:
            asked = response.headers.get("Retry-After", "")
            pause = int(asked) if asked.isdecimal() else 0
            raise _Busy(f"the endpoint answered with status {response.status}", pause)
        return response.status, body

    @cached_property
    def _client(self) -> Any:
        import urllib3

        options: Any = {"maxsize": CALLS_AT_ONCE, "retries": False}
        if not (proxy := self._proxy()):
            return urllib3.PoolManager(**options)
        if login := urllib3.util.parse_url(proxy).auth:
            options["proxy_headers"] = urllib3.make_headers(proxy_basic_auth=unquote(login))
        return urllib3.ProxyManager(proxy, **options)

    def _proxy(self) -> str | None:
        """The proxy that the environment names. A local endpoint never gets a remote proxy."""
        from urllib.request import getproxies, proxy_bypass

        proxies = getproxies()
        proxy = proxies.get(self._endpoint.scheme) or proxies.get("all")
        if not proxy or proxy_bypass(self._endpoint.netloc):
            return None
        proxy = proxy if "://" in proxy else f"http://{proxy}"
        return None if _is_local(self.url) and not _is_local(proxy) else proxy

    def _key(self) -> str:
        key = os.environ.get("STORYSEG_TITLER_KEY", "")
        if not key and self._endpoint.hostname == "api.openai.com":
            key = os.environ.get("OPENAI_API_KEY", "")
        return key.strip()


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _reply_in(body: bytes) -> str:
    try:
        choice = msgspec.json.decode(body, type=_Completion).choices[0]
    except (ValueError, IndexError, RecursionError):
        raise StorysegError("the endpoint's answer is not a chat completion") from None
    if choice.finish_reason in ("length", "content_filter"):
        raise StorysegError("the endpoint's reply was cut off")
    content = choice.message.content or ""
    if isinstance(content, str):
        return content
    return "".join(part.text for part in content if part.type == "text")


def _call_with_deadline(call: Callable[[], str | None], deadline: float) -> str | None:
    """Run `call` on another CPU thread, and stop waiting for it at the deadline.

    A socket's timeout will not do, since it starts again with each byte that arrives.
    """
    outcome: futures.Future[str | None] = futures.Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return outcome.result(deadline - time.monotonic())
    except futures.TimeoutError:
        raise StorysegError("the endpoint did not answer (TimeoutError)") from None

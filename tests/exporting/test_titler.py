"""Written titles, from a function and from a mock endpoint on the loopback address."""

import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import storyseg
from archives import records
from planted import BULLETIN
from storyseg.results import chat

KEY = "dummy-key-for-a-test"
BUILT_IN = [story.title for story in storyseg.segment(BULLETIN).stories]


@pytest.fixture
def endpoint(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.calls.append((self.path, self.headers["Authorization"], request))
            status, text, *finish = server.answer(request)
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            while server.trickles:
                self.wfile.write(b" ")
                time.sleep(0.01)
            choice = {
                "message": {"content": text},
                "finish_reason": finish[0] if finish else "stop",
            }
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("STORYSEG_TITLER_KEY", KEY)
    monkeypatch.setattr(chat, "_FIRST_PAUSE", 0)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that has timed out is gone
        server.calls, server.answer = [], lambda request: (200, "Written")
        server.trickles = False
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.options = ["--titler", server.url, "--titler-model", "tiny"]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.trickles = False
        server.shutdown()


def titles(stdout):
    return [story["title"] for story in json.loads(stdout)["stories"]]


def test_each_story_is_sent_and_several_at_once(cli, endpoint):
    two_at_once, waited = threading.Barrier(2, timeout=30), iter(range(2))

    def answer(request):
        if next(waited, None) is not None:
            two_at_once.wait()
        return 200, request["messages"][0]["content"].partition("\n")[0].split()[-1]

    endpoint.answer = answer
    stories = json.loads(cli("segment", BULLETIN, "-f", "jsonl", *endpoint.options)[1])["stories"]
    assert [story["title"] for story in stories] == [story["text"].split()[-1] for story in stories]
    assert {(path, key, request["model"]) for path, key, request in endpoint.calls} == {
        ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    }


def test_throttling_is_retried(cli, endpoint):
    statuses = iter([429, 503])
    endpoint.answer = lambda request: (next(statuses, 200), "Written")
    assert set(titles(cli("segment", BULLETIN, "-f", "jsonl", *endpoint.options)[1])) == {"Written"}


@pytest.mark.parametrize(
    "answer",
    [
        (401, KEY),
        (500, KEY),
        (307, ""),
        (200, " \n"),
        (200, None),
        (200, KEY),
        (200, "Cut o", "length"),
        (200, "<think>Let me"),
    ],
)
def test_a_failure_leaves_the_built_in_title_and_a_warning(cli, endpoint, answer):
    endpoint.answer = lambda request: answer
    status, stdout, stderr = cli("segment", BULLETIN, "-f", "jsonl", *endpoint.options)
    assert (status, titles(stdout)) == (0, BUILT_IN) and "keep the built-in title" in stderr
    assert KEY not in stdout + stderr and {path for path, *_ in endpoint.calls} == {
        "/v1/chat/completions"
    }


def test_a_slow_endpoint_times_out(endpoint):
    released = threading.Event()
    endpoint.answer = lambda request: (released.wait(30), (200, "Late"))[1]
    result = storyseg.segment(
        BULLETIN, titler=storyseg.ChatTitler(endpoint.url, "tiny", timeout=0.05)
    )
    released.set()
    assert [story.title for story in result.stories] == BUILT_IN and "Timeout" in result.warnings[0]


def test_a_reply_that_trickles_has_the_same_deadline(endpoint):
    endpoint.trickles = True
    titler = storyseg.ChatTitler(endpoint.url, "tiny", timeout=0.1)
    assert "Timeout" in storyseg.segment(BULLETIN, titler=titler).warnings[0]


def test_a_busy_endpoint_costs_a_batch_only_titles_and_they_are_asked_for_again(
    cli, endpoint, tmp_path
):
    command, endpoint.trickles = ["batch", BULLETIN, "-o", tmp_path, *endpoint.options], True
    status, _, stderr = cli(*command, "--timeout", 4)
    assert status == 0 and "run again" in stderr
    assert [story["title"] for story in records(tmp_path)[0]["stories"]] == BUILT_IN
    endpoint.trickles = False
    cli(*command)
    (record,) = records(tmp_path)
    assert ({story["title"] for story in record["stories"]}, record["warnings"]) == (
        {"Written"},
        [],
    )


def test_a_model_that_refuses_the_sampling_options_is_asked_without(cli, endpoint):
    endpoint.answer = lambda request: (400 if len(request) > 2 else 200, "Written")
    assert set(titles(cli("segment", BULLETIN, "-f", "jsonl", *endpoint.options)[1])) == {"Written"}
    assert len(endpoint.calls) <= len(BUILT_IN) + chat.CALLS_AT_ONCE


def test_a_proxy_is_used_but_no_distant_one_for_this_machine(endpoint, monkeypatch):
    monkeypatch.setenv("http_proxy", endpoint.url.removesuffix("/v1"))
    assert storyseg.ChatTitler("http://127.0.0.1:1/v1", "tiny")("Text.") == "Written"
    assert endpoint.calls[0][0] == "http://127.0.0.1:1/v1/chat/completions"
    monkeypatch.setenv("http_proxy", "http://proxy.example:3128")
    assert storyseg.ChatTitler(endpoint.url, "tiny")._proxy() is None


def test_openais_key_goes_to_no_other_host(cli, endpoint, monkeypatch):
    monkeypatch.delenv("STORYSEG_TITLER_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    cli("segment", BULLETIN, *endpoint.options)
    assert {key for _, key, _ in endpoint.calls} == {None}


def test_batch_and_export(cli, endpoint, tmp_path):
    assert cli("batch", BULLETIN, "-o", tmp_path, *endpoint.options)[0] == 0
    assert {story["title"] for story in records(tmp_path)[0]["stories"]} == {"Written"}
    assert not any(
        KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()
    )
    endpoint.answer = lambda request: (200, "Again")
    for options, title in (([], "Written"), (["--retitle"], "Again")):
        assert set(
            titles(cli("export", tmp_path, "-f", "jsonl", *options, *endpoint.options)[1])
        ) == {title}


@pytest.mark.parametrize(
    "reply",
    [
        "A b",
        '"A b"',
        "\nA\x1b b\nAnd why.",
        "Here is one:\n\n**A b**",
        "<think>\nhm</think>Title: A b",
        "Let me think.\n</think>\n\nA b",
        "[THINK]Hm.[/THINK]A b",
        "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>A b<|return|>",
    ],
)
def test_a_reply_is_one_line(reply):
    assert storyseg.segment(BULLETIN, titler=lambda text: reply).stories[0].title == "A b"


def test_a_function_that_raises_costs_only_its_title():
    result = storyseg.segment(BULLETIN, titler=lambda text: str(1 / ("penguin" not in text)))
    assert [story.title for story in result.stories] == ["1.0"] * 6 + BUILT_IN[-1:]
    assert "ZeroDivisionError" in result.warnings[0]

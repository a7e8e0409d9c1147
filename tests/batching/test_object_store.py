"""Against moto on the loopback address, with dummy keys."""

import json
import os
import subprocess
import threading
from unittest.mock import Mock
from urllib.parse import parse_qs

import boto3
import pytest
from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server

import planted
import storyseg
from archives import STORYSEG, make_archive, records, wait_until
from storyseg import StorysegError, UsageError
from storyseg.batching.state import lock
from storyseg.storage import remote
from storyseg.storage.stores import store_at

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def server():
    moto = DomainDispatcherApplication(create_backend_app)

    def application(request, respond):
        if server.throttled:
            server.throttled -= 1
            respond("503 Slow Down", [])
            return []
        with one_at_a_time:  # moto's conditional writes are not atomic by themselves
            return (limited if server.prefixes else moto)(request, respond)

    def limited(request, respond):
        """As AWS under such a policy: 403 outside the prefixes, and for a missing object too."""
        key = request["PATH_INFO"][1:].partition("/")[2]
        listed = parse_qs(request["QUERY_STRING"]).get("prefix", [key])[0]
        if request["REQUEST_METHOD"] != "POST" and not listed.startswith(server.prefixes):
            respond("403 Forbidden", [])
            return []
        return moto(request, lambda status, *rest: respond(status.replace("404", "403"), *rest))

    server, one_at_a_time = (
        make_server("127.0.0.1", 0, application, threaded=True),
        threading.Lock(),
    )
    server.throttled, server.prefixes = 0, ()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture
def bucket(server, monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    endpoint, name = f"http://127.0.0.1:{server.port}", os.urandom(6).hex()
    values = {
        "ENDPOINT_URL": endpoint,
        "ACCESS_KEY_ID": "dummy",
        "SECRET_ACCESS_KEY": "dummy",
        "REGION": "us-east-1",
    }
    for key, value in values.items():
        monkeypatch.setenv(f"AWS_{key}", value)
    monkeypatch.setattr(lock, "_RENEWAL", 0.3)
    monkeypatch.setattr(lock, "_LAPSE", 2)
    boto3.client("s3", "us-east-1", endpoint_url=endpoint).create_bucket(Bucket=name)
    return f"s3://{name}"


def upload(folder, url):
    for path in folder.rglob("*.*"):
        remote.write(f"{url}/{path.relative_to(folder).as_posix()}", path.read_bytes())


def stored_records(url):
    lines = (
        line
        for each in remote.listing(f"{url}/stories")
        for line in remote.read(each.url)[0].splitlines()
    )
    return without_sources(sorted(map(json.loads, lines), key=lambda record: record["id"]))


def without_sources(found):
    return [record | {"source": None} for record in found]


def test_it_gives_the_records_of_a_folder_and_follows_changes(bucket, server, tmp_path, write, cli):
    archive = make_archive(tmp_path / "in", 5)
    write("in/café #1 50%.txt", "A name with odd characters.")
    write("in/corpus.jsonl", planted.corpus_lines(planted.corpus(20)))
    upload(archive, f"{bucket}/in")
    remote.write(f"{bucket}/input-beside.txt", b"Not under the prefix.")
    server.throttled = 3
    storyseg.batch(f"{bucket}/in", out := f"{bucket}/out", format="csv")
    storyseg.batch(archive, tmp_path / "out")
    assert stored_records(out) == without_sources(records(tmp_path / "out"))
    assert len(list(remote.listing(f"{out}/csv"))) == 26

    remote.write(f"{bucket}/in/0/0000.srt", b"Changed.")
    remote.remove(f"{bucket}/in/1/0000.srt")
    summary = storyseg.batch(f"{bucket}/in/", out, prune=True)
    assert (summary.files, summary.skipped, summary.pruned, len(stored_records(out))) == (
        1,
        5,
        1,
        25,
    )
    assert storyseg.index(out, tmp_path / "a.db").added == 25
    assert storyseg.segment(f"{bucket}/in/0/0000.srt").stories[0].text == "Changed."
    assert cli("segment", f"{bucket}/in", "-f", "jsonl")[1].count("\n") == 25
    assert (
        cli("segment", f"{bucket}/nothing")[0]
        == cli("batch", f"{bucket}-none/a", "-o", tmp_path / "x")[0]
        == 1
    )


def test_a_run_that_is_killed_is_resumed_once_its_lock_lapses(bucket, tmp_path):
    archive, out = make_archive(tmp_path / "in", 1100), f"{bucket}/out"  # more than a page
    upload(archive, f"{bucket}/in")
    with subprocess.Popen(
        [*STORYSEG, "batch", f"{bucket}/in", "-o", out, "--workers", "1"]
    ) as process:
        wait_until(lambda: list(remote.listing(f"{out}/stories")))
        process.kill()
    assert 0 < storyseg.batch(f"{bucket}/in", out).files < 1100
    storyseg.batch(archive, tmp_path / "out")
    assert stored_records(out) == without_sources(records(tmp_path / "out"))


def test_a_second_run_is_refused_and_one_that_lost_its_lock_commits_nothing(bucket):
    with lock.held_ledger(store_at(out := f"{bucket}/out"), print) as first:
        with pytest.raises(UsageError, match="another run"):
            storyseg.batch(planted.BULLETIN, out)
        remote.remove(f"{out}/.state/lock")
        assert storyseg.batch(planted.BULLETIN, out).files == 1
        first.set_value("late", 1)
        with pytest.raises(StorysegError, match="taken over"):
            first.commit()


def test_an_odd_key_costs_only_itself_and_a_folder_marker_nothing(bucket, server, tmp_path):
    client = boto3.client("s3", "us-east-1", endpoint_url=f"http://127.0.0.1:{server.port}")
    for key in ("in/a.txt", "in/b\tc.txt", "in/x//b.txt", "in/17.05.2024/", "in/z.txt"):
        client.put_object(Bucket=bucket[5:], Key=key, Body=b"" if key[-1] == "/" else b"Text.")
    assert storyseg.batch(f"{bucket}/in", tmp_path).failed == 2
    assert [record["id"] for record in records(tmp_path)] == ["a.txt", "z.txt"]


def test_a_policy_that_is_limited_to_prefixes(bucket, server, monkeypatch):
    remote.write(f"{bucket}/in/a.txt", b"Text.")
    monkeypatch.setattr(server, "prefixes", ("in/", "out/"))
    assert storyseg.batch(f"{bucket}/in", f"{bucket}/out").transcripts == 1
    assert storyseg.batch(f"{bucket}/in", f"{bucket}/out").skipped == 1
    with pytest.raises(storyseg.InputError, match="secret"):
        storyseg.read(f"{bucket}/secret.txt")


def test_a_conditional_write_names_the_version_too(monkeypatch):
    """GCS goes by the version, and has no stand-in to test against."""
    bucket = Mock(**{"put.return_value": {"e_tag": "b", "version": "2"}})
    monkeypatch.setattr(remote, "_bucket", lambda root: bucket)
    assert remote.write_over("gs://b/lock", b"", remote.Version("a", "1")) == ("b", "2")
    bucket.put.assert_called_once_with("lock", b"", mode={"e_tag": "a", "version": "1"})

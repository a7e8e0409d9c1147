"""A damaged feed gives the words and times that the whole, undamaged file gives."""

import os
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import planted
import storyseg
from storyseg import Cue, InputError
from storyseg.live import tail
from storyseg.live.feed import Feed
from storyseg.live.replay import ReplayFilter
from storyseg.reading.options import ReadOptions
from storyseg.storage.decoding import StreamDecoder

CUES = storyseg.read(planted.BULLETIN).cues


def as_rolling(cues):
    pairs = zip([Cue(""), *cues], cues)
    return planted.as_srt(
        cue._replace(text=f"{old.text}\n{cue.text}".strip()) for old, cue in pairs
    )


def as_webvtt(cues):
    times = (f"{planted.stamp(c.start, '.')} --> {planted.stamp(c.end, '.')}" for c in cues)
    bodies = (f"{timing}\n{cue.text}\n\n" for timing, cue in zip(times, cues))
    return "WEBVTT\n\n" + "".join(bodies).replace("\n\n", "\n\nNOTE not speech\n\n", 1)


def as_stamped(cues):
    return "".join(
        f"[{planted.stamp(c.start, '.')} --> {planted.stamp(c.end, '.')}]  {c.text}\n" for c in cues
    )


WRITERS = {
    "srt": planted.as_srt,
    "srt without empty lines": lambda cues: planted.as_srt(cues).replace("\n\n", "\n"),
    "vtt": as_webvtt,
    "json": planted.as_json,
    "json in ms": lambda cues: planted.as_json(cues, per_second=1000),
    "whisper.cpp": as_stamped,
}
writers = st.sampled_from(list(WRITERS.values()))
programmes = st.integers(0, 5).map(lambda seed: list(planted.programme(seed, 3).cues))


def fed(text, warn=pytest.fail, edges=()):
    """The cues of a feed that arrives in reads which end at those shares of its bytes."""
    data, decoder, feed = text.encode(), StreamDecoder(), Feed(ReadOptions(), warn)
    cuts = [0, *sorted(int(edge * len(data)) for edge in edges), len(data)]
    lines = [line for a, b in pairwise(cuts) for line in decoder.lines(data[a:b])]
    return [cue for line in [*lines, decoder.unfinished] for cue in feed.add(line)] + [
        *feed.close()
    ]


def assert_is_the_file(cues, undamaged):
    """Every word comes once, and each story starts and ends where cues of the file do."""
    stream = storyseg.load().stream(30)
    stories = [story for cue in cues for story in stream.push(cue)] + stream.close()
    text = " ".join(story.text for story in stories)
    assert text == " ".join(cue.text for cue in undamaged)
    assert len(stories) <= 8 and stories[-1].end == undamaged[-1].end
    starts, ends = ({round(cue[side], 3) for cue in undamaged} for side in (1, 2))
    assert all(story.start in starts and story.end in ends for story in stories)


@pytest.mark.parametrize("write", [*WRITERS.values(), as_rolling], ids=[*WRITERS, "rolling"])
def test_a_feed_gives_the_cues_of_a_file(write):
    found = [(" ".join(text.split()), start, end) for text, start, end, *_ in fed(write(CUES))]
    assert found == [cue[:3] for cue in CUES]


@settings(max_examples=150)
@given(programmes, writers, st.integers(1, 130), st.lists(st.floats(0, 1)))
def test_joining_in_mid_line_loses_at_most_that_line(cues, write, skipped, edges):
    text = write(cues)[skipped:]
    begun = sum(cue.text not in text.partition("\n")[2] for cue in cues[:3])
    found = fed(text, lambda _: None, edges)
    stream = storyseg.load().stream(30)
    stories = [story for cue in found for story in stream.push(cue)] + stream.close()
    heard = " ".join(story.text for story in stories)
    assert heard in [" ".join(c.text for c in cues[lost:]) for lost in range(begun + 1)]
    assert stories[0].start in [cue.start for cue in cues[:4]] and stories[-1].end == cues[-1].end


@given(
    programmes,
    writers,
    st.sampled_from(
        ['{"type": "started"}\n', "Connecting...\n", '{"type": "info", "text": "Hi"}\n']
    ),
)
@settings(max_examples=30)
def test_a_status_line_costs_nothing(cues, write, status):
    assert_is_the_file(fed(status + write(cues), lambda _: None), cues)


@settings(max_examples=150)
@given(
    programmes,
    writers,
    st.data(),
    st.sampled_from([(0, 3600), (3600, 3600), (3600, 0), (-3600, -3600)]),
)
def test_one_wrong_hour_is_put_right(cues, write, data, error):
    cues = [
        cue._replace(start=round(cue.start + 7200, 3), end=round(cue.end + 7200, 3)) for cue in cues
    ]
    at = data.draw(st.sampled_from([0, 1, 2, 9, -2, -1]))
    damaged = list(cues)
    damaged[at] = cues[at]._replace(start=cues[at].start + error[0], end=cues[at].end + error[1])
    assert_is_the_file(fed(write(damaged)), cues)


@settings(max_examples=40)
@given(programmes, st.data(), st.floats(5, 3000))
def test_any_wrong_end_moves_no_other_time(cues, data, error):
    at = data.draw(st.integers(0, len(cues) - 2))
    damaged = [*cues[:at], cues[at]._replace(end=cues[at].end + error), *cues[at + 1 :]]
    stream = storyseg.load().stream(30)
    stories = [story for cue in damaged for story in stream.push(cue)] + stream.close()
    assert {story.start for story in stories} <= {cue.start for cue in cues} and len(stories) <= 8
    assert all(a.end <= b.start for a, b in pairwise(stories))


@pytest.mark.parametrize("per_second", [1, 1000])
@pytest.mark.parametrize("seconds", [0.002, 300])
def test_one_odd_first_cue_does_not_settle_the_unit(per_second, seconds):
    cues = [Cue("[Music]", 0, seconds)]
    cues += [cue._replace(start=cue.start + 300, end=cue.end + 300) for cue in CUES]
    assert fed(planted.as_json(cues, per_second))[-1][2] == pytest.approx(cues[-1].end)


def test_a_long_banner_does_not_make_prose_of_captions():
    cues = fed("loading the model, please wait\n" * 30 + planted.as_json(CUES))
    assert [cue[:3] for cue in cues[30:]] == [cue[:3] for cue in CUES]


@pytest.mark.parametrize(
    "text", ['{"type": "started"}\n', '{\n"segments": []}', '{"a": 1}\n' * 300]
)
def test_a_feed_without_a_cue_is_an_error(text):
    with pytest.raises(InputError):
        fed(text)


def test_someone_who_repeats_a_line_keeps_it():
    cues = [Cue(text, n, n + 1) for n, text in enumerate(["Go.", "Go.", "Now.", "Stop.", "Stop."])]
    assert [cue[0] for cue in fed(planted.as_srt(cues))] == [cue.text for cue in cues]


def test_plain_lines_and_stamps():
    cues = fed("12\nAt 10:30 we met.\n\n[00:00:09]\nBye.\n1:04 And after a minute.")
    assert [(cue[0].strip(), cue[1]) for cue in cues] == [
        ("12", None),
        ("At 10:30 we met.", None),
        ("Bye.", 9),
        ("And after a minute.", 64),
    ]


class Writer:
    """A program that writes captions to a followed file, in the ways that such programs do."""

    def __init__(self, path, write):
        self.path, self.write, self.in_file = path, write, []

    def append(self, cues):
        before = self.write(self.in_file) if self.in_file else ""
        self.in_file += cues
        with self.path.open("a") as file:
            file.write(self.write(self.in_file).removeprefix(before))
        yield

    def truncate(self, cues):
        self.in_file = list(cues)
        self.path.write_text(self.write(cues))
        yield

    def save_anew(self, cues):
        """It is caught half done."""
        self.in_file += cues
        text = self.write(self.in_file)
        self.path.write_text(text[: len(text) // 3])
        yield
        self.path.write_text(text)
        yield

    def save_by_renaming(self, cues):
        self.in_file += cues
        self.path.with_suffix(".tmp").write_text(self.write(self.in_file))
        self.path.with_suffix(".tmp").replace(self.path)
        yield

    def rotate(self, cues):
        """It goes on with the old file for a while."""
        path, self.path = self.path, self.path.replace(self.path.with_suffix(".1"))
        path.touch()
        yield
        yield from self.append(cues[:2])
        self.path = path
        yield from self.truncate(cues[2:])


def after_a_restart(old, new):
    replay = ReplayFilter(print)
    list(replay.fresh(old.split("\n")))
    return "\n".join([*replay.restart(""), *replay.fresh(new.split("\n")), *replay.close()])


def reworded(cues, places):
    return [c._replace(text=f"So, {c.text}") if n in places else c for n, c in enumerate(cues)]


@given(writers, st.sets(st.integers(1, 29), max_size=10))
def test_a_file_that_is_saved_with_corrections_gives_only_its_new_cues(write, places):
    given_now = after_a_restart(write(CUES[:30]), write(reworded(CUES[:40], places)))
    assert [cue.text in given_now for cue in CUES[:40]] == [False] * 30 + [True] * 10


@pytest.mark.parametrize("write", [*WRITERS.values(), lambda cues: "\n".join(c.text for c in cues)])
@pytest.mark.parametrize("places", [range(30), range(5, 30)], ids=str)
def test_a_new_file_with_the_old_times_and_some_old_lines_is_given_whole(write, places):
    new = write(reworded(CUES[:30], places))
    assert after_a_restart(write(CUES[:30]), new) == new


def test_a_new_file_that_repeats_the_old_ones_last_lines_is_given_whole():
    old, new = (
        "\n".join(cue.text for cue in part) for part in (CUES[:20], CUES[20:22] + CUES[5:20])
    )
    assert after_a_restart(old, new) == new


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be renamed there")
@settings(max_examples=120)
@given(
    writers,
    st.lists(
        st.tuples(
            st.sampled_from(["append", "truncate", "save_anew", "save_by_renaming", "rotate"]),
            st.integers(3, 12),
        ),
        max_size=5,
    ),
)
def test_a_followed_file_gives_each_cue_once(tmp_path_factory, write, steps):
    def changes():
        nonlocal written
        for action, count in [("append", 4), *steps]:
            written += count
            yield from getattr(writer, action)(list(CUES[written - count : written]))

    (path := tmp_path_factory.mktemp("feed") / "feed").touch()
    writer, written, cues = Writer(path, write), 0, []
    follower, feed, pending = (
        tail.Tail(str(path), None, print),
        Feed(ReadOptions(), print),
        changes(),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tail, "_SECONDS_BETWEEN_LOOKS", 0)
        for line in follower.lines():
            if isinstance(line, str):
                cues += feed.add(line)
            elif next(pending, "over") == "over":
                follower.stop()
    found = [(" ".join(text.split()), start) for text, start, *_ in [*cues, *feed.close()]]
    assert found == [cue[:2] for cue in CUES[:written]]

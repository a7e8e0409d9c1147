"""The model `large` and the local titler. The tests marked `full` fetch their base models.

After a change that is meant to alter their results, run this file as a script to pin them again.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import planted
import storyseg
from archives import records
from storyseg import ModelError, Transcript, extras
from storyseg.batching import capacity
from storyseg.models.loading import large_model
from storyseg.pretrained import bases
from storyseg.pretrained.tokens import EXCERPT, FACTS, Tokens
from storyseg.results import local_titler
from storyseg.results.grounding import is_grounded

PINNED = Path(__file__).with_name("large.json")
STORY = (
    "The mayor of Port Avery, Tilda Brandt, has opened the new tram line to the harbour. It cost 40"
    " million pounds, and it is two years late. Her deputy, Ivo Marsh, said that he would resign."
)
GERMAN = "Die neue Straßenbahn zum Hafen ist eröffnet, und sie hat mehr gekostet als geplant. " * 3


def test_without_the_extra_one_line_says_what_to_do(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: name != "transformers")
    for option in (["-m", "large"], ["--titler", "local"]):
        status, _, stderr = cli("segment", planted.BULLETIN, *option)
        assert status == 2 and stderr.count("\n") == 1 and 'pip install ".[large]"' in stderr


def test_describing_it_and_refusing_a_stream_need_no_extra(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert "model: large" in cli("info", "large")[1]
    assert "too slow to follow" in cli("live", planted.BULLETIN, "-m", "large")[2]


def test_without_the_network_one_line_says_what_to_do(monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(ModelError, match=r"could not be fetched.*STORYSEG_BASE_MODELS"):
        bases.folder_of(bases.XLM_R._replace(name="nobody/nothing"))


def test_another_base_is_refused(write, tmp_path, monkeypatch):
    monkeypatch.setenv(bases.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(ModelError, match=r"lacks some of model.safetensors"):
        storyseg.load("large")
    for name in ("model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json"):
        write(f"xlm-roberta-base/{name}", "{}")
    with pytest.raises(ModelError, match="is not the FacebookAI/xlm-roberta-base"):
        storyseg.load("large")


def test_it_neither_streams_nor_trains(cli):
    with pytest.raises(storyseg.UsageError, match="too slow to follow a stream"):
        large_model().stream()
    assert "too slow to follow" in cli("live", planted.BULLETIN, "-m", "large")[2]
    with pytest.raises(storyseg.UsageError, match="comes trained"):
        storyseg.train("large", planted.corpus(1, 0))


@pytest.mark.parametrize("seed", range(5))
def test_excerpts_cover_every_block_and_fit(seed):
    sizes = np.random.default_rng(seed).integers(1, 130, 10**seed // 3 + 1)
    edges = np.r_[0, sizes.cumsum()]
    spans = list(Tokens(np.zeros(edges[-1]), edges, np.zeros((len(sizes), FACTS))).excerpts())
    assert {at for span in spans for at in range(*span)} == set(range(len(sizes)))
    assert all(edges[end] - edges[first] <= EXCERPT for first, end in spans)


@pytest.mark.parametrize("gigabytes, models, workers", [(9, 1, 4), (9, 2, 2), (1, 1, 1), (1, 0, 8)])
def test_the_workers_fit_in_memory(monkeypatch, gigabytes, models, workers):
    monkeypatch.setattr(capacity, "_free_memory", lambda: gigabytes * 2**30)
    monkeypatch.setattr(capacity, "thread_count", lambda _: 8)
    assert capacity.workers_that_fit(models) == workers


@pytest.mark.parametrize(
    "title, is_true",
    [
        ("Mayor opens tram line", True),
        ("Ivo Marsh opens tram line", False),
        ("Tram line of Tilda Brandt", True),
        ("The tram of Port Avery is two years late", True),
        ("Tram line of Tilda Marsh", False),
        ("Paris opens tram line", False),
        ("Tram line cost 4 million", False),
        ("Tram line explodes", False),
    ],
)
def test_a_title_must_be_grounded(title, is_true):
    assert is_grounded(title, STORY) == is_true


def test_a_name_must_stand_near_what_is_said_of_it():
    assert not is_grounded("Brandt and the flood", f"{STORY} {'And so on. ' * 20} The flood came.")
    assert is_grounded("Brandt and the flood", f"{STORY} The flood came.")


@pytest.fixture
def stand_in(monkeypatch):
    """For flan-t5-base: it offers the titles that the test puts in this list, with their support."""
    offers = {}

    class Writer:
        def titles(self, text):
            return list(offers)

        def support(self, title, text):
            return offers[title]

    monkeypatch.setattr(local_titler, "_writer", Writer)
    monkeypatch.setattr(local_titler, "folder_of", lambda base: None)
    return offers


def test_a_title_that_the_text_does_not_bear_out_gives_way(stand_in):
    def titled():
        result = storyseg.segment(Transcript.from_text(STORY), stories=1, titler="local")
        assert not result.warnings
        return result.stories[0].title, result.stories[0].title_source

    stand_in.update({"Paris opens tram line": 3, "Mayor would resign": -1})
    assert titled() == (storyseg.segment([STORY], stories=1).stories[0].title, "quoted")
    stand_in["New tram line opened"] = 3
    assert titled() == ("New tram line opened", "written")


def test_other_languages_keep_quoted_titles_and_the_run_says_so_once(cli, write, stand_in):
    stand_in["Hafen"] = 3
    paths = [write(name, GERMAN) for name in ("a.txt", "b.txt")]
    status, stdout, stderr = cli("segment", *paths, "--titler", "local", "-f", "jsonl")
    assert status == 0 and stderr.count("only English") == 1 and '"written"' not in stdout


def test_a_given_title_says_so():
    programme = storyseg.Programme(
        [STORY] * 2, given_blocks=True, boundaries=(1,), titles=("Tram", "")
    )
    result = next(storyseg.export(programme))
    assert [story.title_source for story in result.stories] == ["given", "quoted"]
    assert [story.title_source for story in next(storyseg.export(result)).stories] == [
        "given",
        "quoted",
    ]


def summary():
    result = storyseg.segment(planted.BULLETIN, "large", titler="local")
    return {
        "stories": [[story.first_word, story.kind] for story in result.stories],
        "titles": [story.title for story in result.stories],
        "confidences": [story.confidence for story in result.stories],
    }


@pytest.mark.full
def test_both_give_the_pinned_results():
    found, pinned = summary(), json.loads(PINNED.read_text())
    assert found["stories"] == pinned["stories"]
    # They run in bfloat16 on some machines and in float32 on others, which can swap close titles.
    np.testing.assert_allclose(found["confidences"], pinned["confidences"], atol=0.03)
    assert sum(a != b for a, b in zip(found["titles"], pinned["titles"])) <= 2


@pytest.mark.full
def test_large_obeys_limits_and_runs_in_a_batch(tmp_path):
    counted = storyseg.segment(planted.BULLETIN, "large", stories=3, min_words=30)
    assert [story.kind for story in counted.stories].count("story") == 3
    assert min(story.word_count for story in counted.stories) >= 30
    assert "large" in counted.render("html")
    assert not storyseg.batch(planted.BULLETIN, tmp_path, "large", workers=1).failed
    stories = [[story["first_word"], story["kind"]] for story in records(tmp_path)[0]["stories"]]
    assert stories == json.loads(PINNED.read_text())["stories"]


if __name__ == "__main__":
    PINNED.write_text(json.dumps(summary(), indent=1) + "\n")

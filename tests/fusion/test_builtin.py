import codecs
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch

import planted
import storyseg
from storyseg import Cue, Transcript
from storyseg.methods.neural.fusion_network import FusionNetwork
from storyseg.methods.neural.fusion_training import Excerpt, as_inputs
from storyseg.methods.parts import Features
from storyseg.metrics import match
from storyseg.models.loading import BUILTIN_FILE
from storyseg.native import core
from storyseg.training.examples import make_example
from storyseg.transcript import Mark

BULLETIN = storyseg.read(planted.BULLETIN)
OPENINGS = [
    "Nurses at Avery",
    "Divers have found",
    "The city council",
    "Football now",
    "And finally",
]
TRUTH = [len(BULLETIN.text[: BULLETIN.text.index(opening)].split()) for opening in OPENINGS]
WORDS = BULLETIN.text.split()


def cuts(transcript, **options):
    return [story.first_word for story in storyseg.segment(transcript, **options).stories[1:]]


def test_it_is_the_default_and_the_wheel_stays_small():
    assert storyseg.load().name == "builtin"
    assert sum(path.stat().st_size for path in BUILTIN_FILE.parent.iterdir()) <= 45_000_000


def test_its_checksum_holds_though_start_up_skips_it():
    assert storyseg.load(BUILTIN_FILE).digest == storyseg.load().digest


@pytest.mark.parametrize(
    "text, language",
    [
        (
            "Rada miasta nie zgodziła się na to, co jest w planie, ale to nie koniec sporu.",
            "polish",
        ),
        ("Це не те, що ми бачили, але вона вже на місці, і це для нас добре.", "ukrainian"),
        ("Это не то, что мы видели, но она уже на месте, и это для нас хорошо.", "russian"),
        (
            "Chính phủ đã có kế hoạch mới cho những người làm việc trong thành phố này.",
            "vietnamese",
        ),
    ],
)
def test_a_language_with_only_a_word_list_has_its_terms(text, language):
    model = storyseg.load()
    blocks, analyzer = model.method.cutter.cut(Transcript.from_text(text)), model.method.analyzer
    assert analyzer.language_of([blocks]) == language
    assert (model.vocabulary.indices(analyzer.count(blocks)) >= 0).mean() > 0.7


@pytest.mark.parametrize(
    "change",
    [
        lambda text: codecs.encode(text, "rot13"),
        lambda text: re.sub(r"(.{6})..", r"\1", text),
        lambda text: re.sub(r"[^\w ]", "", text.lower()),
    ],
    ids=["foreign", "garbled", "unpunctuated"],
)
def test_text_that_is_hard_to_read_is_no_advert(change):
    changed = [cue._replace(text=change(cue.text)) for cue in BULLETIN.cues]
    others = [each for each in storyseg.segment(changed).stories if each.kind == "other"]
    assert sum(each.word_count for each in others) <= 30  # its greeting and its farewell


def test_inference_equals_torch(isa):
    model = storyseg.load()
    settings, weights, blocks = (
        model.method.scorer,
        model.weights,
        model.method.cutter.cut(BULLETIN),
    )
    features = Features(blocks, model.method.analyzer.count(blocks), model.vocabulary)
    evidence = core.Evidence(settings.recipe.evidence, model.vocabulary.native, weights["vectors"])
    excerpt = Excerpt.of(
        make_example(BULLETIN, features, 100), settings, evidence, weights["phrase_keys"]
    )
    network = FusionNetwork(settings, weights["phrase_keys"]).eval()
    network.take(weights)
    with torch.no_grad():  # between two others, which must not reach into it
        expected = network(as_inputs([excerpt] * 3, torch.device("cpu"))).chunk(3)[1]
    compiled = settings.native_fusion(model.vocabulary, weights)
    found = compiled.network.run(compiled.inputs(blocks, features.terms.native))
    np.testing.assert_allclose(found, expected, atol=0.1)  # the core convolves in bytes
    assert all((array == weights[name]).all() for name, array in network.exported().items())


@pytest.mark.parametrize(
    "change",
    [
        lambda cue: cue,
        lambda cue: Cue(cue.text),
        lambda cue: cue._replace(text=cue.text.upper()),
        lambda cue: cue._replace(text=re.sub(r"[.,]", "", cue.text.lower())),
        lambda cue: cue._replace(text=codecs.encode(cue.text, "rot13")),
    ],
    ids=["as it is", "no times", "capitals", "no punctuation", "another language"],
)
def test_it_holds_up_when_evidence_is_missing(change):
    found = cuts(Transcript.from_cues(map(change, BULLETIN.cues)))
    assert match(TRUTH, found, 10).f1 >= 0.8


def test_a_story_alone_stays_whole():
    for first, end in pairwise(TRUTH):
        assert cuts(Transcript.from_text(" ".join(WORDS[first:end]))) == []


def test_a_run_of_briefs_is_not_merged():
    briefs = [" ".join(re.split(r"(?<=\.) ", " ".join(WORDS[first:]))[:3]) for first in TRUTH]
    assert (
        cuts(Transcript.from_text(" ".join(briefs)))
        == np.cumsum([len(b.split()) for b in briefs[:-1]]).tolist()
    )


def test_credits_and_adverts_are_told_from_stories():
    ending = (
        " That's all from us for now. This edition was produced by our team. Thanks for listening, goodbye."
        " Save twenty per cent on your first order today. Visit our website and enter the code at checkout."
    )
    stories = storyseg.segment(Transcript.from_text(BULLETIN.text + ending)).stories
    assert [story.kind for story in stories[-5:]] == ["story"] * 4 + ["other"]


def test_a_mark_is_evidence_and_a_corpus_gives_it_only_when_asked():
    programme = replace(planted.programme(0), marks=(5,))

    def reward(**options):
        return storyseg.segment(programme, **options).analysis.scores.rewards[5]

    assert reward(marks=True) > reward() + 1
    assert reward() == storyseg.segment(planted.programme(0)).analysis.scores.rewards[5]


def signalled(seed):
    """Stories that only a made-up phrase tells apart, marked as a captioner would."""
    rng = np.random.default_rng(seed)
    opens = rng.random(60) < 0.15
    texts = [
        ("Zorblat quenny. " if o else "") + planted.sentence(rng, rng.integers(8)) for o in opens
    ]
    return [
        Cue(text, 5.0 * i, 5.0 * i + 5, mark=Mark.STORY * bool(o))
        for i, (text, o) in enumerate(zip(texts, opens))
    ]


def test_captions_with_marks_teach_it_a_new_phrase(write, tmp_path):
    for seed in range(8):
        write(
            f"show/{seed}.srt",
            planted.as_srt(
                c._replace(text=f">>> {c.text}") if c.mark else c for c in signalled(seed)
            ),
        )
    taught = storyseg.train("fusion", tmp_path / "show", epochs=5, learning_rate=0.003)
    cues = signalled(99)
    unseen = Transcript.from_cues(cue._replace(mark=Mark.NONE) for cue in cues)
    truth = [
        len(" ".join(c.text for c in cues[:i]).split())
        for i, cue in enumerate(cues)
        if i and cue.mark
    ]
    assert match(truth, cuts(unseen, model=taught)).f1 >= 0.9 > match(truth, cuts(unseen)).f1
    assert taught.provenance["started_from"] == storyseg.load().digest
    assert "in cross-validation, a difference of +" in taught.provenance["teaching"]
    # A few programmes do not move the penalty.
    assert taught.settings["penalty"] == storyseg.load().settings["penalty"]

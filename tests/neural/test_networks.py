import json
import re
import sys

import numpy as np
import pytest
import torch

import planted
import storyseg
from storyseg import InputError, Transcript, UsageError
from storyseg.methods.end_to_end import EndToEnd
from storyseg.methods.neural import boundary_network, trainer
from storyseg.methods.neural.boundary_network import BoundaryNetwork, Sentences
from storyseg.methods.neural.layers import Lstm, torch_threads
from trained import small_model, train_small


@pytest.fixture(autouse=True)
def one_thread():
    with torch_threads(1):
        yield


def random_sentences(seed, count, width=6):
    rng = np.random.default_rng(seed)
    return Sentences(
        rng.integers(30, size=(count, width)),
        rng.integers(1, 7, count),
        rng.random((count, 4), np.float32),
    )


def network(**settings):
    torch.manual_seed(0)
    return BoundaryNetwork(EndToEnd(units=5, embedding_size=4, layers=2, **settings), 30).eval()


def test_the_lstm_is_torchs_own_on_each_unpadded_sequence():
    ours, theirs = Lstm(3, 4, 2, 2), torch.nn.LSTM(3, 4, 2, bidirectional=True)
    for index, run in enumerate(ours.runs):
        suffix = f"l{index // 2}" + "_reverse" * (index % 2)
        run.load_state_dict(
            {name: getattr(theirs, name.replace("l0", suffix)) for name in run.state_dict()}
        )
    values, lengths = torch.randn(3, 6, 3), torch.tensor([6, 1, 4])
    for sequence, length, outputs, last in zip(values, lengths, *ours(values, lengths)):
        expected, (states, _) = theirs(sequence[:length])
        torch.testing.assert_close((outputs[:length], last), (expected, states[-2:].flatten()))


@pytest.mark.parametrize("settings", [{"bidirectional": True}, {"delay": 2}])
def test_neither_padding_nor_batch_mates_change_a_prediction(settings):
    model, alone = network(**settings), random_sentences(0, 9)
    junk = np.random.default_rng(1).integers(30, size=(9, 11))
    padded = Sentences(
        np.where(
            np.arange(11) < alone.lengths[:, None], np.pad(alone.tokens, ((0, 0), (0, 5))), junk
        ),
        alone.lengths,
        alone.cohesion,
    )
    together = model([random_sentences(2, 200, 11), padded, random_sentences(3, 2, 11)])
    torch.testing.assert_close(together[200:209], model([alone]))


def test_the_one_way_network_reads_no_further_than_its_delay():
    model, sentences = network(delay=2), random_sentences(0, 20)
    whole, part = model([sentences]), model([sentences.slice(0, 10)])
    torch.testing.assert_close(whole[:8], part[:8])
    assert not torch.allclose(whole[8], part[8])


def test_an_interrupted_run_resumes_to_the_same_model(tmp_path, monkeypatch, capsys):
    checkpoint, train_epoch = tmp_path / "checkpoint", trainer._Run.train_epoch

    def interrupt_the_second(run):
        if run.epoch == 1:
            raise KeyboardInterrupt
        train_epoch(run)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer._Run, "train_epoch", interrupt_the_second)
        train_small("e2e-blstm", checkpoint=checkpoint)
    with pytest.raises(UsageError, match="other data or settings"):
        train_small("e2e-blstm", checkpoint=checkpoint, class_weight=9)
    assert (
        train_small("e2e-blstm", checkpoint=checkpoint, progress=True).digest
        == small_model("e2e-blstm").digest
    )
    assert "Resuming after epoch 1" in capsys.readouterr().err


def test_training_stops_when_dev_stops_gaining_and_keeps_the_best_epoch(monkeypatch, capsys):
    def trained(epochs):
        losses = iter([5, 4, 4.5, 3, 3.5, 3.2, 1, 1])
        monkeypatch.setattr(boundary_network._Task, "dev_loss", lambda *_: next(losses))
        return train_small("e2e-lstm", epochs=epochs, patience=2, epoch_blocks=1, progress=True)

    stopped = trained(8)
    assert re.findall(r"Epoch (\d): loss", capsys.readouterr().err) == list("123456")
    for epochs, is_the_best in ((3, False), (4, True)):
        assert (
            trained(epochs).weights["output.bias"] == stopped.weights["output.bias"]
        ) == is_the_best


def test_the_papers_preset():
    model = train_small("e2e-blstm", preset="paper", epochs=1)
    assert {"sentence.runs.3.weight_ih_l0", "context.runs.3.weight_ih_l0"} <= model.weights.keys()
    assert model.weights["context.runs.0.weight_ih_l0"].shape == (4 * 16, 2 * 16)  # no likenesses
    assert model.vocabulary("the") < 0 <= small_model("e2e-blstm").vocabulary("the")

    def odds(cues):
        return model.segment(Transcript.from_cues(cues)).analysis.scores.confidences

    # Blocks end at pauses, and are read five at a time.
    texts = [cue.text for cue in planted.programme(200).cues[:11]]
    whole, changed = (
        odds((text, 10 * at, 10 * at + 5) for at, text in enumerate(each))
        for each in (texts[:10], [*texts[:7], texts[10], *texts[8:10]])
    )
    np.testing.assert_allclose(whole[:5], changed[:5], rtol=1e-5)
    assert whole[5] != changed[5]


def test_loose_stories_are_stitched_and_never_tuned_on(write):
    stories = [
        {"id": str(seed), "title": None, "text": planted.programme(seed, 1).text}
        for seed in range(36)
    ]
    loose = write("news.stories.jsonl", "\n".join(map(json.dumps, stories)))
    provenance = storyseg.train("plsa-dp", [planted.corpus(1), loose], topics=12).provenance
    assert (provenance["labelled_programmes"], provenance["tuning_programmes"]) == (3, 1)
    assert provenance["words"] == sum(len(story["text"].split()) for story in stories)


def test_a_network_needs_labels():
    with pytest.raises(InputError, match="learns from boundaries"):
        storyseg.train("e2e-lstm", planted.unlabelled(planted.corpus(2)))


def test_without_torch_the_install_command_is_named(tmp_path, monkeypatch):
    small_model("dnn-hmm").save(tmp_path / "model")
    monkeypatch.setitem(sys.modules, "torch", None)
    for call in (lambda: storyseg.load(tmp_path / "model"), lambda: storyseg.train("e2e-lstm", [])):
        with pytest.raises(UsageError, match=r'pip install "\.\[torch\]"'):
            call()

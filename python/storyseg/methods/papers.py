"""The systems of the two papers, each as a row of shared parts."""

from dataclasses import replace
from typing import Any

from storyseg.methods.costs import BayesCost, CrossEntropyCost, VectorCost
from storyseg.methods.eigenmaps import Eigenmaps
from storyseg.methods.end_to_end import EndToEnd
from storyseg.methods.gaps import DdCrp, TextTiling
from storyseg.methods.hmm import LstmEmissions, NetworkEmissions, UnigramEmissions, Viterbi
from storyseg.methods.method import Learning, Method, Penalty
from storyseg.methods.parts import Representation
from storyseg.methods.vectors import LapPlsaVectors, LdaVectors, PlsaVectors, TermVectors
from storyseg.text import Analyzer

# Section VI of Chen et al., with each of our additions turned off.
_CHEN_PAPER: dict[str, Any] = {
    "blocks": "pause",
    "cost": "pairwise",
    "idf": False,
    "topics": 64,
    "decay": 0.9,
    "fold_in_steps": 50,
    "smoothing": 0.0,
    "hellinger": False,
    "accelerate": False,
    "graph_floor": 0.0,
    "embedding": "linear",
    "dimensions": 32,
    "floor": 0.0,
}


def _chen(
    name: str,
    summary: str,
    *parts: Representation,
    cost: str = "norm",
    penalty: float = 7.0,
    **paper: Any,
) -> Method:
    """One of the systems of Chen et al. `paper` overrides values of the preset `paper`."""
    method = Method(name, summary, parts, VectorCost(cost), Penalty(penalty))
    preset = {key: value for key, value in _CHEN_PAPER.items() if key in method.settings()}
    return replace(method, paper=preset | paper)


# Section III of Yu et al.
_YU_PAPER: dict[str, Any] = {
    "blocks": "sentence",  # its units between pauses fit in 20 words, as our sentences do
    "stemmer": "porter",
    "function_words": False,
    "max_terms": 57_817,
    "layers": 2,
    "units": 512,
    "class_weight": 10.0,
    "sentence_words": 20,
    "context": 5,
    "delay": 0,
    "pretrained": False,
    "compare": False,
    "cohesion": False,
}


def _yu(name: str, summary: str, network: EndToEnd) -> Method:
    """One of the systems of Yu et al."""
    analyzer = Analyzer(function_words=True)  # phrases such as "and finally" announce a story
    method = Method(name, summary, (), network, analyzer=analyzer, paper=_YU_PAPER)
    return replace(method, learning=Learning(max_terms=20_000))


METHODS = (
    Method(
        "texttiling",
        "cuts where the text before and after a gap is least similar",
        (),
        TextTiling(),
        Penalty(0.7),
    ),
    Method(
        "bayesseg",
        "prefers stories that keep using the same terms (Bayesian lexical cohesion)",
        (),
        BayesCost(),
        Penalty(5.0),
    ),
    _chen("tf-dp", "groups adjacent blocks by their tf-idf vectors", TermVectors()),
    _chen("plsa-dp", "groups adjacent blocks by their PLSA topics", PlsaVectors()),
    _chen("lda-dp", "groups adjacent blocks by their LDA topics", LdaVectors(fold_in_steps=1)),
    _chen(
        "tf-le-dp",
        "like tf-dp, but first reduces the vectors by Laplacian eigenmaps",
        TermVectors(),
        Eigenmaps(diffusion=2.0),
        penalty=6.7,
    ),
    _chen(
        "plsa-le-dp",
        "like plsa-dp, but first reduces the vectors by Laplacian eigenmaps",
        PlsaVectors(fold_in_steps=1, decay=0.97),
        Eigenmaps(),
        cost="scatter",
    ),
    _chen(
        "lda-le-dp",
        "like lda-dp, but first reduces the vectors by Laplacian eigenmaps",
        LdaVectors(fold_in_steps=1, decay=0.97),
        Eigenmaps(),
        cost="scatter",
    ),
    _chen(
        "lapplsa-dp",
        "groups adjacent blocks by their graph-regularised PLSA topics",
        LapPlsaVectors(smoothing=0.2, fold_in_steps=6),
        topics=32,
    ),
    Method(
        "plsa-dp-ce",
        "groups adjacent blocks by the cross entropy of their PLSA word distributions",
        (PlsaVectors(smoothing=0.5, hellinger=False),),
        CrossEntropyCost(),
    ),
    Method(
        "dd-crp",
        "samples links between similar blocks, and cuts where few links cross",
        (),
        DdCrp(),
        Penalty(0.15),
    ),
    Method(
        "hmm",
        "an HMM over clusters of stories, with unigram emissions",
        (UnigramEmissions(),),
        Viterbi(),
    ),
    Method(
        "dnn-hmm",
        "an HMM with a feed-forward network's emissions",
        (NetworkEmissions(),),
        Viterbi(),
    ),
    Method("lstm-hmm", "an HMM with an LSTM's emissions", (LstmEmissions(),), Viterbi()),
    _yu("e2e-lstm", "end-to-end LSTM", EndToEnd(delay=2)),
    _yu("e2e-blstm", "end-to-end bidirectional LSTM", EndToEnd(bidirectional=True)),
)

"""The numbers and word lists that decide a model's results, and are neither learnt nor settings.

A model file holds its whole recipe, so no change here or in the core's constants can alter a stored
model. A field that is added later needs a default under which stored models behave as they did.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec.structs import replace

Widths = tuple[tuple[int, int], ...]  # pairs of windows: the blocks before a gap, and after it


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Numbers alone. The core checks each that it could be harmed by."""


class CuttingRecipe(_Part, frozen=True):
    longest_sentence: int  # words; a longer stretch counts as unpunctuated
    longest_phrase: int  # the pieces of such a stretch are about as long as a sentence
    longest_pause_block: int
    untimed_pause_block: int  # stands in for `blocks=pause` where there are no times
    phrase_pause: float  # seconds of silence that cut unpunctuated speech
    block_pause: float  # the papers' own, for `blocks=pause`
    break_pause: float  # cuts even a sentence: adverts interrupt captions anywhere
    cue_ease: float  # where a stretch must be cut, a new cue is as good as this much silence
    comma_ease: float


class TermsRecipe(_Part, frozen=True):
    # Function words are 40% or more of running text; another language's list matches about 10%.
    least_share: float
    shortest_content_word: int  # where a language has no list, shorter words stand in for one
    rarity_reach: int  # the blocks on each side among which a term's rarity is judged
    # By Snowball's name for the language, in lower case and split at apostrophes as the text is.
    # Packaged lists are tiny or drop words such as "fire" and "UN", and none has speech's fillers.
    function_words: tuple[tuple[str, str], ...]


class CohesionRecipe(_Part, frozen=True):
    priors: tuple[tuple[float, float, float], ...]  # BayesSeg's alpha, mass and penalty
    horizon: int  # the longest story that a margin considers, in blocks
    widths: Widths
    distances: tuple[int, ...]  # in blocks; a headline's terms come back only much later
    margin_unit: float  # the evidence is margin_scale * arcsinh(margin / margin_unit)
    margin_scale: float
    cosine_scale: float  # and cosine_scale * sqrt(cosine) + cosine_shift
    cosine_shift: float
    words_shift: float  # added to the logarithms of a block's lengths
    terms_shift: float
    link_reaches: tuple[int, ...] = ()  # of the links between a term's uses that cross a gap


class MeaningRecipe(_Part, frozen=True):
    penalties: tuple[float, ...]
    horizon: int
    widths: Widths  # uneven ones tell to which side a block belongs
    distinct_widths: Widths  # for the sums less what their surroundings have in common
    surroundings: int  # blocks on each side
    own_terms: float  # added to theirs, so that a short text keeps more of its subject
    least_coverage: float  # with vectors for fewer of the terms, they are chance matches
    margin_scale: float
    cosine_scale: float
    length_unit: float  # of a sum of vectors


class TimingRecipe(_Part, frozen=True):
    short_pause: float  # seconds, at which each of the two measures of a pause is capped
    long_pause: float
    extra_seconds: float  # added to each block, so that a short one has an ordinary pace
    extra_words: float
    usual_pace: float  # seconds a word
    fastest: float  # the range of the pace, as multiples of that
    slowest: float


class TalkRecipe(_Part, frozen=True):
    word_unit: float  # lengths of turns and silences count as log(1 + words / word_unit)
    longest: int  # words at which they are capped, and within which speakers' shares are counted
    furthest_end: float  # words beyond which an end of the recording is not felt


class EvidenceRecipe(_Part, frozen=True):
    rarity_reach: int
    cohesion: CohesionRecipe
    meaning: MeaningRecipe
    timing: TimingRecipe
    talk: TalkRecipe | None = None  # turns, speakers, and the place in the recording


class PhraseRecipe(_Part, frozen=True):
    edge_words: int  # the longest phrase that opens or closes a block
    mix: int  # the multiplier that joins the CRC-32s of words into the hash of a phrase
    step: float  # of the table's whole numbers
    padding: float  # a bag's sum is divided by the root of its size plus this


class NetworkRecipe(_Part, frozen=True):
    vector_size: int
    phrase_slots: int
    phrase_size: int
    channels: int
    dilations: tuple[int, ...]
    nearby_words: int  # how close a boundary must be for the second output
    spans: tuple[int, ...] = ()  # blocks that each convolution averages on either side; () is all 1
    activation_bits: int = 8  # of the convolutions' inputs; 7 is quicker on AVX2

    @property
    def every_span(self) -> tuple[int, ...]:
        return self.spans or (1,) * len(self.dilations)


class ClaimRecipe(_Part, frozen=True):
    reach: int  # words within which a cut counts as finding a boundary
    company: float  # of the chances in reach, in the order of claiming
    own_share: float  # of a gap's own chance, beside its claim
    sharpness_weight: float  # the bar for a cut rises by this, from vague chances to sharp ones
    length_weight: float  # and by this, with the root of the recording's length
    longest: float  # words beyond which it rises no more
    confidence_length: float  # the confidence's log odds change by this, over the same range


class DecisionRecipe(_Part, frozen=True):
    pooling: tuple[float, ...]  # how much of its neighbours' chances a peak is given
    cohesion_priors: int  # how many of the margins make up BayesSeg's own opinion
    cohesion_cap: float
    kind_floor: float  # keeps a few odd blocks from outweighing the rest of their unit
    other_from: float  # under a half, since the network doubts too much on an unseen show
    confidence_slope: float  # fitted by logistic regression on the cuts made in dev
    confidence_shift: float
    claims: ClaimRecipe | None = None
    balance: tuple[float, float] | None = None  # for a given number of stories; see Scores


class FusionRecipe(_Part, frozen=True):
    evidence: EvidenceRecipe
    phrases: PhraseRecipe
    network: NetworkRecipe
    decision: DecisionRecipe


class Recipe(_Part, frozen=True):
    cutting: CuttingRecipe
    terms: TermsRecipe
    longest_span: int  # words; without it, one endless story would take quadratic time
    fusion: FusionRecipe | None


def _stored(name: str, kind: Any) -> Any:
    return msgspec.json.decode((Path(__file__).parent / "data" / name).read_bytes(), type=kind)


# What model files of format 1, which held no recipe, were made with. That file must never change.
FORMAT_1: Recipe = _stored("recipe-1.json", Recipe)

# For new models. `fusion` goes on from a model, and takes that one's.
_MORE_LISTS = _stored("more-function-words.json", tuple[tuple[str, str], ...])
DEFAULT = replace(
    FORMAT_1,
    terms=replace(FORMAT_1.terms, function_words=FORMAT_1.terms.function_words + _MORE_LISTS),
)
DEFAULT_FUSION = cast(FusionRecipe, DEFAULT.fusion)

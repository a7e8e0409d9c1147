"""The numbers and word lists that decide a model's results, and are neither learnt nor settings.

A model file holds its whole recipe, so no change here or in the core's constants can alter a stored
model. A field that is added later needs a default under which stored models behave as they did.
Most structs here have a C++ twin of the same name. A new field also goes there and in the twin's
`copy_fields` in cpp/bindings/, which raises TypeError for a field that it does not copy.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec.structs import replace

Widths = tuple[tuple[int, int], ...]  # pairs of windows: the blocks before a gap, and after it


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A group of fields. They are not validated here: the core checks those that could harm it."""


class CuttingRecipe(_Part, frozen=True):
    longest_sentence: int  # words; a longer sentence counts as unpunctuated speech
    longest_phrase: int  # the most words in a block of unpunctuated speech
    longest_pause_block: int  # the most words in a block, for `blocks=pause`
    untimed_pause_block: int  # words in a block, for `blocks=pause` where there are no times
    phrase_pause: float  # seconds of silence that cut unpunctuated speech
    block_pause: float  # seconds of silence that end a block, for `blocks=pause`
    break_pause: float  # seconds of silence that cut even a sentence, as adverts come anywhere
    cue_ease: (
        float  # where a long block must be cut, a new cue counts as this many seconds of pause
    )
    comma_ease: (
        float  # where a long block must be cut, a comma counts as this many seconds of pause
    )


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
    distances: tuple[int, ...]  # limits, in blocks, of the bins for how soon a term recurs
    margin_unit: float  # the evidence is margin_scale * arcsinh(margin / margin_unit)
    margin_scale: float
    cosine_scale: float
    cosine_shift: float  # a cosine becomes cosine_scale * sqrt(cosine) + cosine_shift
    words_shift: float  # added to the logarithm of a block's number of words
    terms_shift: float  # added to the logarithm of a block's number of terms
    link_reaches: tuple[int, ...] = ()  # in blocks; see crossing_links in cpp/text/recurrence.hpp


class MeaningRecipe(_Part, frozen=True):
    penalties: tuple[float, ...]  # the penalties at which the margin of a cut is measured
    horizon: int
    widths: Widths  # uneven ones tell to which side a block belongs
    distinct_widths: Widths  # windows for the vectors from which the local mean has been taken
    surroundings: int  # the blocks on each side that make up the local mean
    own_terms: float  # added to the local mean's term count, so a short text keeps its subject
    least_coverage: float  # the share of terms that must have vectors, or this evidence is zero
    margin_scale: float
    cosine_scale: float
    length_unit: float  # a block's vector length counts as log(1 + length / length_unit)


class TimingRecipe(_Part, frozen=True):
    short_pause: float  # seconds, at which each of the two measures of a pause is capped
    long_pause: float
    extra_seconds: float  # added to each block, so that a short one has an ordinary pace
    extra_words: float
    usual_pace: float  # seconds a word
    fastest: float  # the pace is clipped to this multiple of usual_pace
    slowest: float  # the upper limit of that clipping, as a multiple of usual_pace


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
    step: float  # the real value of 1 in the table's bytes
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
    """How nearby gaps pool their chances of a boundary. See cpp/fusion/claims.hpp."""

    reach: int  # words within which a cut counts as finding a boundary
    company: float  # the weight of nearby gaps' chances in choosing which gap claims first
    own_share: float  # the share of a gap's own chance that is mixed into its claim
    sharpness_weight: float  # the bar for a cut rises by this, from vague chances to sharp ones
    length_weight: (
        float  # the bar for a cut rises by this, from the shortest programme to `longest`
    )
    longest: float  # the length in words beyond which the bar rises no more
    confidence_length: float  # the confidence's log odds change by this, from no words to `longest`


class DecisionRecipe(_Part, frozen=True):
    pooling: tuple[float, ...]  # how much of its neighbours' chances a peak is given
    cohesion_priors: int  # how many of the BayesSeg margins are summed into the cohesion score
    cohesion_cap: float  # the upper limit of the cohesion score
    kind_floor: float  # keeps a few odd blocks from outweighing the rest of their unit
    other_from: float  # the mean chance from which a unit is `other`; low, to suit unseen shows
    confidence_slope: float  # fitted by logistic regression on the cuts made in dev
    confidence_shift: float
    claims: ClaimRecipe | None = None
    balance: tuple[float, float] | None = None  # the prior on length when the count is given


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

# The recipe of new models. A taught `fusion` model keeps that of its starting model instead.
_MORE_LISTS = _stored("more-function-words.json", tuple[tuple[str, str], ...])
DEFAULT = replace(
    FORMAT_1,
    terms=replace(FORMAT_1.terms, function_words=FORMAT_1.terms.function_words + _MORE_LISTS),
)
DEFAULT_FUSION = cast(FusionRecipe, DEFAULT.fusion)

"""The built-in model's recipe and settings, as changes to those of format 1.

They were chosen on the dev shows, and on train shows that were left out of a trial run.
"""

from msgspec.structs import replace

from model_building.builtin import word_lists
from storyseg import recipes

_FIRST = recipes.DEFAULT_FUSION
_EVEN = ((1, 1), (2, 2), (4, 4), (8, 8), (16, 16), (40, 40))
_UNEVEN = ((3, 1), (10, 1), (1, 3), (1, 10), (40, 4), (4, 40))

FUSION = recipes.FusionRecipe(
    replace(
        _FIRST.evidence,
        cohesion=replace(
            _FIRST.evidence.cohesion,
            priors=((0.3, 800.0, 4.0), (0.2, 120.0, 2.0)),
            horizon=64,
            widths=((1, 1), (4, 4), (16, 16)),
            link_reaches=(4, 16, 64),
        ),
        meaning=replace(
            _FIRST.evidence.meaning,
            horizon=32,
            widths=((1, 1), (2, 2), (4, 4), (12, 12)),
            distinct_widths=_EVEN + _UNEVEN,
        ),
        talk=recipes.TalkRecipe(word_unit=10, longest=4000, furthest_end=9000),
    ),
    _FIRST.phrases,
    replace(
        _FIRST.network,
        vector_size=64,
        phrase_slots=2**17,
        phrase_size=16,
        dilations=(1, 2, 4, 8, 1, 16, 1, 1, 1),
        spans=(1, 1, 1, 1, 8, 1, 32, 200, 1),
        activation_bits=7,
    ),
    replace(
        _FIRST.decision,
        pooling=(),
        other_from=0.3,
        cohesion_priors=1,
        claims=recipes.ClaimRecipe(
            reach=50,
            company=4,
            own_share=0.02,
            sharpness_weight=1.0,
            length_weight=0.8,
            longest=18_000,
            confidence_length=0,  # fitted after training, as are the confidence's slope and shift
        ),
        balance=(0.3, 1.0),
    ),
)
_LISTS = recipes.DEFAULT.terms.function_words
TERMS = replace(
    recipes.DEFAULT.terms, function_words=_LISTS + word_lists.function_words(set(dict(_LISTS)))
)
RECIPE = replace(recipes.DEFAULT, terms=TERMS, fusion=FUSION)

SEARCH = {
    "penalty": -2.2,
    "too_short": 15,
    "too_long": 9000,
    "cohesion_weight": 0,
    "kind_weight": 0.1,
}
# One pass with a falling rate. Twice as long learns the training shows by heart.
SCHEDULE = {"epochs": 1, "epoch_blocks": 20_000_000, "learning_rate": 0.004}

"""The built-in model's odds, stories and titles on the project's own programmes, pinned.

After a change that is meant to alter them, run this file as a script and read the difference.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import storyseg

PROGRAMMES = sorted((Path(__file__).parents[1] / "programmes").iterdir())
PINNED = Path(__file__).with_name("golden.json")


def summary(path):
    result = storyseg.segment(path)
    return {
        "digest": result.model_digest,
        "stories": [[s.first_word, s.kind, s.title, " ".join(s.keywords)] for s in result.stories],
        "confidences": [story.confidence for story in result.stories],
        "odds": result.analysis.scores.rewards.round(2).tolist(),
    }


@pytest.mark.parametrize("path", PROGRAMMES, ids=lambda path: path.name)
def test_the_results_are_as_pinned(isa, path):
    found, pinned = summary(path), json.loads(PINNED.read_text(encoding="utf-8"))[path.name]
    # An activation near a half can round to either byte, as a CPU orders its sums.
    np.testing.assert_allclose(found.pop("odds"), pinned.pop("odds"), atol=0.05)
    np.testing.assert_allclose(found.pop("confidences"), pinned.pop("confidences"), atol=0.01)
    assert found == pinned


if __name__ == "__main__":
    lines = (
        f'"{path.name}": {json.dumps(summary(path), ensure_ascii=False)}' for path in PROGRAMMES
    )
    PINNED.write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")

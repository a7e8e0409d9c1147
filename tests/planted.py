"""Generated programmes whose stories are known."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import storyseg
from storyseg import Cue, Programme

BULLETIN = Path(__file__).parents[1] / "examples" / "bulletin.vtt"
PROGRAMMES = Path(__file__).with_name("programmes")
SUBJECTS = 8
_SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aou"]
_COMMON = [f"hi{a}{b}x" for a in _SYLLABLES[:8] for b in _SYLLABLES]
_FILLERS = ["the", "of", "and", "in", "that", "it"]


def subject_words(subject):
    return [f"{_SYLLABLES[subject]}{syllable}x" for syllable in _SYLLABLES[:20]]


def sentence(rng, subject):
    """A quarter of its terms say nothing of its subject, or belong to another."""
    size = rng.integers(6, 11)
    strays = _COMMON if rng.random() < 0.7 else subject_words(rng.integers(SUBJECTS))
    terms = np.where(
        rng.random(size) < 1 / 4, rng.choice(strays, size), rng.choice(subject_words(subject), size)
    )
    return " ".join(rng.permutation([*terms, *rng.choice(_FILLERS, 5)])).capitalize() + "."


def programme(seed, stories=5, lengths=(9, 10, 12, 20, 28)):
    """Timed sentences, in stories of uneven length on different subjects. Most open with a hand-over
    and after a pause, but some do not, and both come inside stories too."""
    rng = np.random.default_rng(seed)
    subjects = np.resize(rng.permutation(SUBJECTS), stories)
    cues, starts, time = [], [], 0.0
    for subject in subjects:
        starts.append(len(cues))
        for index in range(rng.choice(lengths)):
            text = "And now to " * (rng.random() < (0.02 if index else 0.8)) + sentence(
                rng, subject
            )
            end = round(time + 0.4 * len(text.split()), 3)
            cues.append(Cue(text, time, end))
            time = round(end + rng.choice([0.0, 0.25, 1.25]), 3)
        time = round(time + 1.25 * (rng.random() < 0.9), 3)
    return Programme(tuple(cues), f"p{seed}", given_blocks=True, boundaries=tuple(starts[1:]))


def f1(model, programmes):
    """Within two sentences. At the usual 50 words, even spacing would score well on these."""
    return storyseg.evaluate(model, programmes, tolerance_words=28).f1


def corpus(count, first_seed=0, **shape):
    return [programme(first_seed + index, **shape) for index in range(count)]


def unlabelled(programmes):
    return [replace(each, boundaries=None) for each in programmes]


def corpus_lines(programmes):
    records = [
        {
            "id": each.id,
            "blocks": [{"text": c.text, "start": c.start, "end": c.end} for c in each.cues],
            "boundaries": each.boundaries,
        }
        for each in programmes
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def stamp(seconds, separator=","):
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{separator}{milliseconds:03}"


def as_srt(cues):
    return "".join(
        f"{number}\n{stamp(cue.start)} --> {stamp(cue.end)}\n{cue.text}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def as_json(cues, per_second=1):
    """A line for each cue."""

    def time(seconds):
        return seconds if per_second == 1 else round(per_second * seconds)

    lines = ({"text": c.text, "start": time(c.start), "end": time(c.end)} for c in cues)
    return "".join(json.dumps(line) + "\n" for line in lines)

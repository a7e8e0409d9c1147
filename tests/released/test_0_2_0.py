"""An index that 0.2.0 made from the example bulletin opens, and can be added to."""

import shutil
from dataclasses import replace
from pathlib import Path

import planted
import storyseg


def test_an_index_is_searched_and_its_threads_go_on(tmp_path):
    index = shutil.copy(Path(__file__).with_name("0.2.0") / "index.db", tmp_path)
    (hit,) = storyseg.search(index, "penguins")
    assert (hit["id"], hit["date"], hit["link"]) == (
        "monday",
        "2024-05-13",
        "https://example.org/a.mp3#t=249.07",
    )
    storyseg.index(replace(storyseg.segment(planted.BULLETIN), date="2024-05-14"), index)
    assert [each["thread"] for each in storyseg.search(index, "penguins")] == [hit["thread"]] * 2

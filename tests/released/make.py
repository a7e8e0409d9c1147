"""Makes the stored files of a release, from 0.2.0 on. Run it with the Python of that release."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import storyseg
from storyseg.text import Vocabulary

HERE = Path(__file__).resolve().parent
PROGRAMMES = HERE.parent / "programmes"
SCRATCH = Path(f"/tmp/storyseg-{storyseg.__version__}")  # the ledger records its inputs' paths
TABLE = """source,date,media,channel
bulletin.vtt,2024-05-13,https://example.org/a.mp3,Radio Port Avery
captions.srt,2024-05-14,https://example.org/b.mp4,Avery TV
"""


class Titler:
    """Stands for an endpoint, and fails on one story."""

    model = "mock"

    def __call__(self, text):
        return None if "penguin" in text else f"Written for {len(text)} characters"


def with_few_terms(model):
    """A vocabulary of just these programmes' terms keeps the file small."""
    analyzer, cutter = model.method.analyzer, model.method.cutter
    counts = (analyzer.count(cutter.cut(each)) for each in storyseg.read_all(PROGRAMMES))
    kept = sorted({model.vocabulary(term) for each in counts for term in each.terms} - {-1})
    return replace(
        model,
        vocabulary=Vocabulary([model.vocabulary.terms[index] for index in kept]),
        weights={**model.weights, "vectors": model.weights["vectors"][kept]},
    )


shutil.copytree(PROGRAMMES, SCRATCH / "archive")
os.chdir(SCRATCH)
Path("table.csv").write_text(TABLE)

with_few_terms(storyseg.load()).save("small.storyseg")
storyseg.batch(
    "archive", "batch", "small.storyseg", format="csv", metadata="table.csv", titler=Titler()
)
Path("desks.csv").write_text("id,desk\npodcast.txt,Features\n")
storyseg.index("batch", "index.db", metadata="desks.csv")
if storyseg.__version__ != "0.2.0":
    bench = ["bench", "affinity", "--scale", "0.1", "--seconds", "0", "--json", "bench.json"]
    subprocess.run([sys.executable, "-m", "storyseg", *bench], check=True)

for name in ("small.storyseg", "table.csv", "desks.csv"):  # the batch holds a copy of the model
    os.remove(name)
shutil.rmtree("archive")
shutil.copytree(SCRATCH, HERE / storyseg.__version__, dirs_exist_ok=True)
shutil.rmtree(SCRATCH)

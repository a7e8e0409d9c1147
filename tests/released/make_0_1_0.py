"""How the files in 0.1.0/ were made. Run it with the Python of an installed 0.1.0 (d42e990)."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from storyseg.terms import Vocabulary

import storyseg

HERE = Path(__file__).resolve().parent
PROGRAMMES = sorted((HERE.parent / "programmes").iterdir())
SCRATCH = Path("/tmp/storyseg-0.1.0")  # the ledger records its inputs' paths


def with_few_terms(model):
    """A vocabulary of just these programmes' terms keeps the file small."""
    analyzer, cutter = model.method.analyzer, model.method.cutter
    terms = {
        t for path in PROGRAMMES for t in analyzer.count(cutter.cut(storyseg.read(path))).terms
    }
    kept = sorted(model.vocabulary(term) for term in terms if model.vocabulary(term) >= 0)
    return replace(
        model,
        vocabulary=Vocabulary([model.vocabulary.terms[index] for index in kept]),
        weights={**model.weights, "vectors": model.weights["vectors"][kept]},
    )


def command(*arguments):
    subprocess.run([sys.executable, "-m", "storyseg", *arguments], check=True)


shutil.copytree(PROGRAMMES[0].parent, SCRATCH / "archive")
os.chdir(SCRATCH)
for path in Path("archive").iterdir():
    os.utime(path, (1_700_000_000, 1_700_000_000))

command("segment", "archive", "-o", "saved.corpus.jsonl")
start = with_few_terms(storyseg.load())
storyseg.train("fusion", "saved.corpus.jsonl", start=start, epochs=2).save("taught.storyseg")
command("segment", "archive", "-m", "taught.storyseg", "-o", "taught.jsonl")
command("segment", "archive", "-m", "taught.storyseg", "--granularity", "3", "-o", "fine.jsonl")
command("segment", "archive", "-o", "builtin.jsonl")
command("batch", "archive", "--include", "*.txt", "-o", "half-finished")
odds = {
    path.name: storyseg.segment(path, "taught.storyseg").workings.scores.rewards.round(3).tolist()
    for path in PROGRAMMES
}
Path("taught.odds.json").write_text(json.dumps(odds) + "\n")
shutil.rmtree("archive")
shutil.copytree(SCRATCH, HERE / "0.1.0", dirs_exist_ok=True)
shutil.rmtree(SCRATCH)

"""The page of `storyseg evaluate --html`: scores, and then each programme's units."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from storyseg.corpus import Programme
from storyseg.evaluation.intervals import in_words, timed_f1_key, with_interval
from storyseg.evaluation.report import Hypothesis, Measures, NamedReports
from storyseg.text import Cutter
from storyseg.writing.timeline import escaped, strip

_STYLE = """
body { max-width: 1100px; margin: auto; padding: 8px 20px; font: 15px/1.5 system-ui, sans-serif; }
h3 { margin: 18px 0 4px; font-size: 15px; overflow-wrap: anywhere; }
.scores { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 4px 18px 4px 0; text-align: left; border-bottom: 1px solid #8884; }
.units { display: grid; grid-template-columns: minmax(0, 9em) 3em minmax(50%, 1fr); gap: 3px 6px; }
.units span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; font-size: 13px; }
"""


def comparison_page(
    references: Sequence[Programme], models: NamedReports, baselines: NamedReports
) -> str:
    first_name, first = models[0]
    worst_first = sorted(range(len(references)), key=lambda at: _f1(first.measures[at]))
    programmes = "\n".join(
        _programme(references[at], [(name, report.measures[at]) for name, report in models])
        for at in worst_first
    )
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Evaluation · storyseg</title><style>{_STYLE}</style>
<h1>Scores on {len(references)} programmes</h1>
<div class="scores">{_scores([*models, *baselines])}</div>
{"".join(f"<p>{escaped(line)}</p>" for line in in_words(models))}
<p>In brackets are 95% bootstrap intervals over programmes. f1 is within {first.tolerance_words}
words. For pk and wd, lower is better. The baselines are told the true number of stories.</p>
<h2>Programmes, the worst for {escaped(first_name)} first</h2>
<p>Each model's F1 stands beside its units. Stories are blue, and other units grey.</p>
{programmes}
</html>
"""


def _f1(measures: Measures) -> float:
    matches = measures.near or measures.timed
    return matches.f1 if matches else 0


def _scores(reports: NamedReports) -> str:
    wanted = ("f1", "f1_exact", timed_f1_key(reports[0][1]), "pk", "wd", "other_f1")
    keys = [key for key in wanted if any(key in report for _, report in reports)]
    header = "".join(f"<th>{key}</th>" for key in ("", *keys))
    rows = (
        f"<tr><th>{escaped(name)}</th>"
        + "".join(f"<td>{with_interval(report, key)}</td>" for key in keys)
        + "</tr>"
        for name, report in reports
    )
    return f"<table><tr>{header}</tr>{''.join(rows)}</table>"


def _programme(reference: Programme, results: Sequence[tuple[str, Measures]]) -> str:
    blocks = Cutter("given").cut(reference)
    firsts = [0, *(reference.boundaries or ())]
    truth = Hypothesis(firsts, None, reference.kinds or [None] * len(firsts))

    def row(name: str, score: str, found: Hypothesis, titles: Sequence[str | None] = ()) -> str:
        """A strip of units, scaled by words. A boundary known only by its time goes to the next block."""
        at = found.blocks or np.searchsorted(np.asarray(blocks.starts), found.starts or ()).tolist()
        lengths = (b - a for a, b in pairwise(blocks.word_offsets[[0, *at[1:], -1]].tolist()))
        labels = [title or "" for title in titles] or [""] * len(at)
        units = strip(zip(lengths, found.kinds, labels))
        return f'<span title="{escaped(name)}">{escaped(name)}</span><span>{score}</span>{units}'

    rows = [row("reference", "", truth, reference.titles or ())]
    rows += [row(name, f"{_f1(each):.2f}", each.found) for name, each in results]
    return f'<h3>{escaped(reference.id)}</h3><div class="units">{"".join(rows)}</div>'

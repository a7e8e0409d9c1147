"""Cut transcripts of news, podcasts, lectures and meetings into stories.

```python
import storyseg

result = storyseg.segment("examples/bulletin.vtt", min_seconds=20)
for story in result.stories:
    print(story.start, story.end, story.kind, story.title)
print(result.render("youtube"))
```

`segment` cuts one transcript and `batch` a whole archive. `index` makes the results ready for
`search`, `threads` and `airtime`. `train` makes a model, `evaluate` scores one, and `load` opens one.

A user's mistake raises `InputError`, `ModelError` or `UsageError`. Each of those is both a
`StorysegError` and a `ValueError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from storyseg._version import __version__
from storyseg.errors import InputError, ModelError, StorysegError, UsageError

if TYPE_CHECKING:
    from storyseg import kernels, metrics, topics
    from storyseg.batching import batch
    from storyseg.corpus import Programme
    from storyseg.evaluation.scoring import evaluate
    from storyseg.indexing.airtime import airtime
    from storyseg.indexing.finding import search, threads
    from storyseg.indexing.writer import index
    from storyseg.models import Model, load, segment
    from storyseg.reading.api import read, read_all, read_corpus
    from storyseg.results.chat import ChatTitler
    from storyseg.results.export import export
    from storyseg.segmentation import Segmentation, Story
    from storyseg.training import train
    from storyseg.transcript import Cue, Transcript

__all__ = [
    "ChatTitler",
    "Cue",
    "InputError",
    "Model",
    "ModelError",
    "Programme",
    "Segmentation",
    "Story",
    "StorysegError",
    "Transcript",
    "UsageError",
    "__version__",
    "airtime",
    "batch",
    "evaluate",
    "export",
    "index",
    "kernels",
    "load",
    "metrics",
    "read",
    "read_all",
    "read_corpus",
    "search",
    "segment",
    "threads",
    "topics",
    "train",
]

# Each name is imported from its module on first use, which keeps the command's start-up short.
_HOMES = {
    "indexing.airtime": ["airtime"],
    "indexing.finding": ["search", "threads"],
    "indexing.writer": ["index"],
    "batching": ["batch"],
    "corpus": ["Programme"],
    "evaluation.scoring": ["evaluate"],
    "results.export": ["export"],
    "results.chat": ["ChatTitler"],
    "models": ["Model", "load", "segment"],
    "reading.api": ["read", "read_all", "read_corpus"],
    "segmentation": ["Segmentation", "Story"],
    "training": ["train"],
    "transcript": ["Cue", "Transcript"],
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"storyseg.{module}"), name)
    if name in __all__:  # kernels, metrics or topics
        return import_module(f"storyseg.{name}")
    raise AttributeError(f"module 'storyseg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

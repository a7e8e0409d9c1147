"""Slower segmenters than the benchmark's own peer, as their users would run them. Each takes sentences and gives boundaries."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from storyseg.arrays import unit_rows
from storyseg.benchmarks.embedding_peer import Embedder
from storyseg.recipes import DEFAULT

Segmenter = Callable[[list[str]], list[int]]
TEXTTILING, MINILM = "nltk TextTiling", "MiniLM with ruptures"
_REPOSITORY = "Xenova/all-MiniLM-L6-v2"


def texttiling() -> Segmenter:
    from nltk.tokenize import TextTilingTokenizer

    tokenizer = TextTilingTokenizer(stopwords=dict(DEFAULT.terms.function_words)["english"].split())

    def segment(sentences: list[str]) -> list[int]:
        """It cuts only between paragraphs, so each sentence is made one."""
        starts = list(accumulate(len(sentence) + 2 for sentence in sentences))
        ends = list(accumulate(map(len, tokenizer.tokenize("\n\n".join(sentences)))))[:-1]
        return sorted({int(np.searchsorted(starts, end)) + 1 for end in ends} - {len(sentences)})

    return segment


def minilm_embedder() -> Embedder:
    """Centred sentence embeddings, by int8 ONNX on one thread."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(_REPOSITORY, "tokenizer.json"))
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        hf_hub_download(_REPOSITORY, "onnx/model_quantized.onnx"), options
    )

    def embed(batch: list[str]) -> np.ndarray:
        ids, mask = np.array(
            [(each.ids, each.attention_mask) for each in tokenizer.encode_batch(batch)]
        ).swapaxes(0, 1)
        states = session.run(
            None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        )[0]
        return (states * mask[..., None]).sum(axis=1)

    def embed_all(sentences: list[str]) -> np.ndarray:
        order = np.argsort([len(sentence) for sentence in sentences])  # so that little is padded
        batches = [
            embed([sentences[i] for i in order[at : at + 16]]) for at in range(0, len(order), 16)
        ]
        vectors = unit_rows(np.concatenate(batches))[np.argsort(order)]
        return unit_rows(vectors - vectors.mean(axis=0))

    return embed_all

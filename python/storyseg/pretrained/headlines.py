"""flan-t5-base with our adapter, which writes titles for an English story."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer, T5ForConditionalGeneration

from storyseg.pretrained.adapters import add_adapters, loaded, quickest_device, without_adapters
from storyseg.pretrained.bases import FLAN_T5

WEIGHTS = Path(__file__).parents[1] / "data" / "large-titles.safetensors"
PROMPT = "title: "
_RANK, _LONGEST_INPUT, _LONGEST_TITLE, _BEAMS = 8, 512, 24, 8  # tokens


class HeadlineWriter:
    def __init__(self) -> None:
        """Load the base model with an untrained adapter. `trained` loads ours."""
        self.tokenizer = loaded(AutoTokenizer, FLAN_T5)
        self.network = loaded(T5ForConditionalGeneration, FLAN_T5)
        with torch.random.fork_rng([]):
            add_adapters(self.network, [self.network.encoder, self.network.decoder], _RANK)

    @classmethod
    def trained(cls) -> HeadlineWriter:
        writer = cls()
        for name, value in load_file(WEIGHTS).items():
            writer.network.get_parameter(name).data = value.float()
        writer.network.to(*quickest_device()).eval()
        return writer

    def encoded(self, texts: list[str]) -> Any:
        return self.tokenizer(
            texts, truncation=True, max_length=_LONGEST_INPUT, padding=True, return_tensors="pt"
        ).to(self.network.device)

    @torch.inference_mode()
    def titles(self, text: str) -> list[str]:
        """Candidate titles for the text, the likeliest first."""
        found = self.network.generate(
            **self.encoded([PROMPT + text]),
            num_beams=_BEAMS,
            num_return_sequences=_BEAMS,
            max_new_tokens=_LONGEST_TITLE,
            no_repeat_ngram_size=3,
            bad_words_ids=[[self.tokenizer.unk_token_id]],
        )
        return list(dict.fromkeys(self.tokenizer.batch_decode(found, skip_special_tokens=True)))

    @torch.inference_mode()
    def support(self, title: str, text: str) -> float:
        """The log odds that the text supports the title, by the base model without our adapter."""
        question = f'\n\nBased on the paragraph above can we conclude that "{title}"?\n\nOPTIONS:\n- Yes\n- No'
        ask = self.tokenizer(question)["input_ids"]
        read = self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]
        ids = torch.tensor([read[: _LONGEST_INPUT - len(ask)] + ask], device=self.network.device)
        start = torch.full_like(ids[:, :1], self.network.config.decoder_start_token_id)
        with without_adapters(self.network):
            logits = self.network(input_ids=ids, decoder_input_ids=start).logits[0, 0].float()
        yes, no = (self.tokenizer(word)["input_ids"][0] for word in ("Yes", "No"))
        return float(logits[yes] - logits[no])

"""Make a noisy student's texts, in which a masked language model has replaced some words."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ... import config
from ...corpus.text import fingerprint
from ...daters.neural.base import backbone_identity, require_torch
from ...storage import digest, remembered

_WORD = re.compile(r"(?<![\w\\])[A-Za-z]{2,}(?!\w)")
_MOST_TOKENS = 512
_CANDIDATES = 20


def with_noise(
    texts: Sequence[str], masker: str, share: float, report: Callable[[int, int], None]
) -> list[str]:
    """Add noise to texts. Each is seeded by itself, so that it comes out alike in any company."""

    @cache
    def loaded() -> tuple[Any, Any]:
        require_torch()
        from transformers import AutoModelForMaskedLM

        from ...daters.neural.network import pretrained

        return pretrained(AutoModelForMaskedLM, masker, _MOST_TOKENS)

    store = config.home() / "noise" / f"{digest(backbone_identity(masker), share)}.sqlite"
    return remembered(
        lambda new: [_replace_words(text, share, *loaded()) for text in new], texts, store, report
    ).tolist()


def _replace_words(text: str, share: float, model: Any, tokenizer: Any) -> str:
    """Fill all masks in one pass, each with the likeliest whole word that is not the original."""
    import torch

    rng = np.random.default_rng(int(fingerprint(text), 16))
    text = text.replace(tokenizer.mask_token, " ")
    chosen = [word for word in _WORD.finditer(text) if rng.random() < share]
    masked = _spliced(text, chosen, [tokenizer.mask_token] * len(chosen))
    tokens = torch.tensor([tokenizer.backend_tokenizer.encode(masked).ids])
    with torch.no_grad():
        logits = model.eval()(tokens).logits[tokens == tokenizer.mask_token_id]
    fills = []
    for word, best in zip(chosen, logits.topk(_CANDIDATES).indices.tolist(), strict=False):
        options = (tokenizer.decode([token]).strip() for token in best)
        fill = next((o for o in options if o.isalpha() and o.lower() != word[0].lower()), word[0])
        fills.append(fill.capitalize() if word[0].istitle() else fill)
    return _spliced(text, chosen[: len(fills)], fills)  # masks past the model's reach stay words


def _spliced(text: str, words: list[re.Match[str]], fills: list[str]) -> str:
    for word, fill in zip(reversed(words), reversed(fills), strict=True):
        text = text[: word.start()] + fill + text[word.end() :]
    return text

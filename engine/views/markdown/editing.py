"""Make our own talk or story ready for somebody to translate."""

import json
import re
from collections.abc import Mapping

from .voice import FAMILIES, KEYS, MONTHS, Voice


def with_words_listed(markdown: str, words: Mapping[str, str], voice: Voice) -> str:
    """List every key under `words:` with its English, each behind a #.

    The keys are those of `words`, and all that `voice` was asked for while the file was built.
    """
    asked = dict(voice.asked)
    if any(f"date.{month}" in asked for month in MONTHS):
        asked = {f"date.{month}": month for month in MONTHS} | asked
    of_the_run = {key: asked.pop(key) for key in KEYS if key in asked}
    of_the_run |= {key: asked.pop(key) for key in sorted(asked) if key.startswith(FAMILIES)}
    listed = {**of_the_run, **words, **asked}
    lines = "".join(f"  # {_as_key(key)}: {_quoted(text)}\n" for key, text in listed.items())
    return markdown.replace("\nwords:\n", f"\nwords:\n{lines}", 1)


def _as_key(key: str) -> str:
    return key if re.fullmatch(r"[\w.]+", key) else _quoted(key)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)

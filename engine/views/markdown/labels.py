"""A file's `labels`: its own phrases in place of those of the charts and figures."""

import re
from collections.abc import Iterable, Mapping


def translate(text: str, labels: Mapping[str, str]) -> str:
    """Each of the phrases is replaced where it stands whole, the longest first, and only once.

    The name of a `{slot}` is no phrase.
    """
    phrases = sorted(filter(None, labels), key=len, reverse=True)
    patterns = (
        rf"(?<=\d){re.escape(p)}(?=\d)" if p in ".," else rf"(?<![\w{{]){re.escape(p)}(?!\w)"
        for p in phrases
    )
    return re.sub("|".join(patterns), lambda found: labels[found[0]], text) if phrases else text


def phrases_in(texts: Iterable[str]) -> list[str]:
    """Each once, cut at numbers, tags and sentence ends, so that a label outlives a retraining."""
    cuts = r"<[^>]*>|&#?\w+;|(?<!\w)\d(?:[\d.,]*\d)?%?(?!\w)|[.;:](?:\s|$)"
    parts = (part.strip(" \n,–−-+=·") for text in texts for part in re.split(cuts, text))
    return list(dict.fromkeys(part for part in parts if re.search(r"[^\W\d]{2}", part)))

"""A blend's shares in an address, as `a_tfidf=70&a_encoder=30`: in any proportion."""

import math
from collections.abc import Mapping, Sequence

from .bench import Shares, in_percent


def key(side: str, model: str) -> str:
    return f"{side.lower()}_{model}"


def of_side(side: str, query: Mapping[str, str]) -> dict[str, str]:
    """The weights as they were typed, by model."""
    start = key(side, "")
    return {name.removeprefix(start): query[name] for name in query if name.startswith(start)}


def read(side: str, query: Mapping[str, str], models: Sequence[str]) -> tuple[Shares, str]:
    """The shares, or none; and what is wrong with the link. A weight that is left out is 0."""
    typed = {name: text for name, text in of_side(side, query).items() if name in models}
    weights = {name: _weight(text) for name, text in typed.items()}
    most = max((weight or 0 for weight in weights.values()), default=0)
    shares = in_percent({name: (weights.get(name) or 0) / most for name in models}) if most else {}
    if bad := [f"{key(side, n)}={typed[n][:20]}" for n, w in weights.items() if w is None]:
        then = "it counts as 0" if shares else f"blend {side} starts afresh"
        return shares, f"In the link, {' and '.join(bad[:5])} is no weight of 0 or more, so {then}."
    if typed and not shares:
        return shares, f"All weights are zero in the link's blend {side}, so it starts afresh."
    return shares, ""


def _weight(text: str) -> float | None:
    try:
        weight = float(text.removesuffix("%"))
    except ValueError:
        return None
    return weight if 0 <= weight < math.inf else None

"""What a reader should know before trusting a run's figures."""

from collections.abc import Iterator

import pandas as pd

from ..corpus.splits import kept_together
from ..corpus.years import share_naming_their_year
from ..scale import Scale

_FEW = 30
_FLATTERING = 0.2


def notes_on(papers: pd.DataFrame, scale: Scale) -> Iterator[str]:
    test = papers[papers["split"] == "test"]
    if (count := kept_together(test).nunique()) <= _FEW:
        what = (
            f"documents or groups, whose {scale.items} err alike"
            if "group" in test
            else scale.items
        )
        yield (
            f"The figures rest on only {count} test {what}, so little can be known: go by their "
            "intervals."
        )
    if scale.is_date and (share := share_naming_their_year(test)) > _FLATTERING:
        yield (
            f"{share:.0%} of the test {scale.items} name their own year, so the figures are "
            "flattered. The quiz's cards show no year."
        )

"""Write the notes that a reader should know before trusting a run's figures."""

from collections.abc import Iterator

import pandas as pd

from ..corpus.years import MANY, share_naming_their_year
from ..scale import Scale

_FEW = 30


def notes_on(rows: pd.DataFrame, scale: Scale) -> Iterator[str]:
    test = rows[rows["split"] == "test"]
    count = test["group"].nunique() if "group" in test else len(test)
    if count <= _FEW:
        what = "documents or groups" if "group" in test else scale.items
        yield f"The figures rest on only {count} test {what}, so little can be known from them."
    if scale.is_date and (share := share_naming_their_year(test)) > MANY:
        yield (
            f"{share:.0%} of the test {scale.items} name their own year, so the figures are "
            "flattered. The quiz's cards show no year."
        )

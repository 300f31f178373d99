"""Fewer rows, for work that gains nothing from more."""

import pandas as pd


def sample_rows(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    """The same rows each time, in their order. A table of no more than that stays whole."""
    if len(rows) <= most:
        return rows
    return rows.sample(most, random_state=0).sort_index()

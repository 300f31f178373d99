"""Take fewer rows, for work that gains nothing from more."""

import pandas as pd


def sample_rows(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    """Draw at most so many rows. They are the same each time, and keep their order."""
    if len(rows) <= most:
        return rows
    return rows.sample(most, random_state=0).sort_index()

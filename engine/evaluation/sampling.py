"""Fewer rows, for work that gains nothing from more."""

import pandas as pd


def sample_rows(papers: pd.DataFrame, most: int) -> pd.DataFrame:
    """The same rows each time, in their order. A table of no more than that stays whole."""
    if len(papers) <= most:
        return papers
    return papers.sample(most, random_state=0).sort_index()

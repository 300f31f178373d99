"""More text to train on: what follows each paper's opening."""

from itertools import pairwise

import numpy as np
import pandas as pd

from .text import clean

_SHORTEST = 0.1  # of an opening's length


def later_passages(papers: pd.DataFrame) -> pd.DataFrame:
    """The rest of each abstract, in pieces about as long as an opening.

    Columns: `row` (the paper's position), `text`, and `size`, as a share of an opening, up to 1.
    """
    usual, passages = papers["opening"].str.len().mean(), []
    for row, (whole, opening) in enumerate(zip(papers["abstract"], papers["opening"], strict=True)):
        rest = clean(whole)[len(opening) :]
        if len(rest) >= _SHORTEST * usual:
            words = rest.split()
            cuts = np.linspace(0, len(words), max(1, round(len(rest) / usual)) + 1).astype(int)
            texts = (" ".join(words[start:stop]) for start, stop in pairwise(cuts))
            passages += [(row, text, min(1, len(text) / usual)) for text in texts]
    return pd.DataFrame(passages, columns=["row", "text", "size"]).astype({"row": int})

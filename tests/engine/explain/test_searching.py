"""A search calls a term rare only if the term would have been counted."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import engine
from engine.config import PROJECT
from engine.errors import WhichNewerError
from engine.explain.counting import count_terms
from engine.explain.term_counts import Words
from engine.explain.terms import has_short_form

INVENTED = (
    "I am sure we don't need a new x-ray of O'Brien's type I pie, l'homme says. AT&T baked it "
    "on September 11 with the U.S. for $5 million; 我们的经济很好 and भारत का पानी."
)


def counted(text):
    rows = pd.DataFrame({"target": [2001.5, 2020.5] * 3, "opening": text})
    return count_terms(rows.assign(field="", category="")).assign(push=np.nan)


@pytest.mark.parametrize(
    ("query", "term"),
    [
        *(("I am", "i am"), ("a new", "a new"), ("don’t", "don't"), ("we don't", "we don't")),
        *(("I", "i"), ("type I", "type i"), ("x ray", "x-ray"), ("L'homme", "l'homme")),
    ],
)
def test_one_letter_words_and_contractions_are_counted(query, term):
    words = Words(counted(INVENTED))
    assert words.find(query) == term
    assert words.curve(term)["share"].tolist() == [1, 1]


@pytest.mark.parametrize("has_short_forms", [True, False])
def test_nothing_that_every_text_holds_is_called_rare(has_short_forms):
    table, pieces = counted(INVENTED), INVENTED.split()
    words = Words(table if has_short_forms else table[~table["term"].map(has_short_form)])
    said = []
    for query in ["经济", *pieces, *map(" ".join, pairwise(pieces))]:
        try:
            words.find(query)
        except WhichNewerError as error:
            said.append(str(error))
    assert said
    assert [message for message in said if "is not counted" not in message] == []
    with pytest.raises(WhichNewerError, match=r"not among the \d+ commonest terms"):
        words.find("zeppelin")


def test_a_stored_run_says_that_it_did_not_count_them():
    words = engine.load_run(PROJECT / "tests" / "stored" / "run-5").words
    for query in ("I am", "a new", "don't"):
        with pytest.raises(WhichNewerError, match="no counts of one-letter words"):
            words.find(query)

"""How a run of format 5 gets from a document's evidence to its date and interval."""

import numpy as np
import pandas as pd
import pytest

from engine.dating.older_runs.pooling import Evidence, fit_pooling


@pytest.fixture(scope="module")
def pooling():
    """Passages that shrink by half and miss by about 8 years; nearest documents that miss by 2."""
    draw = np.random.default_rng(0)
    truth = draw.uniform(1800, 2000, 300)
    excerpts = pd.DataFrame({"target": truth, "document": range(300), "group": range(300)}).assign(
        guess=1900 + (truth - 1900) / 2 + draw.normal(0, 5, 300),
        nearest=truth + draw.normal(0, 2.5, 300),
        scatter=2.0,
        similarity=draw.uniform(0.3, 0.5, 300),
        closeness=draw.uniform(0.9, 1.1, 300),
        passages=20,
    )
    return fit_pooling(excerpts, 20, (1800, 2000))


def with_nearest(*dates, similarity=0.5, closeness=1.1):
    """For a document whose passages say 1950."""
    return Evidence(*np.array([(1925, d, 2, similarity, closeness) for d in dates], float).T)


def test_the_nearest_documents_decide_unless_the_passages_rule_their_date_out(pooling):
    assert pooling.date(with_nearest(1958, 1830)) == pytest.approx([1958, 1950], abs=2)


def test_documents_that_are_unlike_the_text_have_no_say(pooling):
    assert pooling.date(with_nearest(1958, similarity=0.1)) == pytest.approx([1950], abs=2)


def test_the_interval_widens_where_the_two_disagree(pooling):
    agreed, apart, far_apart = pooling.reach(with_nearest(1950, 1935, 1910))
    assert 2 * agreed < apart < far_apart


def test_the_nearest_documents_cannot_narrow_a_new_authors_interval(pooling):
    known, stranger = (pooling.reach(with_nearest(1950, closeness=c))[0] for c in (1.1, 0.7))
    assert known < 5
    assert stranger == pytest.approx(16, abs=2)  # passages alone: 1.28 times 10 years, and more

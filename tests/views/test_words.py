"""The search in the browser finds what `Words.find` finds. All texts are invented."""

from base64 import b64encode
from itertools import pairwise

import numpy as np
import pytest

import engine
from engine.config import PROJECT
from engine.errors import WhichNewerError
from engine.views.words.page import words_page

from .in_node import in_node
from .typed_texts import PIECES

SEARCH = """
const [{ searcher, curveOf }, { fromBase64 }] = await Promise.all(
  ["words/search.js", "files.js"].map(web));
const loaded = [];
const find = searcher(given.counts, (name) => loaded.push(name) && fromBase64(given.files[name]));
const found = [];
for (const query of given.queries) found.push(await find(query));
return { loaded, found: found.map((each) => each.term ? curveOf(each, given.counts) : each) };"""
ASKED = [
    *("", "'", "I am", "a new", "don’t", "x ray", "X-ray", "AT&T", "September 11", "GPT-4"),
    *("AdS/CFT", "a/b", "$C^*$-algebra", r"\mathbb R", "large language models", "(LLMs),"),
]


def searched(run, queries):
    page, files = words_page(run)
    files = {name: b64encode(content) for name, content in files.items()}
    return in_node(SEARCH, counts=page.counts, files=files, queries=queries)


def without_guesses(message):
    """The two suggest spellings in their own ways."""
    return message.partition(" Did you mean")[0]


@pytest.mark.parametrize("name", ["arxiv", PROJECT / "tests" / "stored" / "run-5"])
def test_a_search_ends_as_in_python(name):
    run, rng = engine.load_run(name), np.random.default_rng(0)
    words, pieces = run.words, [str(piece) for piece in rng.permutation(PIECES)]
    counted = rng.choice(words.counts.index, 40).tolist()
    pairs = [rng.choice([" ", " ", "-", "/"]).join(pair) for pair in pairwise(pieces[:80])]
    queries = [*ASKED, *counted, *pieces, *pairs]
    for query, found in zip(queries, searched(run, queries)["found"], strict=True):
        try:
            term = words.find(query)
        except WhichNewerError as error:
            assert without_guesses(found) == without_guesses(str(error))
            continue
        assert found["term"] == term
        assert found["mean"] == pytest.approx(words.facts["date"][term])
        drawn = [list(point.values()) for point in found["points"]]
        assert np.allclose(drawn, words.curve(term).drop(columns="term"))


def test_a_search_loads_one_small_file_and_mends_a_slip(speeches):
    result = searched(speeches, ["railroadd"])
    assert "Did you mean “railroad”" in result["found"][0]
    _, files = words_page(speeches)
    (name,) = result["loaded"]
    assert len(files[name]) < 100_000 and len(files) <= 28

"""A text as people paste it is read as the plain one. All texts are invented."""

import json
from pathlib import Path

import numpy as np
import pytest

from engine.corpus.pasted import bare
from engine.corpus.sentences import opening

CASES = Path(__file__).parents[2] / "cases" / "pasted.jsonl"
PASTED = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
PLAIN = "We study a naïve flock. It turns at once."


def read(text):
    return opening(text, 0)


@pytest.mark.parametrize("case", PASTED, ids=lambda case: case["name"])
def test_a_pasted_abstract_is_the_plain_one(case):
    assert read(case["pasted"]) == case["plain"]
    assert bare(case["pasted"]).left_out
    assert bare(case["plain"]) == (case["plain"], [])


@pytest.mark.parametrize(
    "pasted",
    [
        f"Abstract{PLAIN}",
        f"## Abstract\n\n{PLAIN}",
        f"**Abstract:** {PLAIN}",
        f"arXiv:2403.01234v1 Announce Type: replace-cross  Abstract: {PLAIN}",
        f"Flocks\r\nA. Author\r\n(Dated: March 3, 2014)\r\n{PLAIN}",
        f"Flocks\nA. Author\n(Received 3 May 2014; published 9 June 2014)\n{PLAIN}",
        f"arXiv:1403.0123v2 [q-bio.PE] 4 Mar 2014\nFlocks\nA. Author\nAbstract. {PLAIN}",
        f"[Submitted on 4 Mar 2024]\nFlocks\nA. Author\nView PDF\nHTML (experimental)\n{PLAIN}",
        f"© 2015 Invented B.V. All rights reserved.{PLAIN}",
        f"© 2015 Invented Society. {PLAIN}",
        f"{PLAIN} (C) 2015 Invented Ltd. All rights reserved.",
        f"**{PLAIN}**",
        f"&lt;p&gt;{PLAIN}&lt;/p&gt;",
        '<div class="a">We study a na&iuml;ve flock.<br/>It turns at once.</div>',
        f"\x1b[1;31m{PLAIN}\x1b[0m",
        PLAIN.replace(". ", "._x000D_\n"),
        PLAIN.encode().decode("cp1252"),
    ],
)
def test_other_wrappings(pasted):
    assert read(pasted) == PLAIN


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        (r"It takes O(nlog⁡n)O(n\log n) steps.", r"It takes $O(n\log n)$ steps."),
        (r"For α\alphaα and nnn, x2x^2x2 grows.", r"For $α$ and $n$, $x^2$ grows."),
        (r"In Rd\mathbb{R}^d, kk-means fails.", r"In $\mathbb{R}^d$, $k$-means fails."),
        (r"At 10−310^{-3} K, ϵ≤1\epsilon \leq 1.", r"At $10^{-3}$ K, $ε\leq 1$."),
        ("For\n𝑛\nn birds and 𝑂(𝑛)O(n) seeds.", "For $n$ birds and $O(n)$ seeds."),
        (r"So x 2 {\displaystyle x^{2}} grows.", "So $x^{2}$ grows."),
        (r"The β$$\beta$$ phase and H2$H_2$ gas.", "The $β$ phase and $H_2$ gas."),
        (
            "A well-\nknown Yang-\nMills high-\nly im-\nproved",
            "A well-known Yang-Mills highly improved",
        ),
    ],
)
def test_formulas_and_words_come_out_whole(pasted, plain):
    assert read(pasted) == plain


@pytest.mark.parametrize(
    "text",
    [
        "Abstract interpretation is a method. Abstract State Machines are another.",
        "We leave it in the\nabstract. Then we go on.",
        "We did much.\nSummary\nIt went well.",
        "Both first-\nand second-order terms count.",
        "The mean <a> is below <p>, and a<b>c.",
        r"In pp collisions, t\bar t and B$\bar{B}$ pairs number 10^{10}, or N\sqrt{N}.",
        r"Take a $a$-module with $ν\nu$ and H$_2$O, for $5 or $10.",
        "No abstract algebra is needed.",
        "Deleted",
    ],
)
def test_an_ordinary_text_is_left_alone(text):
    assert bare(text) == (text, [])


@pytest.mark.parametrize(
    "text", ["[No abstract available]", "Abstract not available.", "<p>N/A</p>", "[deleted]", "NaN"]
)
def test_a_placeholder_is_no_text(text):
    assert bare(text).text == ""


def test_any_text_is_taken_and_a_bare_one_stays():
    pieces = r"Abstract|: |<p>|</p>|&amp;|-|x|x|2|^|_|{|}|$|\|\alpha|α|𝑥|\(|\)|\bar| |é".split("|")
    rng = np.random.default_rng(0)
    for _ in range(3000):
        once = read("".join(rng.choice([*pieces, "\n"], rng.integers(1, 12))))
        assert bare(once) == (once, [])

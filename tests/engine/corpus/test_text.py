"""Cleaning and the sentence cut, on invented texts."""

import random
import textwrap
import time
import unicodedata

import pytest

from engine import clean, opening
from engine.corpus.keywords import index_terms
from engine.corpus.text import hints_at_date


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("Gödel", [r"G\"odel", r"G\"{o}del", r"G{\"o}del", r"G{\"{o}}del", "Go\u0308del"]),
        ("Erdős", [r"Erd\H{o}s", r"Erd{\H o}s", r"Erd\H os"]),
        ("naïve Čech", [r"na\"\i ve \v{C}ech", r"na\"{\i}ve \v Cech", r"na{\"\i}ve {\v C}ech"]),
        ("Bjørn 5 Å thick", [r"Bj\o rn 5 \AA thick", r"Bj{\o}rn 5 \AA{} thick"]),
        ("$α$", [r"$\alpha$", r"${\alpha}$"]),
        (
            "$αx + Ω_μ$ and β rays",
            [r"$\alpha x + \Omega_{\mu}$ and \beta rays", "$α x + Ω_µ$ and β rays"],
        ),
        ("$φε$", [r"$\phi \epsilon$", "$ϕϵ$"]),
        ('a "fine" day--or not', ["a “ﬁne” day–or not", '  a "fine"\r\n day--or\u00a0not\n']),
    ],
)
def test_spellings_become_one(expected, spellings):
    assert {clean(text) for text in [expected, *spellings]} == {expected}


@pytest.mark.parametrize(
    "text", [r"$\varepsilon \pitchfork \mult$", r"$a \\alpha$", r"$\{α\}$", r"\cite{x} \rm \left("]
)
def test_other_tex_is_left_alone(text):
    assert clean(text) == text


def test_clean_is_idempotent_and_blind_to_wrapping():
    rng = random.Random(0)
    pieces = [
        *"${}\\ \n.()ao'\"",
        r"\alpha",
        r"\"",
        r"\c",
        r"\i",
        "é",
        "\u0301",
        "β",
        "\u200b",
        "We",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 14)))
        cleaned = clean(text)
        wrapped = textwrap.fill(text, 5, break_long_words=False)
        assert clean(cleaned) == cleaned == clean(wrapped)
        assert clean(unicodedata.normalize("NFD", cleaned)) == cleaned
        assert cleaned.startswith(opening(text))


@pytest.mark.parametrize(
    "first",
    [
        "We bake pies, e.g. Apple pies, i.e. The best.",
        "Baker et al. Found none, cf. Fig. 3.",
        "See Phys. Rev. Lett. 1, 23 and Phys. Rev. A 4, 56 for pies.",
        "The pie of J. R. R. Baker and A. Cook is round.",
        "It weighs 3.14 kg in the U.S. Midwest.",
        "Let $x = 1. Y$ be a pie and $$a. B$$ a tart.",
        "Take the pie $x = 1.$",
        "Take the pie $$ x = 1. $$",
        "Take a group G.",
        "We bake pies, tarts, etc.",
        "A pie [Bak. Today 3. In press] is round.",
        "The steps are: 1. Bake the pie.",
        "It costs $5 or $10.",
        'Is it "a pie?"',
    ],
)
def test_the_cut_finds_the_sentence_end(first):
    assert opening(f"{first} We eat it. It is gone.") == f"{first} We eat it."
    assert opening(f"We bake. {first} We eat it.") == f"We bake. {first}"
    assert opening(f"We bake. {first}") == f"We bake. {first}"


def test_a_sentence_may_begin_with_a_formula():
    assert opening("We count to $n$. $G$ is big. More.") == "We count to $n$. $G$ is big."


@pytest.mark.parametrize("piece", ["$", "(", "[", "\\(", "a. ", "$1 ", "(a) ", "x"])
def test_long_runs_of_one_thing_are_quick(piece):
    started = time.monotonic()
    assert opening(piece * 20_000)
    assert time.monotonic() - started < 5


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("since 1998", True),
        ("in the 1970s", True),
        (r"\cite{Baker2003}", True),
        ("see pie-th/0103012", True),
        ("see 0704.9999", True),
        ("event XY150914", True),
        ("at PIES'98", True),
        ("with 300 pies at 3.14159 K", False),
        ("of 1024 bits", False),
    ],
)
def test_date_hints(text, hints):
    assert hints_at_date(text) is hints


def test_index_terms_are_rare_repeated_words_in_alphabetical_order():
    text = r"A zebra or Zebras can eat an apple pie in 1999 with $\kappa$ \emph{DNA} and a cake."
    background = [text] * 5 + ["A cake is here."] * 50 + ["An apple."] * 3
    assert index_terms([text], background) == [["apple pie", "cake", "DNA", "eat", "zebra"]]
    many = " or ".join(f"{letter}{letter}x" for letter in "abcdefghijkl")
    assert len(index_terms([many], [many, "Nothing."])[0]) == 8

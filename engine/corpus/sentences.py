"""Cut a text to its first sentences."""

import re
from collections.abc import Iterator
from itertools import islice

from ..errors import WhichNewerError
from ..tables.rows import MOST_CHARACTERS
from .pasted import bare
from .text import MATHS, clean

_NEVER_LAST = set("e.g eg i.e ie cf c.f vs v.s viz resp w.r.t a.k.a dr prof mr mrs st".split())
# After these, as after an initial, a sentence ends only if a typical first word follows.
_SELDOM_LAST = set(
    """al etc et ca approx p pp v vol no nos fig figs eq eqs eqn ref refs sec sect ch chap thm prop
    ed eds jr sr inc ltd co corp univ dept sp spp var subsp ph.d jan feb aug sept oct nov dec
    """.split()
)
_JOURNAL_WORDS = set(
    """Acad Adv Alg Am Amer Anal Angew Ann Annu Appl Arch Assoc Astr Astron Astrophys At Biol
    Biophys Bull Calc Camb Can Chem Chin Class Comb Combin Comm Commun Comp Comput Cond Condens Conf
    Contemp Cryst Diff Differ Disc Discr Dyn Ecol Econ Electron Eng Engrg Equ Ergod Eur Europhys Exp
    Fiz Found Funct Gen Geom Geophys Grav Ind Inf Inform Inst Instr Instrum Int Intell Intern
    Internat Inv Invent Jour Jpn Lett Lond Mach Mag Magn Mat Mater Math Mech Med Mem Meth Mod Mol
    Mon Nat Natl Nauk Not Nuc Nucl Num Numer Oper Opt Optim Phil Philos Phy Phys Pol Prob Probab
    Proc Prog Publ Quant Rel Relativ Rep Res Rev Roy Sci Scr Ser Soc Sov Stat Statist Stoch Struct
    Stud Supercond Suppl Symp Syst Tech Technol Teor Th Theo Theor Theoret Topol Trans Var Zh
    """.split()
)
_FIRST_WORDS = set(
    """A After All Also Although Among An Another Applying As Assume Assuming At Based Because Both
    But By Consider Define Denote Despite Due Each Finally First For From Furthermore Given He Hence
    Here However If In It Its Let Many More Moreover Most Motivated Namely Now On One Our Previous
    Recent Recently Several She Since Some Specifically Such Suppose That The Their Then There
    Therefore These They This Those Thus To Two Under Unfortunately Using We What When Where Whereas
    While With Yet""".split()
)

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\)){1,250}\)|\[[^\[\]]{1,250}\]")
_INNER_STOP = re.compile(r"[.?!](?![)\]]$)")
_FORMULA_STOP = re.compile(r"(?<!\\right)(?<!\.\w)(?<!\.)\. ?(?:\$+|\\[)\]])$")
_STOP = re.compile(r"""[.?!]["')\]}]*(?= (?P<next>\S+))|[。！？]+["'」』）]*""")
_LAST_WORD = re.compile(r"[\w.^]*$")
_INITIALS = re.compile(r"\A(?:[A-ZÀ-ÞŁŠŽ]|(?:[^\W\d]\.)+[^\W\d])\Z")
_LIST_NUMBER = re.compile(r"(?:^|(?:[:;]|(?P<after>\w*)\.) )\d\d?$")
TABLES = {
    "never_last": _NEVER_LAST,
    "seldom_last": _SELDOM_LAST,
    "journal_words": _JOURNAL_WORDS,
    "first_words": _FIRST_WORDS,
    "brackets": _BRACKETS,
    "inner_stop": _INNER_STOP,
    "formula_stop": _FORMULA_STOP,
    "stop": _STOP,
    "last_word": _LAST_WORD,
    "initials": _INITIALS,
    "list_number": _LIST_NUMBER,
}
"""`web/dating/sentences.js` cuts a text in the same way, by these tables."""


def opening(text: str, sentences: int = 2) -> str:
    """Clean a text and cut it to its first sentences. This is all that a dater ever sees.

    If `sentences` is 0, the whole text is kept.
    """
    if len(text) > MOST_CHARACTERS:
        raise WhichNewerError(f"A text may have {MOST_CHARACTERS:,} characters, not {len(text):,}.")
    while (tidied := clean(bare(text).text)) != text:
        text = tidied
    if not sentences:
        return text
    end = next(islice(sentence_ends(text), sentences - 1, None), len(text))
    return text[:end]


def shortened(text: str, most: int) -> str:
    """Cut a text to at most `most` characters, at a sentence's end or else at a word's."""
    if len(text) <= most:
        return text
    ends = [end for end in sentence_ends(text[: most + 50]) if most / 2 <= end <= most]
    return text[: ends[-1]] if ends else text[: most - 3].rsplit(" ", 1)[0] + "..."


def sentence_ends(text: str) -> Iterator[int]:
    """Find where each sentence of a cleaned text ends."""
    masked = _BRACKETS.sub(_hide_brackets, MATHS.sub(_hide_maths, text))
    for stop in _STOP.finditer(masked):
        before = text[max(0, stop.start() - 40) : stop.start()]
        following = stop["next"]  # none after a Chinese or Japanese stop, which is never in doubt
        if not following or (
            _can_begin(following) and (stop[0][0] != "." or _can_end(before, following))
        ):
            yield stop.end()


def _hide_maths(match: re.Match[str]) -> str:
    """Blank out a formula. A stop at its very end, as in "$x = 1.$", may end the sentence."""
    return "$" * (len(match[0]) - 1) + ("." if _FORMULA_STOP.search(match[0]) else "$")


def _hide_brackets(match: re.Match[str]) -> str:
    return _INNER_STOP.sub("_", match[0])


def _can_begin(word: str) -> bool:
    word = word.lstrip("([\"'`")
    plain_lower_case = word[:1].isascii() and word[:1].islower() and word.islower()
    return word[:1] not in ",;:." and not plain_lower_case


def _can_end(before: str, following: str) -> bool:
    word = "".join(_LAST_WORD.findall(before))
    if word.lower() in _NEVER_LAST and not word.isupper():
        return False
    if number := _LIST_NUMBER.search(before):  # "Steps: 1. Bake" goes on, "see Fig. 1. We" ends
        return (number["after"] or "").lower() in _SELDOM_LAST
    if word.lower() in _SELDOM_LAST or word in _JOURNAL_WORDS or _INITIALS.fullmatch(word):
        is_series = following.rstrip(",:") == "A" and word in _JOURNAL_WORDS  # Phys. Rev. A
        return following.rstrip(",:") in _FIRST_WORDS and not is_series
    return True

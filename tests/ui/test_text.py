import pytest

from ui.text import plain, with_tex


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        (r"An \emph{invented $x_1$} {\it pie}, 5\%", r"An invented $x_1$ pie\, 5\%"),
        (r"\[ a \] and $$b$$", "$a $ and $b$"),
        (r"Broken $\frac{a$ and $b", r"Broken \$\\frac\{a\$ and \$b"),
        ("$5 or $10", r"\$5 or \$10"),
    ],
)
def test_tex(source, markdown):
    assert with_tex(source).replace("\u2060", "") == markdown


def test_plain_text_is_escaped():
    assert plain("# <b>*a*</b>") == r"\# \<b\>\*a\*\<\/b\>"

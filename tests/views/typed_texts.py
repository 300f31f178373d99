"""Invented texts, put together by chance from what people type and paste."""

import numpy as np

from .. import invented

PIECES = [
    *invented.TIMELESS,
    *(word for era in invented.ERAS for word in era),
    *"""We the of a I is in and The We In It A LLMs graphene Congress Tonight herewith it's we're
    don’t “quoted” ‘so’ "plain" naïve Schrödinger cafe\u0301 İstanbul ΟΔΟΣ Straße ǅ ﬁeld µm ϵ
    1–2 so—called wait… −5 non‑local soft\xadly zero\u200bwidth \ufeff \x1c \x85 \xa0 \u3000 \u2028
    Привет мир. 经济很好。 日本語です！ 「はい。」 مرحبا שלום भारत ไทย 한국어 🙂 👩‍🔬 𠀀𠀁 x² ½ Ⅳ
    1998 2021. ١٩٩٨ ２００３ 一九九八年 公元前221 800 5,000 3.14 '98 GW150914 1890s 44 B.C. AD 79
    nineteen-eighty Twenties eighteenth century Twenty-First-Century $5 $10 __init__ constructor
    e.g. i.e. Dr. et al. Fig. 1. 2. J. R. U.S. Phys. Rev. Lett. ST. vs. etc. No. Steps: (see. It)
    [1. A] end. end? end! end." end.) . , ; : ( ) [ ] { } - -- / Abstract: Abstract ABSTRACT
    Summary **bold** n/a © 2020 rights reserved.""".split(" "),
    *r"""$x$ $\alpha$ $\Gamma_n^2$ $x=1.$ $$a.B$$ \(n\) \[m\] $\mathbb{R}$ \beta {\mu} \pi{} \\ \\o
    Schr\"odinger Erd\H{o}s \'{e} \`a \c c Bj\o rn \L ukasz na\"\i ve \v{\i} \"{x \ss \AA \emph{it}
    \constructor \$ $""".split(),
    *("$\\alpha \\beta$", "\n", "\r\n", "\t", "well-\nknown", "exam-\nple", "first-\nand"),
    *"<p> </p> <b> </b> <br> <a> x<y &amp; &lt; &nbsp; &eacute; &#39; &#x3b1; &nosuch; R&D".split(),
    *("\nAbstract\n", "arXiv:2101.00001v2 [cs.AI] 1 Jan 2021\n", "(Dated: May 5, 2001)"),
]


def typed_texts(count, seed=0):
    rng = np.random.default_rng(seed)
    texts = ["", " ", "n/a", "No abstract available.", "**All in bold.**", "a"]
    while len(texts) < count:
        pieces = [PIECES[place] for place in rng.integers(len(PIECES), size=rng.integers(1, 40))]
        texts.append("".join(piece + rng.choice([" "] * 9 + [""]) for piece in pieces))
    return texts

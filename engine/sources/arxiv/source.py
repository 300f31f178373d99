"""This source serves arXiv papers. The run holds no abstract: each is looked up when shown."""

from collections.abc import Callable, Sequence

import pandas as pd

from ...corpus.labelled import are_dated
from ...storage import Report
from ..base import Citation, Lookup, Source
from . import abstracts, ids

ACKNOWLEDGEMENT = (
    "Thank you to arXiv for use of its open access interoperability. This product was not "
    "reviewed or approved by, nor does it necessarily express or reflect the policies or "
    "opinions of, arXiv."
)
INVENTED = {
    "Chatbots": "Large language models (LLMs) have shown remarkable reasoning capabilities, yet "
    "they still struggle to plan a dinner party. We introduce GuestBench, a benchmark of seating "
    "plans for evaluating agents.",
    "Early Web": "We describe a Java applet that lets a mobile agent order pizza over the World "
    "Wide Web. The architecture is based on CORBA and XML, and some implementation issues are "
    "discussed.",
    "Graphene": "We report on the electronic transport through a graphene nanoribbon folded into "
    "a paper crane. The Dirac fermions at its beak behave like those of a topological insulator.",
    "Maths": "Let $G$ be a finite group in which every subgroup is shy. We prove that $G$ is "
    "solvable, answering a question that nobody has asked.",
}


class ArxivSource(Source):
    item, quantity, has_tex, is_remote = "paper", "submission date", True, True
    title, origin = "Papers", "from arXiv"
    credit, examples, prompt = ACKNOWLEDGEMENT, INVENTED, "An abstract, or an arXiv id or link"
    limits = (
        "The corpus is a sample whose mix of fields changes over the years. A revised abstract "
        "can be younger than its date."
    )
    id_in = staticmethod(ids.id_in)

    @staticmethod
    def recognises(corpus: pd.DataFrame) -> bool:
        return are_dated(corpus) and bool(corpus["id"].map(ids.is_id).all())

    def look_up(self, ids: Sequence[str], online: bool = True) -> Lookup:
        return abstracts.look_up(ids, online)

    def download(
        self, ids: Sequence[str], report: Report, warn: Callable[[str], None]
    ) -> list[str]:
        return abstracts.download(ids, report, warn)

    def public_id(self, text_id: str) -> str:
        return text_id

    def cite(self, row: "pd.Series") -> Citation:
        if not ids.is_id(paper := row["id"]):
            return super().cite(row)
        caption, link = self.given_citation(row)
        return Citation(caption or f"arXiv:{paper}", link or f"https://arxiv.org/abs/{paper}")

    def about(self, text_id: str) -> str:
        digits = text_id.rpartition("/")[2]
        return f", whose id says {'19' if digits[0] == '9' else '20'}{digits[:2]}-{digits[2:4]}"

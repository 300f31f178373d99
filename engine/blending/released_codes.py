"""An earlier release wrote other codes in place of ids. They are kept so that its entries join."""

from ..run import Run
from ..storage import digest

_SHIPPED_CORPORA = ("959fc4a5080c083959c8", "01dcd8bd145455108b8f")
"""These were the fingerprints of `arxiv` and `speeches`. The codes were salted with them."""


def released_codes(run: Run) -> dict[str, str]:
    """Map each code that the release may have written for this run to its id."""
    salts = (run.manifest["corpus"]["fingerprint"], *_SHIPPED_CORPORA)
    return {
        f"t{digest(salt, text_id)[:12]}": text_id
        for salt in salts
        for text_id in run.predictions["id"]
    }

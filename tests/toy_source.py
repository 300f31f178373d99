"""All that a new source takes: this file, and its class in the registry."""

from engine.sources.base import Citation, Lookup, Source

from . import invented

SHELF = invented.papers().assign(id=lambda table: "scroll-" + table["id"])


class ScrollSource(Source):
    item, credit = "scroll", "With thanks to an invented library."

    @staticmethod
    def recognises(corpus):
        return corpus["id"].str.startswith("scroll-").all()

    def look_up(self, ids, online=True):
        texts = SHELF.set_index("id")["abstract"].str.removesuffix(
            " This third sentence is cut off."
        )
        return Lookup(texts[list(ids)].to_dict(), "it is on loan")

    def cite(self, row):
        return Citation(f"Shelf mark {row['id'][-4:]}", f"https://library.example/{row['id']}")

"""arXiv's categories, gathered into a few broad fields."""

_ARCHIVES = {
    "Astronomy": "astro-ph",
    "Biology": "q-bio",
    "Computer science": "cs eess",
    "Economics and finance": "econ q-fin",
    "Mathematics": "math math-ph",
    "Physics": "physics cond-mat quant-ph gr-qc nlin hep-th hep-ph hep-ex hep-lat nucl-th nucl-ex",
    "Statistics": "stat",
}
_FIELDS = {archive: field for field, names in _ARCHIVES.items() for archive in names.split()}


def primary_category(categories: str) -> str:
    return categories.partition(" ")[0]


def field(categories: str) -> str:
    return _FIELDS.get(primary_category(categories).partition(".")[0], "Other")

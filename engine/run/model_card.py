"""Write the README that goes into a run."""

from collections.abc import Iterator

from ..daters import label
from ..evaluation.blending import percentages
from .manifest import Manifest, StageEntry

REFIT = "The weights were refitted on all rows. The figures are those from before the refit."
_CARD = """\
# Model card

These daters guess a text's {quantity} from {reading}. They are made to say
which of two texts is {comparative}. Their guesses shrink toward the middle of the range, so a
{guess}. `whichnewer evaluate --run FOLDER` prints
their results. This card is written by `whichnewer train`.

## Training

Recipe `{recipe}` on `{file}` (fingerprint `{fingerprint}`), labelled {first} to {last}.
Its splits are {splits}. The blend is {blend}.{more}

| Dater | Stage | Texts | Settings | Wall time |
|---|---|---|---|---|
{rows}

{about}"""
_IMPORTED = """
## Imported models

`whichnewer import` brought these models' guesses for the held-out rows. The run has no weights for
them, and cannot tell whether they had seen those rows.

| Model | From | Rescaled on `tune` |
|---|---|---|
"""


def model_card(manifest: Manifest) -> str:
    if not manifest["blend"]:
        return "# Model card\n\nThis run has a game, and too few documents to judge a model by.\n"
    card = _of_daters(manifest) if manifest["daters"] else "# Model card\n"
    rows = [
        f"| {label(name)} | `{entry['file']}` | {'yes' if entry['rescaled'] else 'no'} |\n"
        for name, entry in manifest.get("imported", {}).items()
    ]
    return card + _IMPORTED + "".join(rows) if rows else card


def _of_daters(manifest: Manifest) -> str:
    corpus = manifest["corpus"]
    rows = [
        _row(name, number, stage)
        for name, dater in manifest["daters"].items()
        for number, stage in enumerate(dater["stages"], 1)
    ]
    words = {
        "splits": ", ".join(f"`{split}` {n:,}" for split, n in corpus["papers"].items() if n),
        "blend": " + ".join(f"{n}% `{name}`" for name, n in percentages(manifest["blend"]).items()),
        "rows": "\n".join(rows),
        "reading": f"its first {n} sentences" if (n := manifest["sentences"]) else "all of it",
        "more": "".join(f"\n{sentence}" for sentence in _remarks(manifest)),
        "guess": "single guess is no evidence about a text",
    }
    if "documents" in manifest:
        words |= {"reading": "all of its passages", "guess": "guess counts only with its interval"}
    return _CARD.format_map({**manifest, **manifest["scale"], **corpus, **words})


def _remarks(manifest: Manifest) -> Iterator[str]:
    method = manifest["method"]
    if more := manifest.get("more"):
        yield f"The daters' `extra` also has the {more['papers']:,} texts of `{more['file']}`."
    if "documents" in manifest:
        yield "A longer text is read whole, and compared with the dated documents."
    if manifest.get("blanked_years"):
        yield "Many texts named their own year, so the daters read every text with years blanked."
    if method.get("bank"):
        yield f"The daters are students of {method['rounds']} round(s) on `{method['bank']}`."
    if method.get("ensemble", "all") != "all":
        yield (
            f"Each dater is the mean of {method['members']} fits ({method['ensemble']}); the table "
            "has the first."
        )
    yield from manifest["notes"]
    if manifest["refit"]:
        yield REFIT


def _row(name: str, number: int, stage: StageEntry) -> str:
    settings = ", ".join(f"`{key}={value}`" for key, value in stage["settings"].items())
    if "later" in stage:
        settings += f"; also the abstracts' later sentences, at weight {stage['later']:g}"
    if "teacher" in stage:
        settings += "; targets are {share:.0%} a `{dater}` fit's guess".format_map(stage["teacher"])
        settings += ", with a hint for each word" if stage["teacher"].get("hints") else ""
    time = f"{stage['seconds'] / 60:.0f} min; {stage['device']}; {stage['machine']}"
    return f"| `{name}` | {number} | {stage['papers']:,} | {settings} | {time} |"
